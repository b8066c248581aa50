version: 1
shows: A Deployment wants three replicas of one CPU, under a quota of two.
record: true
namespace: loja
target: replicasets -l app=vitrine
steps:
  - nodes: {name: agent-0}
  - apply:
      apiVersion: v1
      kind: ResourceQuota
      metadata: {name: computacao}
      spec: {hard: {requests.cpu: 2, requests.memory: 8Gi}}
  - wait: {object: resourcequota/computacao, until: has(object.status.used)}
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
                resources: {requests: {cpu: 1, memory: 512Mi}}
  - wait: {condition: ReplicaFailure, event: FailedCreate, until: object.status.readyReplicas == 2}
  - age: 9m
  - expect:
      causes: [quota-exceeded]
      evidence: {quota-exceeded: [quota=computacao, resource=requests.cpu, requested=1, used=2, hard=2]}
      checks: {condition: problem}
  # The condition alone tells the same.
  - expect:
      rules: [{group: apps, resources: [replicasets]}]
      causes: [quota-exceeded]
      evidence: {quota-exceeded: [quota=computacao, resource=requests.cpu, requested=1, used=2, hard=2]}
      complete: false
  - fix: {id: raise-quota, vars: {HARD: "4"}}
  - wait: {object: pods -l app=vitrine, condition: Ready, count: 3}
  - expect: clear
