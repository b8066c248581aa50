version: 1
shows: Two budgets with room, one of them with an empty selector, cover the same Pod.
namespace: loja
target: node/agent-3
steps:
  - nodes: {name: agent-3, cordoned: true}
  - apply:
      - apiVersion: v1
        kind: Pod
        metadata: {name: web, labels: {app: web}}
        spec: {nodeName: agent-3, containers: [{name: app, image: registry.example/app:1}]}
  # A change to a Pod refreshes only one of its budgets, so the Pod is ready first, and both are touched afterwards.
  - wait: {object: pod/web, condition: Ready}
  - apply:
      - apiVersion: policy/v1
        kind: PodDisruptionBudget
        metadata: {name: web}
        spec: {minAvailable: 0, selector: {matchLabels: {app: web}}}
      - apiVersion: policy/v1
        kind: PodDisruptionBudget
        metadata: {name: everything}
        spec: {minAvailable: 0, selector: {}}
  - kubectl: annotate pdb --all example.com/refreshed=yes
  - wait: {object: pdb, until: object.status.disruptionsAllowed == 1}
  - expect:
      causes: [drain-blocked, cordoned]
      evidence: {drain-blocked: [pod=loja/web, "budgets=everything, web", more than one budget]}
  - fix: {id: try-eviction, fails: true}
  - fix: {id: delete-extra-budget, vars: {EXTRA_BUDGET: everything}}
  - expect: {verdict: clear, causes: [cordoned]}
  - kubectl: drain agent-3 --ignore-daemonsets --force --dry-run=server --timeout=20s
