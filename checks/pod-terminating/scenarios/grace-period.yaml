version: 1
shows: A Pod is taking its hour of grace. Its finalizer is not late, and reading Pods is enough to tell.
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
        terminationGracePeriodSeconds: 3600
        containers: [{name: carrinho, image: "registry.example/loja/carrinho:1.8"}]
  - wait: Ready
  - hold: target
  - kubectl: delete pod carrinho --wait=false
  - expect:
      verdict: clear
      causes: [grace-period]
      evidence: {grace-period: [grace=3600s]}
  - expect: {verdict: clear, causes: [grace-period], rules: [{resources: [pods]}], complete: false}
