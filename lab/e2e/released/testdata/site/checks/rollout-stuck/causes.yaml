# yaml-language-server: $schema=../../schemas/causes.schema.json
version: 1
# Expressions are CEL, and target is the object that the guide is run on.
let:
  updated: target.?status.?updatedReplicas.orValue(0)
# Does the guide apply? A scan looks for this.
symptom: updated < target.spec.replicas
causes:
  # Each id is that of a heading in the page.
  - id: paused
    when: target.spec.?paused.orValue(false)
    evidence: |
      [{'wanted': target.spec.replicas, 'updated': updated}]
  - id: not-progressing
    severity: suspected
    fallback: true
