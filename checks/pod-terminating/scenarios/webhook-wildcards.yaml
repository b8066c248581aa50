version: 1
shows: Mutating webhooks reach the Pod through wildcards and an object selector.
namespace: loja
target: pod/carrinho
steps:
  - nodes: {name: agent-0}
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: carrinho, labels: {app: carrinho}, finalizers: [loja.example/salvar-sessoes]}
      spec:
        nodeName: agent-0
        containers: [{name: carrinho, image: "registry.example/loja/carrinho:1.8"}]
  - wait: Ready
  - kubectl: delete pod carrinho --wait=false
  - wait: {phase: Succeeded, until: object.metadata.deletionGracePeriodSeconds == 0}
  - apply:
      - apiVersion: admissionregistration.k8s.io/v1
        kind: MutatingWebhookConfiguration
        metadata: {name: malha}
        webhooks:
          - name: everything.malha.example
            rules: [{operations: ["*"], apiGroups: ["*"], apiVersions: ["*"], resources: ["*"]}]
            objectSelector: {matchExpressions: [{key: app, operator: In, values: [carrinho]}]}
            failurePolicy: Ignore
            clientConfig: {url: "https://127.0.0.1:$CLOSED_PORT/"}
            admissionReviewVersions: [v1]
            sideEffects: None
          - name: subresources.malha.example
            rules: [{operations: [UPDATE], apiGroups: [""], apiVersions: [v1], resources: ["pods/*"], scope: Namespaced}]
            failurePolicy: Ignore
            clientConfig: {url: "https://127.0.0.1:$CLOSED_PORT/"}
            admissionReviewVersions: [v1]
            sideEffects: None
  - expect:
      causes: [finalizer, webhook]
      evidence: {webhook: [everything.malha.example, subresources.malha.example, mutatingwebhookconfiguration/malha]}
  - fix: remove-finalizer
  - expect: {gone: true}
