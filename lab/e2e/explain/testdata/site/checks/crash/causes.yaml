version: 1
symptom: target.status.containerStatuses.exists(c, c.restartCount > 0)
causes:
  - id: restarts
    when: target.status.containerStatuses.exists(c, has(c.state.waiting))
    evidence: target.status.containerStatuses.map(c, c.state.waiting.reason)
  - id: evicted
    when: has(target.status.reason)
