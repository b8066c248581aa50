version: 1
shows: The Pod has a node whose kubelet went down before starting it.
namespace: loja
target: pod/vitrine
steps:
  - nodes: {name: agent, count: 2}
  - nodeOff: agent-1
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: vitrine}
      spec:
        nodeName: agent-1
        containers: [{name: vitrine, image: "registry.example/loja/vitrine:3.1"}]
  - age: 3m
  - expect:
      causes: [node-not-ready]
      evidence:
        node-not-ready: [nodes=agent-1, reason=NodeStatusUnknown]
  - nodeOn: agent-1
  - wait: Ready
  - expect: clear
