version: 1
shows: An autoscaler drains behind a taint instead of a cordon, and a Pod is within its grace period.
namespace: loja
target: node/agent-3
steps:
  - nodes: {name: agent-3}
  - apply:
      - apiVersion: v1
        kind: Pod
        metadata: {name: web, labels: {app: web}}
        spec: {nodeName: agent-3, terminationGracePeriodSeconds: 600, containers: [{name: app, image: registry.example/app:1}]}
  - wait: {object: pods, condition: Ready, count: 1}
  - hold: pod/web
  - kubectl: taint node agent-3 karpenter.sh/disrupted:NoSchedule
  - kubectl: delete pod web --wait=false
  - status:
      patch:
        conditions:
          - {type: DrainInProgress, status: "True", reason: Consolidation, lastTransitionTime: $NOW}
  - expect:
      verdict: clear
      causes: [drain-in-progress]
      evidence: {drain-in-progress: [Consolidation]}
