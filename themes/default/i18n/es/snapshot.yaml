reason.not-captured: No está en la instantánea
snapshot.from: Instantánea del {time}
snapshot.scan: Qué fallaba en el clúster
snapshot.output: En la instantánea
snapshot.saved: Instantánea guardada en {file} ({size})
snapshot.nothing: No se guardó nada.
snapshot.holds: Qué contiene
snapshot.count: Cantidad
snapshot.namespaces: Namespaces
snapshot.many-namespaces:
  one: "{count} namespace"
  other: "{count} namespaces"
snapshot.masked: Las credenciales y los valores de env quedan ocultos. Los nombres, las imágenes, las direcciones y el resto de los logs, no; compártela solo con quien pueda verlos.
snapshot.left-out: "Las guías completas se ejecutaron para los primeros {limit} hallazgos. De los demás ({rest}) quedan las causas, y puede faltar la salida de las comprobaciones."
snapshot.manual: "Estas comprobaciones solo se ejecutan a petición, y no se ejecutaron; --manual ID guarda una: {ids}"
snapshot.altered: Ocultar los valores cambia estos hallazgos, así que la instantánea los da por no comprobados
snapshot.unread: Lo que no se pudo leer
snapshot.open: Ábrela en cualquier lugar, sin clúster
