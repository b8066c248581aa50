version: 1
shows: A StatefulSet has fewer replicas than its budget asks for.
namespace: loja
target: node/agent-3
steps:
  - nodes: {name: agent-3}
  - apply:
      - apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: db}
        spec:
          replicas: 1
          selector: {matchLabels: {app: db}}
          template:
            metadata: {labels: {app: db}}
            spec:
              containers: [{name: app, image: registry.example/app:1}]
      - apiVersion: policy/v1
        kind: PodDisruptionBudget
        metadata: {name: db}
        spec: {minAvailable: 2, selector: {matchLabels: {app: db}}}
  - wait: {object: pdb/db, until: object.status.currentHealthy == 1}
  - kubectl: cordon agent-3
  - nodes: {name: agent-1}
  - expect:
      causes: [drain-blocked, cordoned]
      evidence: {drain-blocked: [pod=loja/db-0, healthy=1, required=2]}
  - fix: {id: try-eviction, fails: true}
  - fix: add-replica
  - wait: {object: pdb/db, until: object.status.currentHealthy == 3}
  - expect: {verdict: clear, causes: [cordoned]}
  - kubectl: drain agent-3 --ignore-daemonsets --force --dry-run=server --timeout=20s
