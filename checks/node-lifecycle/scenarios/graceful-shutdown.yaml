version: 1
shows: The kubelet says that the node is shutting down, with no lifecycle condition; hours later it still says so.
plays: {kubelet: pkg/kubelet/nodestatus/setters.go and pkg/kubelet/nodeshutdown/nodeshutdown_manager_linux.go}
namespace: loja
target: node/agent-3
steps:
  - nodes: {name: agent-3}
  - status:
      patch:
        conditions:
          - type: Ready
            status: "False"
            reason: KubeletNotReady
            message: "[container runtime is down, node is shutting down]"
            lastTransitionTime: $NOW
  - expect:
      verdict: clear
      causes: [graceful-shutdown]
      evidence: {graceful-shutdown: [node is shutting down]}
  - status:
      patch:
        conditions:
          - {type: Ready, status: "False", lastTransitionTime: $NOW-3h}
  - expect:
      causes: [stuck-condition, graceful-shutdown]
      evidence: {stuck-condition: [Ready=False, duration=3h]}
