version: 1
shows: A DaemonSet's Pod does not fit on its own node; the other nodes are noise.
namespace: loja
target: pods -l app=vitrine --field-selector status.phase=Pending
steps:
  - nodes: [{name: agent, count: 2}, {name: small-0, cpu: 1}]
  - apply:
      apiVersion: apps/v1
      kind: DaemonSet
      metadata: {name: vitrine}
      spec:
        selector: {matchLabels: {app: vitrine}}
        template:
          metadata: {labels: {app: vitrine}}
          spec:
            containers:
              - name: vitrine
                image: registry.example/loja/vitrine:3.1
                resources: {requests: {cpu: 2}}
  - wait: {object: pods -l app=vitrine, condition: Ready, count: 2}
  - wait: PodScheduled=False
  - expect:
      causes: [insufficient-resources]
      evidence:
        insufficient-resources: [nodes=small-0, asked=2, allocatable=1, never fits]
  - fix: {id: lower-request, vars: {REQUEST: 500m}}
  - wait: {object: pods -l app=vitrine, condition: Ready, count: 3}
  - target: pods -l app=vitrine --field-selector spec.nodeName=small-0
  - wait: Ready
  - expect: clear
