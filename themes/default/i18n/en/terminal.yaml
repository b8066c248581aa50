terminal.checks: Checks (--verbose adds outputs, events and what was ruled out)
terminal.first: "What to do first: {title}"
terminal.other-causes: The other causes' advice and fixes come with --verbose.
terminal.section:
  one: "The whole section:"
  other: "The whole sections:"
terminal.whole-guide: "The whole guide:"
terminal.more-evidence: There is more evidence; --verbose prints it.
terminal.alike:
  one: "{count} more like it (--verbose prints each):"
  other: "{count} more like it (--verbose prints each):"
terminal.replicas: "Same causes in {subject}"
terminal.guide: Guide
terminal.target: Target
terminal.title: Title
terminal.alerts: "Alerts: {names}"
