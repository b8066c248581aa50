version: 1
shows: A Deployment's new image does not exist, and its three old Pods still serve.
namespace: loja
target: deployment/vitrine
record: true
images:
  registry.example/loja/vitrine:2:
    pull: {error: 'rpc error: code = NotFound desc = failed to pull and unpack image "registry.example/loja/vitrine:2": not found'}
steps:
  - nodes: {name: agent-0, kubelet: true}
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
                image: registry.example/loja/vitrine:1
  - wait: {until: object.status.availableReplicas == 3 && object.status.updatedReplicas == 3 && object.status.replicas == 3}
  - kubectl: set image deployment/vitrine vitrine=registry.example/loja/vitrine:2
  - wait: {object: pods -l app=vitrine --field-selector status.phase=Pending, event: Failed, until: "object.status.containerStatuses[0].state.waiting.reason == 'ImagePullBackOff'"}
  # Now and then the controller leaves NewReplicaSetCreated there, which is not the state that the page records.
  - wait: {until: "object.status.conditions.exists(c, c.reason == 'ReplicaSetUpdated')"}
  - expect:
      causes: [pods-failing]
      evidence: {pods-failing: ["vitrine:1 → registry.example/loja/vitrine:2", "3/3", "1/3", ImagePull]}
      offers: [undo]
  - fix: undo
  - wait: {until: object.status.availableReplicas == 3 && object.status.updatedReplicas == 3 && object.status.replicas == 3}
  - expect: clear
