version: 1
symptom: has(target.spec.unschedulable)
causes:
  - id: cordoned
    when: has(target.spec.unschedulable)
    evidence: "[target.metadata.name]"
