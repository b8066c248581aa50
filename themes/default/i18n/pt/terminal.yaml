terminal.checks: Verificações (--verbose mostra saídas, eventos e causas descartadas)
terminal.first: "Comece por aqui: {title}"
terminal.other-causes: As orientações e correções das outras causas aparecem com --verbose.
terminal.section:
  one: "A seção completa:"
  other: "As seções completas:"
terminal.whole-guide: "O guia completo:"
terminal.more-evidence: Há mais evidências; veja com --verbose.
terminal.alike:
  one: "Mais {count} caso parecido (--verbose mostra cada um):"
  other: "Mais {count} casos parecidos (--verbose mostra cada um):"
terminal.replicas: "Mesmas causas em {subject}"
terminal.guide: Guia
terminal.target: Alvo
terminal.title: Título
terminal.alerts: "Alertas: {names}"
