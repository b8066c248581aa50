version: 1
shows: A Pod names a ResourceClaimTemplate that does not exist.
namespace: loja
target: pod/vitrine
steps:
  - nodes: {name: agent-0}
  - apply:
      apiVersion: resource.k8s.io/v1
      kind: DeviceClass
      metadata: {name: gpu.example}
      spec: {}
  - apply:
      apiVersion: resource.k8s.io/v1
      kind: ResourceSlice
      metadata: {name: agent-0-gpu}
      spec:
        driver: gpu.example
        nodeName: agent-0
        pool: {name: agent-0, generation: 1, resourceSliceCount: 1}
        devices: [{name: gpu-0}]
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: vitrine}
      spec:
        resourceClaims: [{name: gpu, resourceClaimTemplateName: gpu}]
        containers: [{name: vitrine, image: "registry.example/loja/vitrine:3.1"}]
  - expect:
      causes: [resource-claim]
      evidence:
        resource-claim: [resourceclaimtemplate/gpu, not found]
  - apply:
      apiVersion: resource.k8s.io/v1
      kind: ResourceClaimTemplate
      metadata: {name: gpu}
      spec:
        spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu.example}}]}}
  - wait: Ready
  - expect: clear
