version: 1
shows: The Pods exist and have no node to run on, which is not a refusal.
namespace: loja
target: replicasets -l app=vitrine
steps:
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
  - wait: {until: object.status.replicas == 3}
  - expect: clear
