version: 1
shows: A Pod is a second past its deadline on a healthy node, which is no alarm.
namespace: loja
target: pod/carrinho
steps:
  - nodes: {name: agent-0}
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: carrinho, labels: {app: carrinho}}
      spec:
        nodeName: agent-0
        containers: [{name: carrinho, image: "registry.example/loja/carrinho:1.8"}]
  - wait: Ready
  - hold: target
  - kubectl: delete pod carrinho --wait=false
  - age: 31s
  - expect:
      verdict: clear
      causes: [grace-period]
