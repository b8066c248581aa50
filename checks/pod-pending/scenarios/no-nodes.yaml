version: 1
shows: The cluster has no node.
namespace: loja
target: pod/vitrine
steps:
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: vitrine}
      spec:
        containers: [{name: vitrine, image: "registry.example/loja/vitrine:3.1"}]
  - wait: PodScheduled=False
  - expect:
      causes: [no-nodes]
      evidence:
        no-nodes: [count=0]
  - nodes: {name: agent-0}
  - wait: Ready
  - expect: clear
