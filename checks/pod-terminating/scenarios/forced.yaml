version: 1
shows: A forced delete leaves the finalizer in place, and the containers on a lost node unaccounted for.
namespace: loja
target: pod/carrinho
steps:
  - nodes: {name: agent, count: 2}
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: carrinho, labels: {app: carrinho}, finalizers: [loja.example/salvar-sessoes]}
      spec:
        nodeName: agent-1
        containers: [{name: carrinho, image: "registry.example/loja/carrinho:1.8"}]
  - wait: Ready
  - nodeOff: agent-1
  - wait: Ready=False
  - kubectl: delete pod carrinho --grace-period=0 --force --wait=false
  - expect:
      causes: [finalizer, node-unreachable]
      evidence: {finalizer: [Running], node-unreachable: [agent-1]}
  - fix: remove-finalizer
  - expect: {gone: true}
