version: 1
shows: The Pod has a node whose kubelet went down before starting it; another names a node that does not exist.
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
  - expect: {verdict: clear, causes: [starting], rules: [pods, events], complete: false}
  - age: 3m
  - expect:
      causes: [node-not-ready]
      evidence:
        node-not-ready: [nodes=agent-1, reason=NodeStatusUnknown]
  - nodeOn: agent-1
  - wait: Ready
  - expect: clear
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: relatorios}
      spec:
        nodeName: agent-9
        containers: [{name: relatorios, image: "registry.example/loja/relatorios:2.4"}]
  - target: pod/relatorios
  - expect:
      causes: [node-not-ready]
      evidence:
        node-not-ready: [nodes=agent-9, state=not found]
