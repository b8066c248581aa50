version: 1
symptom: target.status.phase == 'Pending' && !has(target.metadata.deletionTimestamp)
causes:
  - {id: refused, when: "condition(target, 'PodScheduled').status == 'False'"}
  - {id: starting, severity: info, fallback: true}
