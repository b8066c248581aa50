package fit

import (
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"kubepier-docs/internal/guide/cause/k8s"
)

// Remedies are the changes that the cluster's state points to. A field is empty where that change would not help, or
// where the Pod was meant for other nodes than those it would open.
type Remedies struct {
	// Taint is the one to tolerate, as key=value:Effect.
	Taint string `json:"taint"`
	// Uncordon lists the nodes that would take the Pod once opened.
	Uncordon []string `json:"uncordon"`

	// LabelKey and LabelValue are the one label that the Pod requires and no node has.
	LabelKey   string `json:"labelKey"`
	LabelValue string `json:"labelValue"`
	// LabelNodes may be given that label. OtherValues are what the Pod could select instead.
	LabelNodes  []string `json:"labelNodes"`
	OtherValues []string `json:"otherValues"`

	// Resources are the requests that, lowered in one of Containers, would make the Pod fit.
	Resources  []string `json:"resources"`
	Containers []string `json:"containers"`

	// OldReplicas lists the constraints behind which stands a Pod of an earlier revision of the same Deployment.
	OldReplicas []string `json:"oldReplicas"`
	// Joining lists the new nodes that will take the Pod when they have finished starting.
	Joining []string `json:"joining"`
}

// Remedies works them out. No list is nil, and those of nodes are cut short.
func (r *Report) Remedies() Remedies { return r.remedies() }

func (r *Report) findRemedies() Remedies {
	remedies := Remedies{
		Taint:       r.taintToTolerate(),
		Uncordon:    firstNames(keep(r.opened(Cordoned), func(n *node) bool { return n.Spec.Unschedulable })),
		Joining:     firstNames(keep(r.nodes, r.joinsForPod)),
		OldReplicas: []string{},
	}
	r.addLabelRemedies(&remedies)
	remedies.Resources, remedies.Containers = r.requestsToLower()
	for _, c := range constraints {
		if slices.ContainsFunc(r.obstacles, func(o obstacle) bool {
			return o.constraint == c && o.holders != nil && slices.ContainsFunc(o.holders(keep(r.blamed[c], o.stops)), r.isOldReplica)
		}) {
			remedies.OldReplicas = append(remedies.OldReplicas, string(c))
		}
	}
	return remedies
}

// OtherNodes lists some of the nodes, besides its own, that would take a Pod's replacement.
func (f *Fitter) OtherNodes(pod *corev1.Pod) ([]string, error) {
	replacement := &corev1.Pod{ObjectMeta: pod.ObjectMeta, Spec: pod.Spec}
	replacement.Spec.NodeName, replacement.Spec.SchedulerName = "", corev1.DefaultSchedulerName
	r := f.Explain(replacement)
	if err := r.firstFailedRead(); err != nil {
		return nil, err
	}
	return firstNames(keep(r.nodes, func(n *node) bool {
		return r.rejected[n.index] == 0 && n.Name != pod.Spec.NodeName && !n.isLeaving
	})), nil
}

func firstNames(nodes []*node) []string {
	names := []string{}
	for _, n := range nodes[:min(len(nodes), maxGroupNames)] {
		names = append(names, n.Name)
	}
	return names
}

// opened returns the nodes that mending c would give the Pod. They are staying, and all else that rejects them is a
// cause in the Pod itself, which is reported too.
func (r *Report) opened(c Constraint) []*node {
	mendable := c.bit()
	for found := range r.findings {
		if !slices.Contains([]Constraint{Taint, NotReady, Cordoned, Selector, VolumeZone}, found) {
			mendable |= found.bit()
		}
	}
	return keep(r.blamed[c], func(n *node) bool {
		rejected := r.rejected[n.index]
		return rejected.has(c) && rejected&allConstraints&^mendable == 0 && !n.isLeaving
	})
}

// taintToTolerate is the one taint that closes all the nodes that the Pod was meant for, if somebody chose it.
func (r *Report) taintToTolerate() string {
	if r.firstDeadEnd != Taint || r.expectsAbsentPool() && !r.selectsSome() {
		return ""
	}
	var chosen *corev1.Taint
	for _, n := range r.opened(Taint) {
		taints := r.untolerated(n)
		if len(taints) != 1 {
			continue
		}
		t := taints[0]
		if t.Purpose != "" && (t.Purpose != k8s.Reserved || !r.asksFor(t.Key)) {
			return ""
		}
		chosen = &t.Taint
	}
	if chosen == nil {
		return ""
	}
	// A node without it is of another pool, and one that is leaving would be opened with the rest.
	for _, n := range r.blamed[Taint] {
		taints := r.untolerated(n)
		if !slices.ContainsFunc(taints, func(t k8s.Taint) bool { return t.ToString() == chosen.ToString() }) || len(taints) == 1 && n.isLeaving {
			return ""
		}
	}
	return chosen.ToString()
}

// asksFor reports whether a taint's key is also a label that the Pod selects, or a resource that it requests.
func (r *Report) asksFor(key string) bool {
	_, selected := r.pod.Spec.NodeSelector[key]
	return selected || slices.ContainsFunc(r.asked, func(req request) bool { return string(req.name) == key })
}

// selectsSome reports whether the Pod's own demands rule any node out.
func (r *Report) selectsSome() bool {
	return slices.ContainsFunc(r.rejected, func(m mask) bool { return m&(Selector.bit()|VolumeZone.bit()|markLacksDevice) != 0 })
}

// expectsAbsentPool reports whether the Pod tolerates by name a taint of somebody's choice that no node has.
func (r *Report) expectsAbsentPool() bool {
	return slices.ContainsFunc(r.pod.Spec.Tolerations, func(t corev1.Toleration) bool {
		if purpose, _ := k8s.TaintPurpose(t.Key); t.Key == "" || purpose != "" || strings.Contains(t.Key, "kubernetes.io/") {
			return false
		}
		return !slices.ContainsFunc(r.nodes, func(n *node) bool {
			return slices.ContainsFunc(n.Spec.Taints, func(taint corev1.Taint) bool { return taint.Key == t.Key })
		})
	})
}

// joinsForPod reports whether all that keeps the Pod off a new node is what its agents remove as they start. A taint
// that is only guessed to be such, from the node's age, may stay for ever.
func (r *Report) joinsForPod(n *node) bool {
	rejected := r.rejected[n.index]
	if rejected == 0 || rejected&^(Taint.bit()|NotReady.bit()) != 0 || !k8s.IsNew(n.Node, r.now) || n.isLeaving {
		return false
	}
	return !slices.ContainsFunc(r.untolerated(n), func(t k8s.Taint) bool {
		byKey, _ := k8s.TaintPurpose(t.Key)
		return t.Purpose != k8s.Joining || byKey == ""
	})
}

// isOldReplica goes by the names that a Deployment's ReplicaSets generate: its own, the template's hash, and a dash.
func (r *Report) isOldReplica(p resident) bool {
	deployment := func(pod *outline) (string, bool) {
		return strings.CutSuffix(pod.GenerateName, "-"+pod.Labels[appsv1.DefaultDeploymentUniqueLabelKey]+"-")
	}
	own, ok := deployment(outlineOf(r.pod))
	theirs, _ := deployment(p.outline)
	return ok && own == theirs && p.Namespace == r.pod.Namespace && p.GenerateName != r.pod.GenerateName && p.DeletionTimestamp == nil
}
