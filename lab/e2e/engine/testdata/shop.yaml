apiVersion: v1
kind: Pod
metadata:
  name: web-10
  labels: {app: web, tier: front}
  annotations: {note: "ação, узел"}
spec:
  nodeName: agent-0
  initContainers: [{name: setup, image: "registry.example/setup:1"}]
  containers:
    - name: web
      image: registry.example/web:1
      resources: {requests: {cpu: 250m, memory: 64Mi}}
      env: [{name: PASSWORD, valueFrom: {secretKeyRef: {name: db, key: password}}}]
    - {name: sidecar, image: "registry.example/sidecar:2"}
---
apiVersion: v1
kind: Pod
metadata: {name: relatorios, labels: {app: relatorios}}
spec:
  containers: [{name: job, image: "registry.example/job:1", resources: {requests: {cpu: "64"}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: scheduler, namespace: kube-system, labels: {component: kube-scheduler}}
spec:
  nodeName: agent-1
  containers: [{name: scheduler, image: "registry.example/scheduler:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: waiting-0, namespace: idle}
spec:
  schedulingGates: [{name: example.com/hold}]
  containers: [{name: job, image: "registry.example/job:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: waiting-1, namespace: idle}
spec:
  schedulingGates: [{name: example.com/hold}]
  containers: [{name: job, image: "registry.example/job:1"}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: stopped}
spec:
  replicas: 0
  selector: {matchLabels: {app: stopped}}
  template:
    metadata: {labels: {app: stopped}}
    spec: {containers: [{name: app, image: "registry.example/app:1"}]}
---
apiVersion: v1
kind: Secret
metadata: {name: db}
stringData: {password: hunter2}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: app}
secrets: [{name: db}]
imagePullSecrets: [{name: db}]
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: small}
spec: {hard: {pods: "10"}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: local}
provisioner: kubernetes.io/no-provisioner
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: disk}
spec:
  storageClassName: local
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  csi: {driver: disk.example.com, volumeHandle: disk}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {storageClassName: local, volumeName: disk, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
