version: 1
shows: A node is off during declared maintenance.
namespace: loja
target: node/agent-3
steps:
  - nodes: [{name: agent-1}, {name: agent-3}]
  - kubectl: cordon agent-3
  - status:
      patch:
        conditions:
          - {type: MaintenanceInProgress, status: "True", reason: KernelUpgrade, lastTransitionTime: $NOW-2h}
  - nodeOff: agent-3
  - expect:
      verdict: clear
      causes: [maintenance-in-progress]
      evidence: {maintenance-in-progress: [KernelUpgrade, Ready=Unknown]}
