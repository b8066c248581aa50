version: 1
shows: The template names a PriorityClass that does not exist, a refusal with no section of its own.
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
            priorityClassName: urgente
            containers:
              - name: vitrine
                image: registry.example/loja/vitrine:5.2
  - wait: {condition: ReplicaFailure, event: FailedCreate}
  - expect:
      causes: [unrecognized]
      evidence: {unrecognized: ["is forbidden: no PriorityClass with name urgente was found"]}
