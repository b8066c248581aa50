version: 1
shows: The deadline is hours ahead, but the node is down and nothing is shutting the Pod down.
namespace: loja
target: pod/carrinho
steps:
  - nodes: {name: agent, count: 2}
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: carrinho, labels: {app: carrinho}}
      spec:
        nodeName: agent-1
        terminationGracePeriodSeconds: 21600
        containers: [{name: carrinho, image: "registry.example/loja/carrinho:1.8"}]
  - wait: Ready
  - nodeOff: agent-1
  - wait: Ready=False
  - kubectl: delete pod carrinho --wait=false
  - expect:
      causes: [node-unreachable, grace-period]
      evidence: {node-unreachable: [agent-1]}
  # The Pod shows that its node was lost, so without the node it is not ruled clear.
  - expect:
      rules: [{resources: [pods, events]}]
      verdict: unknown
      causes: [grace-period]
      unknown: [node-unreachable]
      complete: false
  - nodeOn: agent-1
  - expect: {gone: true}
