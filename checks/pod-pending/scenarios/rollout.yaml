version: 1
shows: A rollout's new Pod is Pending while the old replicas still serve.
record: true
namespace: loja
target: pods -l app=vitrine --field-selector status.phase=Pending
steps:
  - nodes: {name: agent, count: 2}
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: vitrine}
      spec:
        replicas: 2
        selector: {matchLabels: {app: vitrine}}
        template:
          metadata: {labels: {app: vitrine}}
          spec:
            containers:
              - name: vitrine
                image: registry.example/loja/vitrine:3.1
                resources: {requests: {cpu: 2}}
  - wait: {object: pods -l app=vitrine, condition: Ready, count: 2}
  - kubectl: set resources deployment/vitrine --requests=cpu=9
  - wait: PodScheduled=False
  - wait: {object: deployment/vitrine, until: "object.status.replicas == 3 && object.status.availableReplicas == 2"}
  - age: {object: deployment/vitrine, by: 9d}
  - expect:
      causes: [insufficient-resources]
      evidence:
        insufficient-resources: [resource=cpu, asked=9, free=8, allocatable=10, full now]
  - fix: {id: lower-request, vars: {REQUEST: "3"}}
  - wait:
      object: deployment/vitrine
      until: object.status.observedGeneration == object.metadata.generation && [object.status.replicas, object.status.updatedReplicas, object.status.readyReplicas] == [2, 2, 2]
  - target: pods -l app=vitrine --field-selector status.phase=Running
  - expect: clear
