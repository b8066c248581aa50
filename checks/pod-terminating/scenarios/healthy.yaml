version: 1
shows: A running Pod that nobody deleted, with a finalizer that holds nothing yet.
namespace: loja
target: pod/carrinho
steps:
  - nodes: {name: agent-0}
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: carrinho, labels: {app: carrinho}, finalizers: [loja.example/salvar-sessoes]}
      spec:
        nodeName: agent-0
        containers: [{name: carrinho, image: "registry.example/loja/carrinho:1.8"}]
  - wait: Ready
  - expect:
      verdict: clear
      checks: {status: no-match, node: no-match, kill-events: no-match}
