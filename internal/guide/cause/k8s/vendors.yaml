# What other projects write on nodes and Pods. To add one, add an entry, and name where each fact was read.
# docs/develop/vendors.md explains the keys. A * at the start or the end of a name matches any text.
vendors:
  - name: Kubernetes
    sources:
      - k8s.io/api, core/v1/well_known_taints.go
      - k8s.io/kubernetes, cmd/kubeadm/app/constants/constants.go
    taints:
      node.kubernetes.io/not-ready: fault
      node.kubernetes.io/unreachable: fault
      node.kubernetes.io/memory-pressure: fault
      node.kubernetes.io/disk-pressure: fault
      node.kubernetes.io/pid-pressure: fault
      node.kubernetes.io/network-unavailable: fault
      node.kubernetes.io/out-of-service: fault
      node.kubernetes.io/unschedulable: leaving
      node-role.kubernetes.io/control-plane: reserved
      node-role.kubernetes.io/master: reserved # its name before 1.24
    scheduler: {name: default-scheduler, patience: 15s}

  - name: cloud-controller-manager
    sources:
      - k8s.io/cloud-provider, api/well_known_taints.go
    taints:
      node.cloudprovider.kubernetes.io/uninitialized: joining
      node.cloudprovider.kubernetes.io/shutdown: fault

  - name: cluster-autoscaler
    sources:
      - github.com/kubernetes/autoscaler, cluster-autoscaler/FAQ.md (events, startup and status taints, max-node-provision-time)
      - github.com/kubernetes/autoscaler, cluster-autoscaler/utils/taints/taints.go before commit 87d9c45c02
    taints:
      ToBeDeletedByClusterAutoscaler: leaving
      DeletionCandidateOfClusterAutoscaler: leaving
      startup-taint.cluster-autoscaler.kubernetes.io/*: joining
      ignore-taint.cluster-autoscaler.kubernetes.io/*: joining
      status-taint.cluster-autoscaler.kubernetes.io/*: fault
    autoscaler: {coming: [TriggeredScaleUp], declined: [NotTriggerScaleUp], within: 15m}

  - name: Karpenter # and EKS Auto Mode, which runs it and writes the same events as eks-auto-mode/compute
    sources:
      - sigs.k8s.io/karpenter, pkg/apis/v1/taints.go and labels.go
      - sigs.k8s.io/karpenter, pkg/controllers/provisioning/scheduling/events.go
      - sigs.k8s.io/karpenter, pkg/controllers/nodeclaim/lifecycle/liveness.go (registrationTimeout)
      - sigs.k8s.io/karpenter, pkg/utils/pod/scheduling.go (which Pods it evicts, and the taint's older name)
    taints:
      karpenter.sh/disrupted: leaving
      karpenter.sh/disruption: leaving
      karpenter.sh/unregistered: joining
    autoscaler: {coming: [Nominated], declined: [FailedScheduling], within: 15m}
    drain: {skipsTolerating: true, waitsFor: karpenter.sh/do-not-disrupt}

  - name: Node Readiness Controller
    sources:
      - sigs.k8s.io/karpenter, pkg/scheduling/taints.go (KnownEphemeralTaintKeyPrefixes)
    taints:
      readiness.k8s.io/*: joining

  - name: GKE
    sources:
      - github.com/GoogleCloudPlatform/k8s-node-termination-handler, README.md and the taint flag
      - cloud.google.com/kubernetes-engine/docs/troubleshooting/troubleshooting-autopilot-clusters, as quoted in public reports (FailedScaleUp)
      - github.com/GoogleCloudPlatform/gcs-fuse-csi-driver, pkg/webhook/sidecar_spec.go
    taints:
      cloud.google.com/impending-node-termination: leaving
    autoscaler: {declined: [FailedScaleUp]}
    containers: [gke-gcsfuse-sidecar, gke-gcsfuse-metadata-prefetch]

  - name: EKS Fargate
    sources:
      - github.com/awsdocs/amazon-eks-user-guide, latest/ug/nodes/fargate-logging.adoc (the scheduler's name)
      - github.com/aws-ia/terraform-aws-eks-blueprints/issues/568 (the taint)
    taints:
      eks.amazonaws.com/compute-type: reserved
    # It starts a machine for each Pod before it binds it, which takes about a minute. AWS states no limit.
    scheduler: {name: fargate-scheduler, patience: 5m}

  - name: system node pool # of AKS, and of EKS Auto Mode
    sources:
      - github.com/MicrosoftDocs/azure-aks-docs, articles/aks/use-system-pools.md
      - github.com/awsdocs/amazon-eks-user-guide, latest/ug/automode/critical-workload.adoc
    taints:
      CriticalAddonsOnly: reserved

  - name: AWS
    sources:
      - github.com/kubernetes/autoscaler, cluster-autoscaler/utils/taints/taints.go before commit 87d9c45c02
    taints:
      NodeWithImpairedVolumes: fault

  - name: aws-node-termination-handler
    sources:
      - github.com/aws/aws-node-termination-handler, pkg/node/node.go
    taints:
      aws-node-termination-handler/*: leaving

  - name: AKS
    sources:
      - github.com/MicrosoftDocs/azure-aks-docs, articles/aks/node-auto-drain.md and spot-node-pool.md
    taints:
      remediator.kubernetes.azure.com/unschedulable: leaving
      kubernetes.azure.com/scalesetpriority: reserved

  - name: Cilium
    sources:
      - github.com/cilium/cilium, Documentation/installation/taints.rst
    taints:
      node.cilium.io/agent-not-ready: joining

  - name: CSI driver
    sources:
      - github.com/kubernetes-sigs/aws-ebs-csi-driver, docs/install.md
      - github.com/kubernetes-sigs/aws-efs-csi-driver, pkg/driver/driver.go
      - github.com/kubernetes-sigs/azuredisk-csi-driver, pkg/azureconstants/azure_constants.go
    taints:
      "*.csi.aws.com/agent-not-ready": joining
      "*.csi.azure.com/agent-not-ready": joining

  - name: Istio
    sources:
      - github.com/istio/istio, pilot/pkg/features/pilot.go and pkg/kube/inject/inject.go
    taints:
      cni.istio.io/not-ready: joining
    containers: [istio-proxy, istio-init, istio-validation, enable-core-dump]

  - name: Cluster API
    sources:
      - sigs.k8s.io/cluster-api, api/core/v1beta2/common_types.go
    taints:
      node.cluster.x-k8s.io/uninitialized: joining
      node.cluster.x-k8s.io/outdated-revision: leaving

  - name: kured
    sources:
      - github.com/kubereboot/kured, cmd/kured/main.go
    taints:
      weave.works/kured-node-reboot: leaving
    drain: {mark: weave.works/kured-reboot-in-progress}

  - name: Volcano
    sources:
      - github.com/volcano-sh/volcano, staging/src/volcano.sh/apis/pkg/apis/scheduling/v1beta1/labels.go
    groupKeys: [scheduling.k8s.io/group-name, scheduling.volcano.sh/group-name]

  - name: Kueue
    sources:
      - sigs.k8s.io/kueue, pkg/controller/jobs/pod/constants/constants.go
    groupKeys: [kueue.x-k8s.io/pod-group-name]

  - name: YuniKorn
    sources:
      - github.com/apache/yunikorn-k8shim, pkg/common/constants/constants.go
    groupKeys: [yunikorn.apache.org/app-id, yunikorn.apache.org/task-group-name]

  - name: Linkerd
    sources:
      - github.com/linkerd/linkerd2, charts/partials/templates
    containers: [linkerd-proxy, linkerd-init, linkerd-network-validator, linkerd-debug]

  - name: Vault
    sources:
      - github.com/hashicorp/vault-k8s, agent-inject/agent/container_sidecar.go and container_init_sidecar.go
    containers: [vault-agent, vault-agent-init]

  - name: Dapr
    sources:
      - github.com/dapr/dapr, pkg/injector/consts/consts.go
    containers: [daprd]

  - name: OpenTelemetry
    sources:
      - github.com/open-telemetry/opentelemetry-operator, internal/naming/main.go and internal/instrumentation
    containers: [otc-container, opentelemetry-auto-instrumentation*, otel-agent-attach-*]

# For a project that has no entry. The words are looked for in a taint's key after its slash, in an event's reason, and
# in the key of a label or an annotation. CamelCase counts as separate words, and a word after "no" or "not" does not count.
unlisted:
  taintWords:
    joining: [not-ready, notready, unready, uninitialized, uninitialised, initializing, unregistered, startup, starting, bootstrapping]
    leaving: [drain, draining, drained, terminating, termination, deleting, deleted, deletion, disrupted, disrupting, decommission, decommissioning,
      retiring, shutdown, shutting-down, preempted, interruption, evicting, scale-down, reboot, rebooting, upgrading, maintenance, unschedulable]
    fault: [unhealthy, unreachable, unavailable, impaired, degraded, failed, failure, pressure, quarantine, quarantined]
  autoscaler:
    coming: [triggered-scale-up, scaling-up, nominated, provisioning-node, node-provisioning, launching-node]
    declined: [not-trigger, not-triggered, no-scale-up, failed-scale-up, scale-up-failed, failed-provisioning, provisioning-failed, insufficient-capacity, no-capacity]
    within: 15m
  schedulerPatience: 2m
  groupWords: [pod-group, podgroup, gang-name]
