version: 1
shows: A webhook that is down refuses every eviction, so there is no Pod to name and the drain only grows old.
record: true
namespace: loja
target: node/agent-3
steps:
  - nodes: {name: agent-3, cordoned: true}
  - apply:
      - apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingWebhookConfiguration
        metadata: {name: storage-guard}
        webhooks:
          - name: storage-guard.loja.example
            admissionReviewVersions: [v1]
            sideEffects: None
            clientConfig: {url: "https://127.0.0.1:$CLOSED_PORT/"}
            rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods/eviction]}]
      - apiVersion: v1
        kind: Pod
        metadata: {name: web, labels: {app: web}}
        spec: {nodeName: agent-3, containers: [{name: app, image: registry.example/app:1}]}
  - wait: {object: pods, condition: Ready, count: 1}
  - status:
      patch:
        conditions:
          - {type: DrainInProgress, status: "True", reason: KernelUpgrade, lastTransitionTime: $NOW-3h}
  - expect:
      causes: [stuck-condition, drain-in-progress]
      evidence: {stuck-condition: [DrainInProgress=True, duration=3h]}
  - fix: {id: try-eviction, vars: {POD_NAMESPACE: loja, POD: web}, fails: true}
  - kubectl: delete validatingwebhookconfiguration storage-guard
  - fix: clear-condition
  - expect: {verdict: clear, causes: [cordoned]}
  - fix: {id: try-eviction, vars: {POD_NAMESPACE: loja, POD: web}}
  - expect: {verdict: clear, causes: [cordoned]}
