version: 1
shows: A budget shows room, but its controller has not seen its last change.
namespace: loja
target: node/agent-3
steps:
  - nodes: {name: agent-3, cordoned: true}
  - apply:
      - apiVersion: v1
        kind: Pod
        metadata: {name: web, labels: {app: web}}
        spec: {nodeName: agent-3, containers: [{name: app, image: registry.example/app:1}]}
      - apiVersion: policy/v1
        kind: PodDisruptionBudget
        metadata: {name: web}
        spec: {minAvailable: 0, selector: {matchLabels: {app: web}}}
  - wait: {object: pdb/web, until: object.status.disruptionsAllowed == 1}
  # This stops the controller's writes, as if it were down.
  - apply:
      - apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingWebhookConfiguration
        metadata: {name: freeze}
        webhooks:
          - name: freeze.loja.example
            admissionReviewVersions: [v1]
            sideEffects: None
            clientConfig: {url: "https://127.0.0.1:$CLOSED_PORT/"}
            rules: [{apiGroups: [policy], apiVersions: [v1], operations: [UPDATE], resources: [poddisruptionbudgets/status]}]
  - expect: {verdict: clear, causes: [cordoned]}
  - kubectl: patch pdb web --type=merge -p '{"spec":{"unhealthyPodEvictionPolicy":"AlwaysAllow"}}'
  - expect:
      causes: [drain-blocked, cordoned]
      evidence: {drain-blocked: [budgets=web, stale status]}
  - fix: {id: try-eviction, fails: true}
  - kubectl: delete validatingwebhookconfiguration freeze
  # Spares the wait for its next retry.
  - kubectl: label pdb web touched=true
  - expect: {verdict: clear, causes: [cordoned]}
  - kubectl: drain agent-3 --ignore-daemonsets --force --dry-run=server --timeout=20s
