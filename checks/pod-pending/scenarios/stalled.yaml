version: 1
shows: A Pod has been in ContainerCreating for hours, and its events have expired.
plays:
  kubelet: pkg/kubelet/kubelet_pods.go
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
  - age: 3h
  - kubectl: delete events --all
  - expect:
      causes: [stalled]
      evidence:
        stalled: [agent-0, 3h, ContainerCreating]
  - release: target
  - wait: Ready
  - expect: clear
