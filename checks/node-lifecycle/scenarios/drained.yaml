version: 1
shows: Only DaemonSet, mirror and finished Pods remain, under a budget that allows nothing.
plays: {kubelet: pkg/kubelet/kubelet_pods.go}
namespace: loja
target: node/agent-3
steps:
  - nodes: {name: agent-3, cordoned: true}
  - apply:
      - apiVersion: apps/v1
        kind: DaemonSet
        metadata: {name: logs}
        spec:
          selector: {matchLabels: {app: logs}}
          template:
            metadata: {labels: {app: logs}}
            spec:
              containers: [{name: app, image: registry.example/app:1}]
      - apiVersion: v1
        kind: Pod
        metadata: {name: proxy-agent-3, labels: {app: proxy}, annotations: {kubernetes.io/config.mirror: "1"}}
        spec: {nodeName: agent-3, containers: [{name: app, image: registry.example/app:1}]}
      - apiVersion: v1
        kind: Pod
        metadata: {name: report, labels: {app: report}}
        spec: {nodeName: agent-3, containers: [{name: app, image: registry.example/app:1}]}
      - apiVersion: policy/v1
        kind: PodDisruptionBudget
        metadata: {name: all}
        spec: {minAvailable: 5, selector: {}}
  - wait: {object: pods, condition: Ready, count: 3}
  - status: {object: pod/report, patch: {phase: Succeeded}}
  - status:
      patch:
        conditions:
          - {type: DrainInProgress, status: "False", lastTransitionTime: $NOW}
          - {type: Drained, status: "True", reason: KernelUpgrade, lastTransitionTime: $NOW-1m}
  - kubectl: drain agent-3 --ignore-daemonsets --force --dry-run=server --timeout=20s
  - expect:
      verdict: clear
      causes: [drained]
      evidence: {drained: [Drained=True]}
