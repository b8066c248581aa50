# What the simulated kubelets do. Each patch names the version that it was computed from, so that a late one cannot undo
# what a scenario has done since.
apiVersion: kwok.x-k8s.io/v1alpha1
kind: Stage
metadata: {name: node-ready}
spec:
  resourceRef: {apiGroup: v1, kind: Node}
  selector:
    matchExpressions:
      # Ready=False is a kubelet's own report, so there a scenario is playing its part.
      - {key: '.status.conditions.[] | select(.type == "Ready") | .status', operator: NotIn, values: ["True", "False"]}
  steps:
    - patch:
        subresource: status
        template: |
          {{ $now := Now | Quote }}
          {{ $id := .metadata.name | sha256sum }}
          metadata: {resourceVersion: {{ .metadata.resourceVersion | Quote }}}
          status:
            conditions:
              - {type: MemoryPressure, status: "False", reason: KubeletHasSufficientMemory, message: kubelet has sufficient memory available, lastHeartbeatTime: {{ $now }}, lastTransitionTime: {{ $now }}}
              - {type: DiskPressure, status: "False", reason: KubeletHasNoDiskPressure, message: kubelet has no disk pressure, lastHeartbeatTime: {{ $now }}, lastTransitionTime: {{ $now }}}
              - {type: PIDPressure, status: "False", reason: KubeletHasSufficientPID, message: kubelet has sufficient PID available, lastHeartbeatTime: {{ $now }}, lastTransitionTime: {{ $now }}}
              - {type: Ready, status: "True", reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: {{ $now }}, lastTransitionTime: {{ $now }}}
            addresses: [{type: InternalIP, address: 127.0.0.1}]
            daemonEndpoints: {kubeletEndpoint: {Port: {{ NodePort }}}}
            nodeInfo:
              architecture: amd64
              operatingSystem: linux
              osImage: Debian GNU/Linux 13 (trixie)
              kernelVersion: 6.12.0
              containerRuntimeVersion: containerd://2.2.0
              kubeletVersion: {{ env "KUBELET_VERSION" }}
              machineID: {{ $id | trunc 32 | Quote }}
---
apiVersion: kwok.x-k8s.io/v1alpha1
kind: Stage
metadata: {name: pod-run}
spec:
  resourceRef: {apiGroup: v1, kind: Pod}
  selector:
    matchExpressions:
      - {key: '.metadata.annotations["kubepier-lab/hold"]', operator: DoesNotExist}
      - {key: .metadata.deletionTimestamp, operator: DoesNotExist}
      - {key: .status.phase, operator: In, values: [Pending, Running]}
      - {key: '.status.conditions.[] | select(.type == "Ready") | .status', operator: NotIn, values: ["True"]}
  steps:
    - patch:
        subresource: status
        template: |
          {{ $now := Now | Quote }}
          {{ $started := or .status.startTime Now | Quote }}
          {{ $ip := or .status.podIP (PodIPWith .spec.nodeName (or .spec.hostNetwork false) .metadata.uid .metadata.name .metadata.namespace) }}
          metadata: {resourceVersion: {{ .metadata.resourceVersion | Quote }}}
          status:
            phase: Running
            startTime: {{ $started }}
            hostIP: 127.0.0.1
            hostIPs: [{ip: 127.0.0.1}]
            podIP: {{ $ip }}
            podIPs: [{ip: {{ $ip }}}]
            conditions:
            {{ range list "PodReadyToStartContainers" "Initialized" "Ready" "ContainersReady" "PodScheduled" }}
              - {type: {{ . }}, status: "True", reason: null, message: null, lastTransitionTime: {{ $now }}}
            {{ end }}
            containerStatuses:
            {{ range .spec.containers }}
              - {name: {{ .name | Quote }}, image: {{ .image | Quote }}, ready: true, started: true, restartCount: 0, state: {running: {startedAt: {{ $started }}}}}
            {{ end }}
            initContainerStatuses:
            {{ range .spec.initContainers }}
              - name: {{ .name | Quote }}
                image: {{ .image | Quote }}
                ready: true
                restartCount: 0
                {{ if eq (or .restartPolicy "") "Always" }}
                started: true
                state: {running: {startedAt: {{ $started }}}}
                {{ else }}
                state: {terminated: {exitCode: 0, reason: Completed, startedAt: {{ $started }}, finishedAt: {{ $started }}}}
                {{ end }}
            {{ end }}
---
# A deleted Pod's containers obey SIGTERM, well within the shortest grace period.
apiVersion: kwok.x-k8s.io/v1alpha1
kind: Stage
metadata: {name: pod-stop}
spec:
  resourceRef: {apiGroup: v1, kind: Pod}
  selector:
    matchExpressions:
      - {key: '.metadata.annotations["kubepier-lab/hold"]', operator: DoesNotExist}
      - {key: .metadata.deletionTimestamp, operator: Exists}
      - {key: .status.phase, operator: In, values: [Pending, Running]}
  delay: {durationMilliseconds: 300}
  steps:
    - patch:
        subresource: status
        template: |
          {{ $now := Now | Quote }}
          {{ $started := or .status.startTime Now | Quote }}
          metadata: {resourceVersion: {{ .metadata.resourceVersion | Quote }}}
          status:
            phase: Succeeded
            conditions:
              - {type: PodReadyToStartContainers, status: "False", lastTransitionTime: {{ $now }}}
              - {type: Ready, status: "False", reason: PodCompleted, lastTransitionTime: {{ $now }}}
              - {type: ContainersReady, status: "False", reason: PodCompleted, lastTransitionTime: {{ $now }}}
            containerStatuses:
            {{ range .spec.containers }}
              - name: {{ .name | Quote }}
                image: {{ .image | Quote }}
                ready: false
                started: false
                restartCount: 0
                state: {terminated: {exitCode: 0, reason: Completed, startedAt: {{ $started }}, finishedAt: {{ $now }}}}
            {{ end }}
---
# The kubelet confirms with a delete that has no grace period. Finalizers still hold the object.
apiVersion: kwok.x-k8s.io/v1alpha1
kind: Stage
metadata: {name: pod-confirm}
spec:
  resourceRef: {apiGroup: v1, kind: Pod}
  selector:
    matchExpressions:
      - {key: '.metadata.annotations["kubepier-lab/hold"]', operator: DoesNotExist}
      - {key: '.metadata.deletionGracePeriodSeconds | select(. > 0)', operator: Exists}
      - {key: .status.phase, operator: In, values: [Succeeded, Failed]}
  steps:
    - delete: true
---
apiVersion: kwok.x-k8s.io/v1alpha1
kind: ClusterLogs
metadata: {name: every-container}
spec:
  logs:
    - {logsFile: ./current.cri, previousLogsFile: ./previous.cri}
