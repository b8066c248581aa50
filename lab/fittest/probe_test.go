package fittest

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const probeLabel = "probe"

// probe returns a Pod to schedule. Early filters hide later ones, so each kind of constraint is left out more often than not.
func (c *cluster) probe() *corev1.Pod {
	pod := c.pod(20)
	pod.Labels[probeLabel] = "true"
	for range pick(c, 0, 0, 1, 2, 3) {
		pod.Spec.Tolerations = append(pod.Spec.Tolerations, c.toleration())
	}
	if c.chance(15) {
		pod.Spec.NodeSelector = pick(c, map[string]string{"disk": "ssd"}, map[string]string{zone: pick(c, zones...)}, map[string]string{host: c.nodeName()})
	}
	affinity := &corev1.Affinity{}
	if c.chance(22) {
		affinity.NodeAffinity = &corev1.NodeAffinity{RequiredDuringSchedulingIgnoredDuringExecution: c.nodeSelector()}
	}
	if c.chance(22) {
		affinity.PodAffinity = &corev1.PodAffinity{RequiredDuringSchedulingIgnoredDuringExecution: c.podTerms()}
	}
	if c.chance(28) {
		affinity.PodAntiAffinity = &corev1.PodAntiAffinity{RequiredDuringSchedulingIgnoredDuringExecution: c.podTerms()}
	}
	pod.Spec.Affinity = affinity
	for _, key := range []string{zone, host} {
		if c.chance(25) {
			pod.Spec.TopologySpreadConstraints = append(pod.Spec.TopologySpreadConstraints, c.spread(key))
		}
	}
	if len(c.claims) > 0 && pod.Namespace == home {
		c.addVolumes(pod)
	}
	return pod
}

// lateProbe returns a sibling of a resident that asks for nothing but its spread, which few other probes get as far as.
func (c *cluster) lateProbe() *corev1.Pod {
	pod, sibling := c.probe(), pick(c, c.residents...)
	pod.Namespace, pod.Labels["app"] = sibling.Namespace, sibling.Labels["app"]
	pod.Spec = corev1.PodSpec{
		Containers: []corev1.Container{{Name: "app", Image: "app"}}, Tolerations: pod.Spec.Tolerations,
		NodeSelector: pod.Spec.NodeSelector, Affinity: pod.Spec.Affinity,
	}
	for _, key := range pick(c, []string{host}, []string{zone}, []string{zone, host}) {
		s := c.spread(key)
		if c.chance(70) {
			s.LabelSelector = &metav1.LabelSelector{MatchLabels: map[string]string{"app": pod.Labels["app"]}}
		}
		pod.Spec.TopologySpreadConstraints = append(pod.Spec.TopologySpreadConstraints, s)
	}
	return pod
}

func withImpossibleClaim(pod *corev1.Pod) *corev1.Pod {
	pod = pod.DeepCopy()
	pod.Spec.ResourceClaims = []corev1.PodResourceClaim{{Name: "device", ResourceClaimName: new("impossible")}}
	return pod
}

func (c *cluster) toleration() corev1.Toleration {
	t := corev1.Toleration{
		Key:      pick(c, slices.Concat(taintKeys, taintKeys, []string{corev1.TaintNodeUnschedulable, ""})...),
		Effect:   pick(c, "", "", corev1.TaintEffectNoSchedule, corev1.TaintEffectNoExecute),
		Operator: corev1.TolerationOpExists,
	}
	if t.Key != "" && c.chance(40) {
		t.Operator, t.Value = corev1.TolerationOpEqual, pick(c, "", "x", "y")
	}
	return t
}

func (c *cluster) nodeSelector() *corev1.NodeSelector {
	type requirement = corev1.NodeSelectorRequirement
	selector := &corev1.NodeSelector{}
	for range pick(c, 1, 1, 2) {
		var term corev1.NodeSelectorTerm
		if c.chance(30) {
			operator := pick(c, corev1.NodeSelectorOpIn, corev1.NodeSelectorOpIn, corev1.NodeSelectorOpNotIn)
			term.MatchFields = []requirement{{Key: metav1.ObjectNameField, Operator: operator, Values: []string{c.nodeName()}}}
		}
		for range pick(c, 1, 1, 2) - len(term.MatchFields) {
			term.MatchExpressions = append(term.MatchExpressions, pick(c,
				requirement{Key: zone, Operator: pick(c, corev1.NodeSelectorOpIn, corev1.NodeSelectorOpNotIn), Values: zones[:1+c.IntN(2)]},
				requirement{Key: "disk", Operator: pick(c, corev1.NodeSelectorOpExists, corev1.NodeSelectorOpDoesNotExist)},
				requirement{Key: "cores", Operator: pick(c, corev1.NodeSelectorOpGt, corev1.NodeSelectorOpLt), Values: []string{pick(c, "4", "8")}},
			))
		}
		selector.NodeSelectorTerms = append(selector.NodeSelectorTerms, term)
	}
	return selector
}

func (c *cluster) podSelector() *metav1.LabelSelector {
	switch {
	case c.chance(5):
		return nil
	case c.chance(8):
		return &metav1.LabelSelector{}
	case c.chance(30):
		return &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{{
			Key: "app", Operator: pick(c, metav1.LabelSelectorOpIn, metav1.LabelSelectorOpNotIn), Values: apps[:1+c.IntN(2)],
		}}}
	}
	return &metav1.LabelSelector{MatchLabels: map[string]string{"app": pick(c, apps...)}}
}

func (c *cluster) podTerms() (terms []corev1.PodAffinityTerm) {
	for range pick(c, 1, 1, 1, 2) {
		term := corev1.PodAffinityTerm{LabelSelector: c.podSelector(), TopologyKey: pick(c, host, host, zone, "disk")}
		if c.chance(20) {
			term.Namespaces = []string{pick(c, namespaces...)}
		}
		if c.chance(25) {
			term.NamespaceSelector = pick(c, &metav1.LabelSelector{}, &metav1.LabelSelector{MatchLabels: map[string]string{"team": pick(c, namespaces...)}})
		}
		if term.LabelSelector != nil && c.chance(15) {
			*pick(c, &term.MatchLabelKeys, &term.MismatchLabelKeys) = []string{"hash"}
		}
		terms = append(terms, term)
	}
	return terms
}

func (c *cluster) spread(key string) corev1.TopologySpreadConstraint {
	policy := func() *corev1.NodeInclusionPolicy {
		return pick(c, nil, new(corev1.NodeInclusionPolicyHonor), new(corev1.NodeInclusionPolicyIgnore))
	}
	s := corev1.TopologySpreadConstraint{
		TopologyKey: key, MaxSkew: pick[int32](c, 1, 1, 1, 2), LabelSelector: c.podSelector(), WhenUnsatisfiable: corev1.DoNotSchedule,
		NodeAffinityPolicy: policy(), NodeTaintsPolicy: policy(),
	}
	switch {
	case c.chance(10):
		s.WhenUnsatisfiable = corev1.ScheduleAnyway
	case c.chance(30):
		s.MinDomains = new(pick[int32](c, 2, 3, 5))
	}
	if s.LabelSelector != nil && c.chance(20) {
		s.MatchLabelKeys = []string{"hash"}
	}
	return s
}
