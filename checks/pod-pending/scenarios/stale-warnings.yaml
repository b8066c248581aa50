version: 1
shows: A Pod that is pulling its image has got past its mount and sandbox failures.
plays:
  kubelet: pkg/volume/util/operationexecutor/operation_generator.go, pkg/kubelet/kuberuntime/kuberuntime_manager.go, pkg/kubelet/images/image_manager.go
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
      reason: FailedMount
      message: 'MountVolume.SetUp failed for volume "config" : configmap "vitrine" not found'
  - event:
      reason: FailedCreatePodSandBox
      message: 'Failed to create pod sandbox: rpc error: code = Unknown desc = no IP addresses available in range set: 10.244.1.1-10.244.1.254'
  - event:
      type: Normal
      reason: Pulling
      message: 'Pulling image "registry.example/loja/vitrine:3.1"'
  - expect:
      causes: [starting]
      evidence:
        starting: [ContainerCreating]
      verdict: clear
