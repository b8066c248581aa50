package fittest

import (
	"fmt"
	"math/rand/v2"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kubepier-docs/lab/controlplane"
)

const (
	home = "home" // the namespace of most Pods, and of all claims
	away = "away"
	zone = corev1.LabelTopologyZone
	host = corev1.LabelHostname

	gpu corev1.ResourceName = "example.com/gpu"

	sandboxClass     = "sandbox" // a RuntimeClass with overhead
	probesPerCluster = 4
)

var (
	namespaces = []string{home, away}
	zones      = []string{"a", "b", "c"}
	apps       = []string{"web", "db"}
	taintKeys  = []string{"dedicated", "spot", "node-role.kubernetes.io/control-plane"}
	effects    = []corev1.TaintEffect{corev1.TaintEffectNoSchedule, corev1.TaintEffectNoExecute, corev1.TaintEffectPreferNoSchedule}
)

// A cluster is all that one seed generates. Values come from small sets, so that they often meet.
type cluster struct {
	*rand.Rand
	seed int

	nodes     []*corev1.Node
	down      map[string]bool
	residents []resident
	probes    []*corev1.Pod

	classes     []*storagev1.StorageClass
	drivers     []*storagev1.CSIDriver
	csiNodes    []*storagev1.CSINode
	capacities  []*storagev1.CSIStorageCapacity
	freeVolumes []*corev1.PersistentVolume
	claims      []claim
}

type resident struct {
	*corev1.Pod
	terminating bool
}

func (r resident) finished() bool {
	return r.Status.Phase == corev1.PodSucceeded || r.Status.Phase == corev1.PodFailed
}

func generate(seed int) *cluster {
	c := &cluster{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), seed: seed, down: map[string]bool{}}
	for i := range 2 + c.IntN(3) {
		c.nodes = append(c.nodes, c.node(i))
	}
	if c.chance(35) {
		c.addStorage()
	}
	for i := range 2 + c.IntN(4) {
		c.residents = append(c.residents, c.resident(i))
	}
	for range probesPerCluster {
		c.probes = append(c.probes, c.probe())
	}
	c.probes = append(c.probes, c.lateProbe())
	return c
}

func (c *cluster) chance(percent int) bool { return c.IntN(100) < percent }

func pick[T any](c *cluster, options ...T) T { return options[c.IntN(len(options))] }

// name keeps this cluster's objects apart from what earlier ones left.
func (c *cluster) name(stem string, i int) string { return fmt.Sprintf("s%d-%s%d", c.seed, stem, i) }

func (c *cluster) quantity(options ...string) resource.Quantity {
	return resource.MustParse(pick(c, options...))
}

func (c *cluster) nodeName() string { return pick(c, c.nodes...).Name }

func (c *cluster) node(i int) *corev1.Node {
	name := c.name("node", i)
	n := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{host: name, "cores": pick(c, "2", "8", "32")}}}
	if c.chance(88) {
		n.Labels[zone] = pick(c, zones...)
	}
	if c.chance(70) {
		n.Labels["disk"] = pick(c, "ssd", "ssd", "hdd")
	}
	for _, key := range taintKeys {
		if c.chance(9) {
			n.Spec.Taints = append(n.Spec.Taints, corev1.Taint{Key: key, Value: pick(c, "", "x", "y"), Effect: pick(c, effects...)})
		}
	}
	n.Spec.Unschedulable = c.chance(7)
	n.Status.Allocatable = corev1.ResourceList{
		corev1.ResourceCPU: c.quantity("1500m", "2", "4", "8"), corev1.ResourceMemory: c.quantity("2Gi", "4G", "8Gi"),
		corev1.ResourceEphemeralStorage: c.quantity("2Gi", "10Gi"), corev1.ResourcePods: c.quantity("2", "3", "110", "110", "110"),
	}
	if c.chance(50) {
		n.Status.Allocatable[gpu] = c.quantity("1", "2")
	}
	n.Status.Capacity = n.Status.Allocatable
	ready := corev1.NodeCondition{Type: corev1.NodeReady, Status: corev1.ConditionTrue}
	if c.chance(5) {
		c.down[name], n.Labels[controlplane.OffLabel], ready.Status = true, "true", corev1.ConditionFalse
	}
	n.Status.Conditions = []corev1.NodeCondition{ready}
	return n
}

