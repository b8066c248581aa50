version: 1
shows: The only node has as many disks as its CSI driver allows.
namespace: loja
target: pod/vitrine
steps:
  - nodes: {name: agent-0}
  - apply:
      apiVersion: storage.k8s.io/v1
      kind: CSINode
      metadata: {name: agent-0}
      spec: {drivers: [{name: disk.csi.example, nodeID: agent-0, allocatable: {count: 1}}]}
  - apply:
      apiVersion: v1
      kind: PersistentVolume
      metadata: {name: disco-1}
      spec:
        storageClassName: standard
        accessModes: [ReadWriteOnce]
        capacity: {storage: 10Gi}
        csi: {driver: disk.csi.example, volumeHandle: disco-1}
  - apply:
      apiVersion: v1
      kind: PersistentVolume
      metadata: {name: disco-2}
      spec:
        storageClassName: standard
        accessModes: [ReadWriteOnce]
        capacity: {storage: 10Gi}
        csi: {driver: disk.csi.example, volumeHandle: disco-2}
  - apply:
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: cache}
      spec:
        storageClassName: standard
        volumeName: disco-1
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 10Gi}}
  - apply:
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: dados}
      spec:
        storageClassName: standard
        volumeName: disco-2
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 10Gi}}
  - wait: {object: pvc, phase: Bound}
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: cache}
      spec:
        volumes: [{name: cache, persistentVolumeClaim: {claimName: cache}}]
        containers: [{name: cache, image: "registry.example/loja/cache:3.1"}]
  - wait: {object: pod/cache, condition: Ready}
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: vitrine}
      spec:
        volumes: [{name: dados, persistentVolumeClaim: {claimName: dados}}]
        containers: [{name: vitrine, image: "registry.example/loja/vitrine:3.1"}]
  - wait: PodScheduled=False
  - expect:
      causes: [volume-limit]
      evidence:
        volume-limit: [driver=disk.csi.example, nodes=agent-0, limit=1, at the attach limit]
  - nodes: {name: agent-1}
  - apply:
      apiVersion: storage.k8s.io/v1
      kind: CSINode
      metadata: {name: agent-1}
      spec: {drivers: [{name: disk.csi.example, nodeID: agent-1, allocatable: {count: 1}}]}
  - wait: Ready
  - expect: clear
