package fit

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	scheduling "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/klog/v2"

	"kubepier-docs/internal/guide/cause/k8s"
)

// taintConstraint tells the taints that stand for a node's state from those that someone chose.
func taintConstraint(key string) Constraint {
	switch key {
	case corev1.TaintNodeNotReady, corev1.TaintNodeUnreachable:
		return NotReady
	case corev1.TaintNodeUnschedulable:
		return Cordoned
	}
	return Taint
}

// isControlPlaneKey knows the keys of kubeadm, old and new, and of RKE.
func isControlPlaneKey(key string) bool {
	switch key {
	case "node-role.kubernetes.io/control-plane", "node-role.kubernetes.io/master",
		"node-role.kubernetes.io/controlplane", "node-role.kubernetes.io/etcd":
		return true
	}
	return false
}

func (r *Report) repelledBy(taint corev1.Taint) bool {
	// A Pod can hold the Gt and Lt operators only where the cluster has them switched on.
	const comparisons = true
	return taint.Effect != corev1.TaintEffectPreferNoSchedule &&
		!scheduling.TolerationsTolerateTaint(klog.Logger{}, r.pod.Spec.Tolerations, &taint, comparisons)
}

// dedicated tells a node with a taint that the Pod tolerates by name. Many Pods tolerate the control
// plane without being meant for it.
func (r *Report) dedicated(n *node) bool {
	return slices.ContainsFunc(n.Spec.Taints, func(taint corev1.Taint) bool {
		return taintConstraint(taint.Key) == Taint && !isControlPlaneKey(taint.Key) && !r.repelledBy(taint) &&
			slices.ContainsFunc(r.pod.Spec.Tolerations, func(t corev1.Toleration) bool { return t.Key == taint.Key })
	})
}

func (q inquiry) judgeTaints() {
	toleratesAll := slices.ContainsFunc(q.pod.Spec.Tolerations, func(t corev1.Toleration) bool {
		return t.Key == "" && t.Effect == "" && t.Operator == corev1.TolerationOpExists
	})
	if toleratesAll || !q.needNodes(Cordoned, NotReady, Taint) {
		return
	}
	cordon := corev1.Taint{Key: corev1.TaintNodeUnschedulable, Effect: corev1.TaintEffectNoSchedule}
	if q.repelledBy(cordon) {
		q.add(obstacle{
			constraint: Cordoned, filter: filterUnschedulable, reason: "node(s) were unschedulable",
			rejects:  func(n *node) bool { return n.Spec.Unschedulable },
			detail:   fixed("SchedulingDisabled"),
			evidence: func(nodes []*node) []row { return []row{{"nodes": nodeNames(nodes), "taint": cordon.ToString()}} },
		})
	}
	q.addTaints(Cordoned, 0, func(n *node, t corev1.Taint) bool { return !n.Spec.Unschedulable || !t.MatchTaint(&cordon) })
	q.addTaints(NotReady, 0, func(*node, corev1.Taint) bool { return true })
	q.addTaints(Taint, 0, func(_ *node, t corev1.Taint) bool { return !isControlPlaneKey(t.Key) })
	q.addTaints(Taint, markControlPlane, func(_ *node, t corev1.Taint) bool { return isControlPlaneKey(t.Key) })
}

func (r *Report) addTaints(c Constraint, mark mask, included func(*node, corev1.Taint) bool) {
	untolerated := func(n *node) []corev1.Taint {
		return keep(n.Spec.Taints, func(t corev1.Taint) bool { return taintConstraint(t.Key) == c && included(n, t) && r.repelledBy(t) })
	}
	text := func(n *node) string {
		return shortList(untolerated(n), 2*maxNames, func(t corev1.Taint) string { return t.ToString() })
	}
	r.add(obstacle{
		constraint: c, mark: mark, filter: filterTaints, reason: "node(s) had untolerated taint(s)",
		rejects: func(n *node) bool { return len(untolerated(n)) > 0 },
		detail:  text,
		evidence: func(nodes []*node) (rows []row) {
			for _, group := range groupBy(nodes, text) {
				rows = append(rows, row{"nodes": nodeNames(group), "taint": text(group[0])})
				if state := r.taintState(group); c == Taint && state != "" {
					rows[len(rows)-1]["state"] = state
				}
			}
			return rows
		},
	})
}

// untolerated returns the taints that keep the Pod off a node, each with its purpose.
func (r *Report) untolerated(n *node) []k8s.Taint {
	return keep(n.taints, func(t k8s.Taint) bool { return r.repelledBy(t.Taint) })
}

// taintState is the gravest purpose that the taints have on each of the nodes, or "".
func (r *Report) taintState(nodes []*node) Word {
	for _, state := range []struct {
		purpose k8s.Purpose
		word    Word
	}{{k8s.Leaving, NodeLeaving}, {k8s.Fault, NodeFault}, {k8s.Reserved, NodeReserved}, {k8s.Joining, NodeJoining}} {
		lacks := func(n *node) bool {
			return !slices.ContainsFunc(r.untolerated(n), func(t k8s.Taint) bool { return t.Purpose == state.purpose && taintConstraint(t.Key) == Taint })
		}
		if !slices.ContainsFunc(nodes, lacks) {
			return state.word
		}
	}
	return ""
}
