version: 1
shows: A Pod that waited long for a node, and has just got one, is only starting.
plays:
  kubelet: pkg/kubelet/kubelet_pods.go
namespace: loja
target: pod/vitrine
steps:
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: vitrine, annotations: {kubepier-lab/hold: "true"}}
      spec:
        containers: [{name: vitrine, image: "registry.example/loja/vitrine:3.1"}]
  - wait: {condition: PodScheduled=False, event: FailedScheduling}
  - age: 1h
  - nodes: {name: agent-0}
  - wait: PodScheduled
  - status:
      patch:
        conditions: [{type: PodReadyToStartContainers, status: "False"}]
        containerStatuses:
          - name: vitrine
            image: registry.example/loja/vitrine:3.1
            state: {waiting: {reason: ContainerCreating}}
  - expect:
      causes: [starting]
      evidence:
        starting: [agent-0, ContainerCreating]
      verdict: clear
      checks: {placement: no-match, scheduler-message: no-match, waiting: no-match}
