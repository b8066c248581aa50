version: 1
shows: The kubelet warns of something that the guide has no section for.
plays:
  kubelet: pkg/kubelet/kubelet.go
namespace: loja
target: pod/vitrine
steps:
  - nodes: {name: agent-0}
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: vitrine, annotations: {kubepier-lab/hold: "true"}}
      spec:
        containers: [{name: vitrine, image: "registry.example/loja/vitrine:3.1"}]
  - wait: PodScheduled
  - status:
      patch:
        conditions: [{type: PodReadyToStartContainers, status: "False"}]
        containerStatuses:
          - name: vitrine
            image: registry.example/loja/vitrine:3.1
            state: {waiting: {reason: ContainerCreating}}
  - event:
      reason: FailedCreatePodContainer
      message: 'unable to ensure pod container exists: no space left on device'
  - expect:
      causes: [unrecognized]
      evidence:
        unrecognized: [reason=FailedCreatePodContainer, unable to ensure pod container exists]
  - release: target
  - wait: Ready
  - expect: clear
