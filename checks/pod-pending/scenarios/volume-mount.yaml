version: 1
shows: A volume's ConfigMap does not exist; without events the cause cannot be told.
plays:
  kubelet: pkg/volume/util/operationexecutor/operation_generator.go
namespace: loja
target: pod/vitrine
steps:
  - nodes: {name: agent-0}
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: vitrine, annotations: {kubepier-lab/hold: "true"}}
      spec:
        volumes: [{name: config, configMap: {name: vitrine}}]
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
      reason: FailedMount
      message: 'MountVolume.SetUp failed for volume "config" : configmap "vitrine" not found'
  - expect:
      causes: [volume-mount]
      evidence:
        volume-mount: [FailedMount, 'configmap "vitrine" not found']
  - expect:
      causes: [starting]
      verdict: unknown
      rules: [pods, nodes]
      complete: false
      unknown: [volume-mount, sandbox]
  - apply:
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: vitrine}
      data: {}
  - release: target
  - wait: Ready
  - expect: clear
