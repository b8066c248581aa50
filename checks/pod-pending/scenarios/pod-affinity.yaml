version: 1
shows: The Pod must run beside a cache that is not there.
namespace: loja
target: pod/vitrine
steps:
  - nodes: {name: agent, count: 2}
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: vitrine}
      spec:
        affinity:
          podAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: cache}}}
        containers: [{name: vitrine, image: "registry.example/loja/vitrine:3.1"}]
  - wait: PodScheduled=False
  - expect:
      causes: [pod-affinity]
      evidence:
        pod-affinity: [app=cache, no matching Pod]
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: cache, labels: {app: cache}}
      spec:
        containers: [{name: cache, image: "registry.example/loja/cache:3.1"}]
  - wait: Ready
  - expect: clear
