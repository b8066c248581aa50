version: 1
shows: The namespace enforces the restricted standard, and the template has no security context.
namespace: loja
target: replicasets -l app=vitrine
steps:
  - nodes: {name: agent-0}
  - kubectl: label namespace loja pod-security.kubernetes.io/enforce=restricted
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: vitrine}
      spec:
        replicas: 3
        selector: {matchLabels: {app: vitrine}}
        template:
          metadata: {labels: {app: vitrine}}
          spec:
            containers:
              - name: vitrine
                image: registry.example/loja/vitrine:5.2
  - wait: {condition: ReplicaFailure, event: FailedCreate}
  - expect:
      causes: [pod-security]
      evidence: {pod-security: ["restricted:latest", allowPrivilegeEscalation, runAsNonRoot, seccompProfile]}
  - fix: restrict-template
  - wait: {object: pods -l app=vitrine, condition: Ready, count: 3}
  - expect: clear
