version: 1
shows: The Node was deleted, and garbage collection has not come for its Pod.
record: true
namespace: loja
target: pod/carrinho
steps:
  - nodes: {name: agent, count: 2}
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: carrinho, labels: {app: carrinho}}
      spec:
        nodeName: agent-1
        containers: [{name: carrinho, image: "registry.example/loja/carrinho:1.8"}]
  - wait: Ready
  - hold: target
  - kubectl: delete pod carrinho --wait=false
  - kubectl: delete node agent-1
  - age: 5m
  - expect:
      causes: [node-gone]
      evidence: {node-gone: [agent-1]}
      checks: {node: problem}
  - fix: delete-orphan
  - expect: {gone: true}
