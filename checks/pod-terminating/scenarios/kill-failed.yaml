version: 1
shows: The network plugin cannot tear down the Pod's sandbox, until it is repaired.
record: true
plays: {kubelet: pkg/kubelet/kubelet.go and pkg/kubelet/container/sync_result.go}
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
  - event:
      reason: FailedKillPod
      count: 14
      message: >-
        error killing pod: failed to "KillPodSandbox" for "6f1c2a9e-3b7d-4e58-9a41-0c5d8e2f7b63" with KillPodSandboxError:
        "rpc error: code = DeadlineExceeded desc = context deadline exceeded"
  - age: 12m
  - expect:
      causes: [kill-failed]
      evidence: {kill-failed: [KillPodSandboxError, agent-0]}
      checks: {kill-events: problem}
  - release: target
  - expect: {gone: true}
