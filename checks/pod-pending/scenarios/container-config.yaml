version: 1
shows: A container's environment needs a key that its ConfigMap lacks.
plays:
  kubelet: pkg/kubelet/kubelet_pods.go
namespace: loja
target: pod/vitrine
steps:
  - nodes: {name: agent-0}
  - apply:
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: vitrine}
      data: {}
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: vitrine, annotations: {kubepier-lab/hold: "true"}}
      spec:
        containers:
          - name: vitrine
            image: registry.example/loja/vitrine:3.1
            env: [{name: DB_HOST, valueFrom: {configMapKeyRef: {name: vitrine, key: db-host}}}]
  - wait: PodScheduled
  - status:
      patch:
        conditions: [{type: PodReadyToStartContainers, status: "True"}]
        containerStatuses:
          - name: vitrine
            image: registry.example/loja/vitrine:3.1
            state:
              waiting:
                reason: CreateContainerConfigError
                message: 'couldn''t find key db-host in ConfigMap loja/vitrine'
  - expect:
      causes: [container-config]
      evidence:
        container-config: [reason=CreateContainerConfigError, key db-host]
      checks: {waiting: problem}
  - apply:
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: vitrine}
      data: {db-host: banco}
  - release: target
  - wait: Ready
  - expect: clear
