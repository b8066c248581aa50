terminal.checks: Comprobaciones (--verbose añade salidas, eventos y causas descartadas)
terminal.first: "Empieza por aquí: {title}"
terminal.other-causes: Los consejos y las correcciones de las demás causas salen con --verbose.
terminal.section:
  one: "La sección completa:"
  other: "Las secciones completas:"
terminal.whole-guide: "La guía completa:"
terminal.more-evidence: Hay más evidencias; se ven con --verbose.
terminal.alike:
  one: "{count} caso parecido más (--verbose muestra cada uno):"
  other: "{count} casos parecidos más (--verbose muestra cada uno):"
terminal.replicas: "Las mismas causas en {subject}"
terminal.guide: Guía
terminal.target: Objeto
terminal.title: Título
terminal.alerts: "Alertas: {names}"
