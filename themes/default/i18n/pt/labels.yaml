label.capacity: Instalado
label.limit: Limite
label.log: Últimas linhas do log
label.message: Mensagem
label.node: Nó
label.node-fault: falha do nó
label.node-gone: o nó dele não existe mais
label.node-joining: o nó está entrando
label.node-leaving: o nó está saindo
label.node-reserved: reservado pela plataforma
label.not-advertised: nenhum nó o anuncia
label.phase: Fase
label.reason: Motivo
label.resource: Recurso
label.since: Desde
label.unhealthy: dispositivos com defeito
label.webhook: Webhook
