version: 1
shows: Last month's Drained is still True when a new drain begins.
namespace: loja
target: node/agent-3
steps:
  - nodes: {name: agent-3, cordoned: true}
  - status:
      patch:
        conditions:
          - {type: Drained, status: "True", reason: DiskReplacement, lastTransitionTime: $NOW-30d}
          - {type: DrainInProgress, status: "True", reason: KernelUpgrade, lastTransitionTime: $NOW-5m}
  - expect:
      causes: [impossible-order, drained, drain-in-progress]
      evidence: {impossible-order: [DiskReplacement, KernelUpgrade]}
  - fix: withdraw-drained
  - expect: {verdict: clear, causes: [drain-in-progress]}
  # In the right order, both may be True.
  - status:
      patch:
        conditions:
          - {type: Drained, status: "True", reason: KernelUpgrade, lastTransitionTime: $NOW}
  - expect: {verdict: clear, causes: [drained, drain-in-progress]}
