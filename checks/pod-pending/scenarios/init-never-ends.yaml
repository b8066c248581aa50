version: 1
shows: An init container that runs is starting at first, and the cause after two minutes; a sidecar that has started is not.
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
        initContainers:
          - {name: proxy, image: "registry.example/loja/proxy:3.1", restartPolicy: Always}
          - {name: esperar-banco, image: "registry.example/loja/esperar:3.1"}
        containers: [{name: vitrine, image: "registry.example/loja/vitrine:3.1"}]
  - wait: PodScheduled
  - status:
      patch:
        conditions: [{type: PodReadyToStartContainers, status: "True"}]
        initContainerStatuses:
          - {name: proxy, started: true, ready: true, state: {running: {startedAt: $NOW}}}
          - {name: esperar-banco, started: true, state: {running: {startedAt: $NOW}}}
        containerStatuses: [{name: vitrine, state: {waiting: {reason: PodInitializing}}}]
  - expect:
      causes: [starting]
      evidence:
        starting: [initContainers/esperar-banco]
      verdict: clear
  - age: 7m
  - expect:
      causes: [init-container]
      evidence:
        init-container: [age=7m, container=esperar-banco, reason=Running]
  - release: target
  - wait: Ready
  - expect: clear
