version: 1
shows: A finished Pod is held by a finalizer. It shows Completed, and its node, now down, has no part in it.
plays: {kubelet: pkg/kubelet/status/generate.go}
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
        restartPolicy: Never
        containers: [{name: carrinho, image: "registry.example/loja/carrinho:1.8"}]
  - wait: Ready
  - status:
      patch:
        phase: Succeeded
        conditions: [{type: Ready, status: "False", reason: PodCompleted}]
        containerStatuses:
          - name: carrinho
            image: registry.example/loja/carrinho:1.8
            ready: false
            restartCount: 0
            state: {terminated: {exitCode: 0, reason: Completed}}
  - nodeOff: agent-1
  - kubectl: delete pod carrinho --wait=false
  - expect:
      causes: [finalizer]
      evidence: {finalizer: [loja.example/salvar-sessoes, Succeeded]}
      checks: {status: no-match}
  - fix: remove-finalizer
  - expect: {gone: true}
