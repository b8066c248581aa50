version: 1
shows: A budget with maxUnavailable covers the Pod of a Job, which cannot be scaled.
namespace: loja
target: node/agent-3
steps:
  - nodes: {name: agent-3}
  - apply:
      - apiVersion: batch/v1
        kind: Job
        metadata: {name: report}
        spec:
          template:
            metadata: {labels: {app: report}}
            spec: {restartPolicy: Never, containers: [{name: app, image: registry.example/app:1}]}
  - wait: {object: pods, condition: Ready, count: 1}
  - apply:
      - apiVersion: policy/v1
        kind: PodDisruptionBudget
        metadata: {name: report}
        spec: {maxUnavailable: 1, selector: {matchLabels: {app: report}}}
  - kubectl: cordon agent-3
  - expect:
      causes: [drain-blocked, cordoned]
      evidence: {drain-blocked: [budgets=report, budget cannot be computed, scale subresource]}
      offers: [suspend-budget]
  - fix: {id: try-eviction, fails: true}
  - fix: suspend-budget
  - expect: {verdict: clear, causes: [cordoned]}
  - kubectl: drain agent-3 --ignore-daemonsets --force --dry-run=server --timeout=20s
