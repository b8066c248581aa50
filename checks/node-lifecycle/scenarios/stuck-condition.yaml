version: 1
shows: Nobody reset MaintenanceInProgress after the work.
namespace: loja
target: node/agent-3
steps:
  - nodes: {name: agent-3}
  - status:
      patch:
        conditions:
          - {type: MaintenanceInProgress, status: "True", reason: KernelUpgrade, lastTransitionTime: $NOW-3d}
  - expect:
      causes: [stuck-condition, maintenance-in-progress]
      evidence: {stuck-condition: [MaintenanceInProgress=True, duration=3d, limit=8h]}
  - fix: clear-condition
  - expect: clear
