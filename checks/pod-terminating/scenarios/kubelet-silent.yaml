version: 1
shows: A Pod with an NFS volume is overdue on a Ready node, and nothing says why.
namespace: loja
target: pod/carrinho
steps:
  - nodes: {name: agent-0}
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: carrinho, labels: {app: carrinho}}
      spec:
        nodeName: agent-0
        volumes: [{name: sessoes, nfs: {server: nfs.loja.example, path: /sessoes}}]
        containers: [{name: carrinho, image: "registry.example/loja/carrinho:1.8"}]
  - wait: Ready
  - hold: target
  - kubectl: delete pod carrinho --wait=false
  - age: 20m
  - expect:
      causes: [kubelet-silent]
      evidence: {kubelet-silent: [node=agent-0, volumes=sessoes]}
  - fix: force-delete
  - expect: {gone: true}
