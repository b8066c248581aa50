version: 1
shows: A ResourceClaim names a device class that does not exist, and then one with no devices.
namespace: loja
target: pod/vitrine
steps:
  - nodes: {name: agent-0}
  - apply:
      apiVersion: resource.k8s.io/v1
      kind: ResourceClaim
      metadata: {name: gpu}
      spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu.example}}]}}
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: vitrine}
      spec:
        resourceClaims: [{name: gpu, resourceClaimName: gpu}]
        containers: [{name: vitrine, image: "registry.example/loja/vitrine:3.1"}]
  - wait: PodScheduled=False
  - expect:
      causes: [resource-claim]
      evidence:
        resource-claim: [resourceclaim/gpu, device class gpu.example does not exist]
  - apply:
      apiVersion: resource.k8s.io/v1
      kind: DeviceClass
      metadata: {name: gpu.example}
      spec: {}
  - expect:
      causes: [resource-claim]
      evidence:
        resource-claim: [cannot allocate all claims]
  - apply:
      apiVersion: resource.k8s.io/v1
      kind: ResourceSlice
      metadata: {name: agent-0-gpu}
      spec:
        driver: gpu.example
        nodeName: agent-0
        pool: {name: agent-0, generation: 1, resourceSliceCount: 1}
        devices: [{name: gpu-0}]
  - wait: Ready
  - expect: clear
