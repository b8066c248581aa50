reason.not-captured: Não está no snapshot
snapshot.from: Snapshot de {time}
snapshot.scan: O que estava errado no cluster
snapshot.output: No snapshot
snapshot.saved: Snapshot salvo em {file} ({size})
snapshot.nothing: Nada foi salvo.
snapshot.holds: O que ele contém
snapshot.count: Quantidade
snapshot.namespaces: Namespaces
snapshot.many-namespaces:
  one: "{count} namespace"
  other: "{count} namespaces"
snapshot.masked: Credenciais e valores de env ficam ocultos. Nomes, imagens, endereços e o restante dos logs, não; compartilhe só com quem pode vê-los.
snapshot.left-out: "Os guias completos rodaram para os primeiros {limit} achados. Dos demais ({rest}) ficam as causas, e pode faltar a saída das verificações."
snapshot.manual: "Estas verificações só rodam a pedido, e não rodaram; --manual ID salva uma delas: {ids}"
snapshot.altered: Ocultar os valores muda estes achados, então o snapshot os mostra como não verificados
snapshot.unread: O que não foi possível ler
snapshot.open: Abra em qualquer lugar, sem cluster
