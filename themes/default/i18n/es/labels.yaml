label.capacity: Instalado
label.limit: Límite
label.log: Últimas líneas del log
label.message: Mensaje
label.node: Nodo
label.node-fault: fallo del nodo
label.node-gone: su nodo ya no existe
label.node-joining: el nodo se está uniendo
label.node-leaving: el nodo se está retirando
label.node-reserved: reservado por la plataforma
label.not-advertised: ningún nodo lo anuncia
label.phase: Fase
label.reason: Motivo
label.resource: Recurso
label.since: Desde
label.unhealthy: dispositivos averiados
label.webhook: Webhook
