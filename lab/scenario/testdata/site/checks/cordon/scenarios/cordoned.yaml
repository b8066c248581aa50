version: 1
shows: The guide's fix uncordons the node.
record: true
target: nodes -l role=web
steps:
  - nodes: [{name: agent-0, cordoned: true, labels: {role: web}}, {name: agent-1}]
  - expect: {causes: cordoned, evidence: {cordoned: agent-0}, checks: {state: problem}}
  - expect: {rules: pods, verdict: unknown, complete: false, unknown: cordoned}
  - fix: uncordon
  - expect: clear
  - kubectl: delete node $TARGET
  - expect: {gone: true}
