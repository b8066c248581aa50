version: 1
shows: The only worker is down, and the message says only that there is a taint.
namespace: loja
target: pod/vitrine
steps:
  - nodes:
      - {name: agent-0}
      - {name: control-plane, taints: ["node-role.kubernetes.io/control-plane:NoSchedule"]}
  - nodeOff: agent-0
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: vitrine}
      spec:
        containers: [{name: vitrine, image: "registry.example/loja/vitrine:3.1"}]
  - wait: PodScheduled=False
  - expect:
      causes: [node-not-ready]
      evidence:
        node-not-ready: [agent-0, node.kubernetes.io/unreachable]
  - nodeOn: agent-0
  - wait: Ready
  - expect: clear
