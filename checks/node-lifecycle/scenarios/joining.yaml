version: 1
shows: A new node waits for its network, which is a fault only once it has lasted.
plays: {kubelet: pkg/kubelet/nodestatus/setters.go and pkg/kubelet/kubelet.go}
namespace: loja
target: node/agent-3
steps:
  - nodes: {name: agent-3, age: 1m}
  # A kubelet dates the condition before it registers the node.
  - status:
      patch:
        conditions:
          - type: Ready
            status: "False"
            reason: KubeletNotReady
            message: "container runtime network not ready: NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: cni plugin not initialized"
            lastTransitionTime: $NOW-2m
  - expect:
      verdict: clear
      causes: [joining]
      evidence: {joining: [cni plugin not initialized]}
  - age: 10m
  - expect:
      causes: [unplanned-not-ready]
      evidence: {unplanned-not-ready: [Ready=False, KubeletNotReady]}
