version: 1
shows: A Pod with no requests finds the node at its cap of Pods.
namespace: loja
target: pod/vitrine
steps:
  - nodes: {name: agent-0, pods: 1}
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: cache}
      spec:
        containers: [{name: cache, image: "registry.example/loja/cache:3.1"}]
  - wait: {object: pod/cache, condition: Ready}
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: vitrine}
      spec:
        containers: [{name: vitrine, image: "registry.example/loja/vitrine:3.1"}]
  - wait: PodScheduled=False
  - expect:
      causes: [too-many-pods]
      evidence:
        too-many-pods: [nodes=agent-0, count=1, limit=1]
  - nodes: {name: agent-1}
  - wait: Ready
  - expect: clear
