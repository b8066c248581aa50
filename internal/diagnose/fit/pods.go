package fit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	resourcehelper "k8s.io/component-helpers/resource"
	scheduling "k8s.io/component-helpers/scheduling/corev1"
)

// A resident is a Pod that takes room on a node.
type resident struct {
	*outline
	node *node
}

// An outline is all that matters of a Pod once its load and its claims are counted.
type outline struct {
	Name, GenerateName, Namespace string
	Labels                        map[string]string
	DeletionTimestamp             *metav1.Time
	repels                        []corev1.PodAffinityTerm
}

func outlineOf(pod *corev1.Pod) *outline {
	return &outline{pod.Name, pod.GenerateName, pod.Namespace, pod.Labels, pod.DeletionTimestamp, antiAffinityTerms(pod)}
}

// A nominee waits for the node that preemption is clearing for it.
type nominee struct {
	resident
	pod *corev1.Pod
}

// A load is what the residents of one node take.
type load struct {
	pods      int
	requested amounts
	ports     []heldPort
}

// UnreadOfPods lists the bulky fields that the fit does not read of the Pods that Cluster.Pods visits.
func UnreadOfPods() []string {
	unread := strings.Fields(`metadata.annotations metadata.ownerReferences metadata.creationTimestamp metadata.uid metadata.resourceVersion
		spec.tolerations spec.securityContext spec.volumes.projected spec.dnsPolicy spec.serviceAccount spec.serviceAccountName
		status.podIP status.podIPs status.hostIP status.hostIPs status.startTime
		status.conditions.lastTransitionTime status.conditions.lastProbeTime status.conditions.message status.conditions.observedGeneration`)
	for _, containers := range []string{"spec.containers.", "spec.initContainers."} {
		for field := range strings.FieldsSeq(`image command args env envFrom volumeMounts livenessProbe readinessProbe startupProbe lifecycle
			securityContext terminationMessagePath terminationMessagePolicy imagePullPolicy`) {
			unread = append(unread, containers+field)
		}
	}
	for _, statuses := range []string{"status.containerStatuses.", "status.initContainerStatuses."} {
		for field := range strings.FieldsSeq("state lastState image imageID containerID volumeMounts user") {
			unread = append(unread, statuses+field)
		}
	}
	return unread
}

type podIndex struct {
	residents   []resident
	nominated   []nominee
	loads       []load // by node index
	repellers   []*repeller
	byClaim     map[objectName][]resident
	byLabel     func() map[label][]resident
	byNamespace func() [][]resident
}

type objectName struct{ namespace, name string }

type label struct{ key, value string }

func indexPods(read func(visit func(*corev1.Pod)) error, nodes []*node) (*podIndex, error) {
	index := &podIndex{loads: make([]load, len(nodes)), byClaim: map[objectName][]resident{}}
	index.byLabel = sync.OnceValue(index.indexLabels)
	index.byNamespace = sync.OnceValue(func() [][]resident { return groupBy(index.residents, func(p resident) string { return p.Namespace }) })
	named := byName(nodes)
	err := read(func(pod *corev1.Pod) {
		n := named[cmp.Or(pod.Spec.NodeName, pod.Status.NominatedNodeName)]
		if n == nil || pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed {
			return
		}
		p := resident{outlineOf(pod), n}
		if pod.Spec.NodeName == "" {
			index.nominated = append(index.nominated, nominee{p, pod})
			return
		}
		if last := len(index.residents) - 1; last >= 0 && maps.Equal(index.residents[last].Labels, p.Labels) {
			p.Labels = index.residents[last].Labels // one map for all replicas
		}
		index.residents = append(index.residents, p)
		index.loads[n.index].add(pod, p)
		for _, use := range claimUses(pod) {
			name := objectName{pod.Namespace, use.name}
			index.byClaim[name] = append(index.byClaim[name], p)
		}
	})
	if err != nil {
		return nil, fmt.Errorf("list pods: %w", err)
	}
	index.repellers = indexRepellers(index.residents)
	return index, nil
}

func (l *load) add(pod *corev1.Pod, as resident) {
	l.pods++
	// During a resize a Pod holds the larger of what it asks for and what it has.
	l.requested.add(resourcehelper.PodRequests(pod, resourcehelper.PodResourcesOptions{
		UseStatusResources: true,
		InPlacePodLevelResourcesVerticalScalingEnabled: true,
	}))
	for _, port := range hostPorts(pod) {
		l.ports = append(l.ports, heldPort{port, as})
	}
}

// loadsFor adds the nominated Pods that this one may not overtake.
func (index *podIndex) loadsFor(pod *corev1.Pod) []load {
	ahead := keep(index.nominated, func(p nominee) bool {
		return (p.Name != pod.Name || p.Namespace != pod.Namespace) && scheduling.PodPriority(p.pod) >= scheduling.PodPriority(pod)
	})
	if len(ahead) == 0 {
		return index.loads
	}
	loads := slices.Clone(index.loads)
	for _, p := range ahead {
		l := &loads[p.node.index]
		l.requested.other, l.ports = maps.Clone(l.requested.other), slices.Clip(l.ports)
		l.add(p.pod, p.resident)
	}
	return loads
}

func (q inquiry) needLoads(dependents ...Constraint) bool {
	pods, ok := need(q, q.readPods, dependents...)
	if ok && q.loads == nil {
		q.loads = pods.loadsFor(q.pod)
	}
	return ok
}

func (index *podIndex) indexLabels() map[label][]resident {
	byLabel := map[label][]resident{}
	for _, p := range index.residents {
		for key, value := range p.Labels {
			byLabel[label{key, value}] = append(byLabel[label{key, value}], p)
		}
	}
	return byLabel
}

// selected returns the residents that match, starting from their namespaces or the selector's rarest exact label.
func (index *podIndex) selected(selector labels.Selector, inNamespace func(string) bool) (found []resident) {
	requirements, selectable := selector.Requirements()
	if !selectable {
		return nil
	}
	candidates := keep(index.byNamespace(), func(run []resident) bool { return inNamespace(run[0].Namespace) })
	count := 0
	for _, run := range candidates {
		count += len(run)
	}
	for _, requirement := range requirements {
		if value, exact := selector.RequiresExactMatch(requirement.Key()); exact {
			if labelled := index.byLabel()[label{requirement.Key(), value}]; len(labelled) < count {
				candidates, count = [][]resident{labelled}, len(labelled)
			}
		}
	}
	for _, run := range candidates {
		found = append(found, keep(run, func(p resident) bool { return inNamespace(p.Namespace) && selector.Matches(labels.Set(p.Labels)) })...)
	}
	return found
}

func podNames(pods []resident) string {
	return shortList(pods, maxNames, func(p resident) string { return p.Namespace + "/" + p.Name })
}
