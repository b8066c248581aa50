terminal.checks: Проверки (вывод, события и исключённые причины покажет --verbose)
terminal.first: "С чего начать: {title}"
terminal.other-causes: Советы и исправления для остальных причин покажет --verbose.
terminal.section:
  one: "Раздел целиком:"
  few: "Разделы целиком:"
  many: "Разделы целиком:"
  other: "Разделы целиком:"
terminal.whole-guide: "Руководство целиком:"
terminal.more-evidence: Это не все данные; остальные покажет --verbose.
terminal.alike:
  one: "Ещё {count} похожий случай (каждый покажет --verbose):"
  few: "Ещё {count} похожих случая (каждый покажет --verbose):"
  many: "Ещё {count} похожих случаев (каждый покажет --verbose):"
  other: "Ещё {count} похожего случая (каждый покажет --verbose):"
terminal.replicas: "Те же причины у {subject}"
terminal.guide: Руководство
terminal.target: Объект
terminal.title: Название
terminal.alerts: "Алерты: {names}"
