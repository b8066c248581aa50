version: 1
shows: Conditions with no reason, message or time are neither stuck nor out of order.
namespace: loja
target: node/agent-3
steps:
  - nodes: {name: agent-3, cordoned: true}
  - status:
      patch:
        conditions:
          - {type: MaintenancePlanned, status: "True"}
          - {type: DrainInProgress, status: "True"}
          - {type: Drained, status: "True"}
          - {type: MaintenanceInProgress, status: "True"}
          - {type: GracefulNodeShutdownInProgress, status: "True"}
  - expect:
      verdict: clear
      causes: [graceful-shutdown, maintenance-in-progress, drained, drain-in-progress, maintenance-planned]
      evidence: {graceful-shutdown: [GracefulNodeShutdownInProgress=True], drained: [Drained=True]}
  - fix: return-to-service
  - expect: clear
