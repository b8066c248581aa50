version: 1
shows: The kubelet failed to kill the Pod once, then succeeded. The event is history, and only a finalizer holds it.
plays: {kubelet: pkg/kubelet/kubelet.go and pkg/kubelet/container/sync_result.go}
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
  - event:
      reason: FailedKillPod
      message: >-
        error killing pod: failed to "KillContainer" for "carrinho" with KillContainerError:
        "rpc error: code = DeadlineExceeded desc = context deadline exceeded"
  - kubectl: delete pod carrinho --wait=false
  - wait: {phase: Succeeded, until: object.metadata.deletionGracePeriodSeconds == 0}
  - expect:
      causes: [finalizer]
      evidence: {finalizer: [loja.example/salvar-sessoes]}
  - fix: remove-finalizer
  - expect: {gone: true}
