version: 1
shows: A budget with maxUnavailable 0 blocks a plain kubectl drain, however many replicas there are.
namespace: loja
target: node/agent-3
steps:
  - nodes: {name: agent-3}
  - apply:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: {name: web}
        spec:
          replicas: 2
          selector: {matchLabels: {app: web}}
          template:
            metadata: {labels: {app: web}}
            spec:
              containers: [{name: app, image: registry.example/app:1}]
      - apiVersion: policy/v1
        kind: PodDisruptionBudget
        metadata: {name: web}
        spec: {maxUnavailable: 0, selector: {matchLabels: {app: web}}}
  - wait: {object: pdb/web, until: object.status.currentHealthy == 2}
  - kubectl: cordon agent-3
  - expect:
      causes: [drain-blocked, cordoned]
      evidence: {drain-blocked: [budgets=web, no disruptions allowed, healthy=2, required=2]}
  - fix: {id: try-eviction, fails: true}
  - fix: relax-budget
  - expect: {verdict: clear, causes: [cordoned]}
  - kubectl: drain agent-3 --ignore-daemonsets --force --dry-run=server --timeout=20s
