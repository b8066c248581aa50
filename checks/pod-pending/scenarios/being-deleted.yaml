version: 1
shows: A Pending Pod that is being deleted is not this guide's.
namespace: loja
target: pod/vitrine
steps:
  - nodes: {name: agent-0}
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: vitrine, finalizers: [loja.example/limpeza]}
      spec:
        containers:
          - name: vitrine
            image: registry.example/loja/vitrine:3.1
            resources: {requests: {cpu: 16}}
  - wait: PodScheduled=False
  - kubectl: delete pod vitrine --wait=false
  - expect: clear
