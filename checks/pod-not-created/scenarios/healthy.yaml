version: 1
shows: After a rollout, one ReplicaSet has all its Pods and the old one is scaled to zero.
namespace: loja
target: replicasets -l app=vitrine
steps:
  - nodes: {name: agent-0}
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
  - wait: {until: object.status.readyReplicas == 3}
  - expect:
      verdict: clear
      checks: {condition: no-match}
  - kubectl: set image deployment/vitrine vitrine=registry.example/loja/vitrine:5.3
  - wait: {until: object.spec.replicas == 0}
  - expect: clear
