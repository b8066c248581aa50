version: 1
shows: A running Pod shows no problem, whatever warnings it met on the way.
record: true
plays: {kubelet: pkg/volume/util/operationexecutor/operation_generator.go}
namespace: loja
target: pod/relatorios
steps:
  - nodes: {name: agent-0}
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: relatorios}
      spec:
        containers:
          - name: relatorios
            image: registry.example/loja/relatorios:3.1
            resources: {requests: {cpu: 4}}
  - wait: Ready
  - event: {reason: FailedMount, message: 'MountVolume.SetUp failed for volume "config" : configmap "relatorios" not found'}
  - expect:
      verdict: clear
      checks: {placement: no-match, scheduler-message: no-match, waiting: no-match}
