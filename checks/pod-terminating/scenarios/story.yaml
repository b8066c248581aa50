version: 1
shows: A deleted Pod holds a finalizer whose controller is gone, and its node is down.
demo: true
record: true
namespace: loja
target: pod/carrinho
steps:
  - nodes: [{name: agent-0}, {name: agent-2}]
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: carrinho, labels: {app: carrinho}, finalizers: [loja.example/salvar-sessoes]}
      spec:
        nodeName: agent-2
        containers:
          - name: carrinho
            image: registry.example/loja/carrinho:1.8
            resources: {requests: {cpu: 250m, memory: 256Mi}}
  - wait: Ready
  - age: 2d
  - nodeOff: agent-2
  - wait: Ready=False
  - kubectl: delete pod carrinho --wait=false
  - age: 25m
  - age: {object: node/agent-2, by: 30m}
  - expect:
      causes: [finalizer, node-unreachable]
      evidence: {finalizer: [loja.example/salvar-sessoes], node-unreachable: [agent-2]}
      checks: {status: problem, node: problem}
  - fix: remove-finalizer
  # The Pod stays: no kubelet has confirmed that its containers are gone.
  - expect:
      causes: [node-unreachable]
      evidence: {node-unreachable: [agent-2]}
  - nodeOn: agent-2
  - expect: {gone: true}
