version: 1
shows: A node is only cordoned, and its Pod could be evicted.
namespace: loja
target: node/agent-3
steps:
  - nodes: {name: agent-3, cordoned: true}
  - apply:
      - apiVersion: v1
        kind: Pod
        metadata: {name: web, labels: {app: web}}
        spec: {nodeName: agent-3, containers: [{name: app, image: registry.example/app:1}]}
  - wait: {object: pods, condition: Ready, count: 1}
  - expect:
      verdict: clear
      causes: [cordoned]
      evidence: {cordoned: [agent-3, "node.kubernetes.io/unschedulable:NoSchedule"]}
  - fix: uncordon
  - expect: clear