func (c *cluster) resident(i int) resident {
	r := resident{Pod: c.pod(35)}
	r.Name, r.Spec.NodeName = c.name("resident", i), c.nodeName()
	r.Spec.Tolerations = []corev1.Toleration{{Operator: corev1.TolerationOpExists}} // or it would be evicted
	if c.chance(15) {
		r.Spec.Affinity = &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{RequiredDuringSchedulingIgnoredDuringExecution: c.podTerms()}}
	}
	if bound := c.boundClaims(); len(bound) > 0 && r.Namespace == home && c.chance(60) {
		mount(r.Pod, pick(c, bound...))
	}
	switch {
	case c.chance(10):
		r.terminating = true
	case c.chance(10):
		r.Status.Phase = pick(c, corev1.PodSucceeded, corev1.PodFailed)
	case c.chance(15) && r.Spec.Resources == nil:
		// Amid a resize: the container still has another amount than its spec asks for.
		has := corev1.ResourceList{corev1.ResourceCPU: c.quantity("100m", "1500m", "3")}
		r.Status.Phase = corev1.PodRunning
		r.Status.ContainerStatuses = []corev1.ContainerStatus{{
			Name: r.Spec.Containers[0].Name, AllocatedResources: has, Resources: &corev1.ResourceRequirements{Requests: has},
			State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{}},
		}}
	}
	return r
}

// pod returns what residents and probes have in common: labels, requests and ports.
func (c *cluster) pod(portChance int) *corev1.Pod {
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{
		Namespace:   pick(c, home, home, home, away),
		Labels:      map[string]string{"app": pick(c, apps...), "hash": pick(c, "old", "new")},
		Annotations: map[string]string{controlplane.HoldAnnotation: "true"},
	}}
	for i := range pick(c, 1, 1, 1, 2) {
		pod.Spec.Containers = append(pod.Spec.Containers, c.container(fmt.Sprint("app", i)))
	}
	for i := range pick(c, 0, 0, 0, 1, 2) {
		container := c.container(fmt.Sprint("init", i))
		if c.chance(50) {
			container.RestartPolicy = new(corev1.ContainerRestartPolicyAlways)
		}
		pod.Spec.InitContainers = append(pod.Spec.InitContainers, container)
	}
	if c.chance(portChance) {
		container := &pod.Spec.Containers[0]
		if len(pod.Spec.InitContainers) > 0 {
			container = &pod.Spec.InitContainers[0]
		}
		container.Ports = []corev1.ContainerPort{{
			ContainerPort: 80, HostPort: pick[int32](c, 80, 80, 443), HostIP: pick(c, "", "", "127.0.0.1", "127.0.0.2"),
			Protocol: pick(c, corev1.ProtocolTCP, corev1.ProtocolTCP, corev1.ProtocolUDP),
		}}
	}
	if len(pod.Spec.Containers)+len(pod.Spec.InitContainers) == 1 && pod.Spec.Containers[0].Resources.Limits == nil && c.chance(15) {
		pod.Spec.Resources = &corev1.ResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceCPU: c.quantity("1500m", "2", "3")}}
	}
	if c.chance(10) {
		pod.Spec.RuntimeClassName = new(sandboxClass)
	}
	return pod
}

func (c *cluster) container(name string) corev1.Container {
	amounts := corev1.ResourceList{}
	if c.chance(55) {
		amounts[corev1.ResourceCPU] = c.quantity("100m", "250m", "500m", "1", "1500m")
	}
	if c.chance(40) {
		amounts[corev1.ResourceMemory] = c.quantity("128Mi", "500M", "1Gi", "2Gi")
	}
	if c.chance(10) {
		amounts[corev1.ResourceEphemeralStorage] = c.quantity("1Gi", "3Gi")
	}
	container := corev1.Container{Name: name, Image: "app"}
	if c.chance(7) {
		amounts[gpu] = c.quantity("1")
	}
	if _, device := amounts[gpu]; device || c.chance(20) {
		container.Resources.Limits = amounts
	} else {
		container.Resources.Requests = amounts
	}
	return container
}
