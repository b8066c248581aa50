version: 1
# A snapshot masks what this reads.
symptom: target.spec.containers[0].?env.orValue([]).exists(e, e.name == 'MODE' && e.value == 'maintenance')
causes:
  - {id: maintenance, when: 'true'}
