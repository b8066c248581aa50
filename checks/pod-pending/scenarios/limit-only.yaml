version: 1
shows: An init container sets only a limit of 4 CPUs, so the request is 4, and the nodes have 2.
namespace: loja
target: pods -l app=vitrine
steps:
  - nodes: {name: agent, count: 2, cpu: 2}
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: vitrine}
      spec:
        selector: {matchLabels: {app: vitrine}}
        template:
          metadata: {labels: {app: vitrine}}
          spec:
            initContainers:
              - name: migrar
                image: registry.example/loja/vitrine:3.1
                resources: {limits: {cpu: 4}}
            containers:
              - name: vitrine
                image: registry.example/loja/vitrine:3.1
                resources: {requests: {cpu: 1}}
  - wait: PodScheduled=False
  - expect:
      causes: [insufficient-resources]
      evidence:
        insufficient-resources: [resource=cpu, asked=4, allocatable=2, never fits]
      offers: [lower-request]
  - fix: {id: lower-request, vars: {REQUEST: "1"}}
  - wait:
      object: deployment/vitrine
      until: object.status.observedGeneration == object.metadata.generation && [object.status.replicas, object.status.updatedReplicas, object.status.readyReplicas] == [1, 1, 1]
  - target: pods -l app=vitrine --field-selector status.phase=Running
  - expect: clear
