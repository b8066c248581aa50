version: 1
shows: Every webhook is down, but none is called for an update of this Pod, so the finalizer comes off.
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
          - name: create.malha.example
            rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
            failurePolicy: Fail
            clientConfig: {url: "https://127.0.0.1:$CLOSED_PORT/"}
            admissionReviewVersions: [v1]
            sideEffects: None
          - name: other-pods.malha.example
            rules: [{operations: [UPDATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
            objectSelector: {matchLabels: {app: vitrine}}
            failurePolicy: Fail
            clientConfig: {url: "https://127.0.0.1:$CLOSED_PORT/"}
            admissionReviewVersions: [v1]
            sideEffects: None
          - name: other-group.malha.example
            rules: [{operations: [UPDATE], apiGroups: [apps], apiVersions: [v1], resources: ["*"]}]
            failurePolicy: Fail
            clientConfig: {url: "https://127.0.0.1:$CLOSED_PORT/"}
            admissionReviewVersions: [v1]
            sideEffects: None
      - apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingWebhookConfiguration
        metadata: {name: politicas}
        webhooks:
          - name: subresource.politicas.example
            rules: [{operations: [UPDATE], apiGroups: [""], apiVersions: [v1], resources: [pods/resize]}]
            failurePolicy: Fail
            clientConfig: {url: "https://127.0.0.1:$CLOSED_PORT/"}
            admissionReviewVersions: [v1]
            sideEffects: None
          - name: cluster.politicas.example
            rules: [{operations: [UPDATE], apiGroups: [""], apiVersions: [v1], resources: [pods], scope: Cluster}]
            failurePolicy: Fail
            clientConfig: {url: "https://127.0.0.1:$CLOSED_PORT/"}
            admissionReviewVersions: [v1]
            sideEffects: None
          - name: other-namespaces.politicas.example
            rules: [{operations: [UPDATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
            namespaceSelector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [loja]}]}
            failurePolicy: Fail
            clientConfig: {url: "https://127.0.0.1:$CLOSED_PORT/"}
            admissionReviewVersions: [v1]
            sideEffects: None
  - expect:
      causes: [finalizer]
      evidence: {finalizer: [loja.example/salvar-sessoes]}
  - fix: remove-finalizer
  - expect: {gone: true}
