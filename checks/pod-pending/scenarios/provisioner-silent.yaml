version: 1
shows: The scheduler waits for a volume with no word on the Pod, which is normal at first and never means that it is down.
namespace: loja
target: pod/vitrine
steps:
  - nodes: {name: agent-0}
  - apply:
      apiVersion: storage.k8s.io/v1
      kind: StorageClass
      metadata: {name: standard}
      provisioner: disk.csi.example
      volumeBindingMode: WaitForFirstConsumer
  - apply:
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: dados}
      spec:
        storageClassName: standard
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 10Gi}}
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: vitrine}
      spec:
        volumes: [{name: dados, persistentVolumeClaim: {claimName: dados}}]
        containers: [{name: vitrine, image: "registry.example/loja/vitrine:3.1"}]
  - wait: {object: pvc/dados, event: ExternalProvisioning}
  - expect:
      causes: [starting]
      evidence:
        starting: [a volume]
      verdict: clear
  - age: 3m
  - expect:
      causes: [claim-unbound]
      evidence:
        claim-unbound: [claim=dados, nodes=agent-0, not provisioned, disk.csi.example]
  - apply:
      apiVersion: v1
      kind: PersistentVolume
      metadata: {name: disco-1}
      spec:
        storageClassName: standard
        accessModes: [ReadWriteOnce]
        capacity: {storage: 10Gi}
        csi: {driver: disk.csi.example, volumeHandle: disco-1}
        claimRef: {namespace: loja, name: dados}
  - wait: Ready
  - expect: clear
