version: 1
shows: A LimitRange's default limit is below the template's request, and the refusal never names it.
namespace: loja
target: replicasets -l app=vitrine
steps:
  - nodes: {name: agent-0}
  - apply:
      apiVersion: v1
      kind: LimitRange
      metadata: {name: tamanhos}
      spec: {limits: [{type: Container, default: {cpu: 500m}}]}
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: vitrine}
      spec:
        replicas: 3
        selector: {matchLabels: {app: vitrine}}
        template:
          metadata: {labels: {app: vitrine}}
          spec:
            containers:
              - name: vitrine
                image: registry.example/loja/vitrine:5.2
                resources: {requests: {cpu: 700m}}
  - wait: {condition: ReplicaFailure, event: FailedCreate}
  - expect:
      causes: [limit-range]
      evidence: {limit-range: [tamanhos, must be less than or equal to cpu limit]}
  - fix: {id: fit-range, vars: {REQUESTS: cpu=700m, LIMITS: cpu=1}}
  - wait: {object: pods -l app=vitrine, condition: Ready, count: 3}
  - expect: clear
