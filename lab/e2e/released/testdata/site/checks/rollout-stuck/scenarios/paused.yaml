# `kubepier-lab test` plays this on a disposable control plane.
version: 1
shows: A new image is not rolled out, because the Deployment is paused.
namespace: shop
target: deployment/web
demo: true
record: true
steps:
  - nodes: {name: agent-0}
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec:
        replicas: 2
        selector: {matchLabels: {app: web}}
        template:
          metadata: {labels: {app: web}}
          spec: {containers: [{name: web, image: "registry.example/web:1"}]}
  - wait: Available
  - kubectl: rollout pause deployment web
  - kubectl: set image deployment web web=registry.example/web:2
  - wait: {until: object.status.observedGeneration == object.metadata.generation && !has(object.status.updatedReplicas)}
  - expect:
      causes: [paused]
      evidence: {paused: [updated=0 wanted=2]}
      checks: {progress: problem}
  - fix: resume
  - expect: clear
