version: 1
shows: A Pod asks for 16 CPUs, on two nodes of 10.
demo: true
record: true
namespace: loja
target: pod/relatorios
steps:
  - nodes: {name: agent, count: 2, cpu: 10}
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: relatorios, labels: {app: relatorios}}
      spec:
        containers:
          - name: relatorios
            image: registry.example/loja/relatorios:2.4
            resources: {requests: {cpu: 16, memory: 1Gi}}
  - wait: {condition: PodScheduled=False, event: FailedScheduling}
  - age: 7m
  - expect:
      causes: [insufficient-resources]
      offers: [resize-pod]
      evidence:
        insufficient-resources: [resource=cpu, "nodes=agent-0, agent-1", asked=16, free=10, never fits]
      checks: {placement: problem, scheduler-message: problem, waiting: no-match}
  - fix: {id: resize-pod, vars: {REQUEST: "4"}}
  - wait: Ready
  - expect: clear
