version: 1
shows: Without the right to read budgets a drain is not called fine, and a Pod stuck terminating is still named.
namespace: loja
target: node/agent-3
steps:
  - nodes: {name: agent-3, cordoned: true}
  - apply:
      - apiVersion: v1
        kind: Pod
        metadata: {name: web, labels: {app: web}}
        spec: {nodeName: agent-3, containers: [{name: app, image: registry.example/app:1}]}
      - apiVersion: v1
        kind: Pod
        metadata: {name: cart, labels: {app: cart}, finalizers: [loja.example/save-sessions]}
        spec: {nodeName: agent-3, containers: [{name: app, image: registry.example/app:1}]}
  - wait: {object: pods, condition: Ready, count: 2}
  - expect: {rules: [nodes, pods, events], verdict: unknown, complete: false, causes: [cordoned], unknown: [drain-blocked]}
  - kubectl: delete pod cart --grace-period=1 --wait=false
  - expect:
      rules: [nodes, pods, events]
      complete: false
      causes: [drain-blocked, cordoned]
      evidence: {drain-blocked: [pod=loja/cart, stuck in Terminating, finalizers=loja.example/save-sessions]}
