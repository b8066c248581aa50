version: 1
shows: Drained was published while an ordinary Pod still runs.
namespace: loja
target: node/agent-3
steps:
  - nodes: {name: agent-3}
  - apply:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: {name: web}
        spec:
          replicas: 1
          selector: {matchLabels: {app: web}}
          template:
            metadata: {labels: {app: web}}
            spec:
              containers: [{name: app, image: registry.example/app:1}]
  - wait: {object: pods, condition: Ready, count: 1}
  - kubectl: cordon agent-3
  - status:
      patch:
        conditions:
          - {type: Drained, status: "True", reason: KernelUpgrade, lastTransitionTime: $NOW}
  - expect:
      causes: [drained-with-pods, drained]
      evidence: {drained-with-pods: [pod=loja/web-, owner=ReplicaSet/web-, phase=Running]}
  - fix: finish-drain
  - expect: {verdict: clear, causes: [drained]}
