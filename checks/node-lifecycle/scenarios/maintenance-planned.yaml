version: 1
shows: Maintenance that was planned long ago is not stuck.
record: true
namespace: loja
target: node/agent-3
steps:
  - nodes: {name: agent-3}
  - status:
      patch:
        conditions:
          - type: MaintenancePlanned
            status: "True"
            reason: KernelUpgrade
            message: Kernel upgrade in the next maintenance window
            lastHeartbeatTime: "2026-09-14T09:00:00Z"
            lastTransitionTime: "2026-09-14T09:00:00Z"
  - expect:
      verdict: clear
      causes: [maintenance-planned]
      evidence: {maintenance-planned: [reason=KernelUpgrade, "since=2026-09-14T09:00:00Z"]}
