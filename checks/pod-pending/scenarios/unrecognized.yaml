version: 1
shows: A scheduler's extender is down.
plays: {scheduler: pkg/scheduler/extender.go}
namespace: loja
target: pod/vitrine
steps:
  - nodes: {name: agent-0}
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: vitrine}
      spec:
        schedulerName: gpu-scheduler
        containers: [{name: vitrine, image: "registry.example/loja/vitrine:3.1"}]
  - status:
      patch:
        conditions:
          - type: PodScheduled
            status: "False"
            reason: SchedulerError
            message: 'Post "http://127.0.0.1:8888/filter": dial tcp 127.0.0.1:8888: connect: connection refused'
  - expect:
      causes: [unrecognized]
      evidence:
        unrecognized: ['Post "http://127.0.0.1:8888/filter": dial tcp 127.0.0.1:8888: connect: connection refused']
  # The Pod is recreated for the default scheduler, which has no extender.
  - kubectl: delete pod vitrine
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: vitrine}
      spec:
        containers: [{name: vitrine, image: "registry.example/loja/vitrine:3.1"}]
  - wait: Ready
  - expect: clear
