version: 1
shows: A Pod names a ResourceClaim that does not exist, and gets no condition and no event however long it waits.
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
        resourceClaims: [{name: gpu, resourceClaimName: gpu}]
        containers: [{name: vitrine, image: "registry.example/loja/vitrine:3.1"}]
  - expect:
      causes: [resource-claim]
      evidence:
        resource-claim: [resourceclaim/gpu, not found]
  - age: 7m
  - expect:
      causes: [resource-claim]
      evidence:
        resource-claim: [resourceclaim/gpu, not found]
  - apply:
      apiVersion: resource.k8s.io/v1
      kind: ResourceClaim
      metadata: {name: gpu}
      spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu.example}}]}}
  - wait: Ready
  - expect: clear
