version: 1
shows: A drain is reported on a node that takes Pods, though it has the taint of a dedicated pool.
namespace: loja
target: node/agent-3
steps:
  - nodes: {name: agent-3}
  - status:
      patch:
        conditions:
          - {type: DrainInProgress, status: "True", reason: KernelUpgrade, lastTransitionTime: $NOW}
  - expect:
      causes: [drain-not-cordoned, drain-in-progress]
      evidence: {drain-not-cordoned: [DrainInProgress=True]}
  - kubectl: taint node agent-3 pool=gpu:NoSchedule
  - apply:
      - apiVersion: v1
        kind: Pod
        metadata: {name: train, labels: {app: train}}
        spec: {nodeName: agent-3, tolerations: [{key: pool, value: gpu}], containers: [{name: app, image: registry.example/app:1}]}
  - expect: {causes: [drain-not-cordoned, drain-in-progress]}
  - fix: cordon
  - expect: {verdict: clear, causes: [drain-in-progress]}
