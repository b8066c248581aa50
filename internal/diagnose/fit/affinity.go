package fit

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
)

// A term is a required pod affinity or anti-affinity term, compiled.
type term struct {
	selector          labels.Selector
	namespaces        []string
	namespaceSelector labels.Selector // nil when the term has none
	topology          string
	text              string
}

// compileSelector makes a selector that does not parse, which the API server refuses, select nothing.
func compileSelector(s *metav1.LabelSelector) labels.Selector {
	selector, err := metav1.LabelSelectorAsSelector(s)
	if err != nil {
		return labels.Nothing()
	}
	return selector
}

func describeSelector(s labels.Selector) string {
	if _, selectable := s.Requirements(); !selectable {
		return "<none>"
	}
	if s.Empty() {
		return "{}"
	}
	return s.String()
}

func compileTerm(namespace string, source corev1.PodAffinityTerm) term {
	t := term{selector: compileSelector(source.LabelSelector), namespaces: source.Namespaces, topology: source.TopologyKey}
	t.text = describeSelector(t.selector)
	if len(t.namespaces) > 0 {
		t.text += "; namespaces: " + strings.Join(t.namespaces, ",")
	}
	if source.NamespaceSelector != nil {
		t.namespaceSelector = compileSelector(source.NamespaceSelector)
		t.text += "; namespaceSelector: " + describeSelector(t.namespaceSelector)
	} else if len(t.namespaces) == 0 {
		t.namespaces = []string{namespace}
	}
	return t
}

// scope returns the term's test of a namespace. It reads the namespaces only if their labels matter.
func (q inquiry) scope(t term, dependent Constraint) (func(string) bool, bool) {
	listed := func(name string) bool { return slices.Contains(t.namespaces, name) }
	if t.namespaceSelector == nil {
		return listed, true
	}
	if t.namespaceSelector.Empty() {
		return func(string) bool { return true }, true
	}
	namespaces, ok := need(q, q.readNamespaces, dependent)
	return func(name string) bool {
		return listed(name) || namespaces[name] != nil && t.namespaceSelector.Matches(labels.Set(namespaces[name].Labels))
	}, ok
}

// domains holds Pods by their node's value of one topology key.
type domains struct {
	key  string
	pods map[string][]resident
}

func domainsOf(pods []resident, key string) domains {
	d := domains{key, make(map[string][]resident, len(pods))}
	for _, p := range pods {
		if value, ok := p.node.Labels[key]; ok {
			d.pods[value] = append(d.pods[value], p)
		}
	}
	return d
}

func (d domains) occupied(n *node) bool {
	value, ok := n.Labels[d.key]
	return ok && len(d.pods[value]) > 0
}

// around returns the Pods that share a domain with any of the nodes.
func (d domains) around(nodes []*node) []resident {
	var pods []resident
	for _, group := range groupBy(nodes, func(n *node) string { return n.Labels[d.key] }) {
		pods = append(pods, d.pods[group[0].Labels[d.key]]...)
	}
	return pods
}

func (q inquiry) judgeAffinity() {
	a := q.pod.Spec.Affinity
	if a == nil || a.PodAffinity == nil || len(a.PodAffinity.RequiredDuringSchedulingIgnoredDuringExecution) == 0 {
		return
	}
	pods, ok := need(q, q.readPods, PodAffinity)
	if !ok {
		return
	}
	// A Pod counts only if it matches every term at once.
	var terms []term
	var partners []resident
	ownPartner := true
	for i, source := range a.PodAffinity.RequiredDuringSchedulingIgnoredDuringExecution {
		t := compileTerm(q.pod.Namespace, source)
		inScope, ok := q.scope(t, PodAffinity)
		if !ok {
			return
		}
		matches := func(p resident) bool { return inScope(p.Namespace) && t.selector.Matches(labels.Set(p.Labels)) }
		if i == 0 {
			partners = pods.selected(t.selector, inScope)
		} else {
			partners = keep(partners, matches)
		}
		ownPartner = ownPartner && matches(resident{outline: outlineOf(q.pod)})
		terms = append(terms, t)
	}
	// The first of a group of Pods that attract each other may go anywhere.
	first := ownPartner && !slices.ContainsFunc(terms, func(t term) bool { return len(domainsOf(partners, t.topology).pods) > 0 })
	for _, t := range terms {
		q.addAffinity(t, partners, first)
	}
}

func (r *Report) addAffinity(t term, partners []resident, first bool) {
	d := domainsOf(partners, t.topology)
	labelled := func(n *node) bool { _, ok := n.Labels[t.topology]; return ok }
	r.add(obstacle{
		constraint: PodAffinity, filter: filterPodAffinity, reason: "node(s) didn't match pod affinity rules",
		rejects: func(n *node) bool { return !labelled(n) || !first && !d.occupied(n) },
		detail:  fixed(t.text),
		evidence: func(nodes []*node) (rows []row) {
			for _, group := range groupBy(nodes, labelled) {
				facts := row{"term": t.text, "topology": t.topology, "nodes": nodeNames(group), "state": NoMatchingPod}
				if len(partners) > 0 {
					facts["pods"], facts["state"] = podNames(partners), Elsewhere
				}
				if !labelled(group[0]) {
					facts["state"] = NoLabel
				}
				rows = append(rows, facts)
			}
			return rows
		},
	})
}

func antiAffinityTerms(pod *corev1.Pod) []corev1.PodAffinityTerm {
	if a := pod.Spec.Affinity; a != nil && a.PodAntiAffinity != nil {
		return a.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution
	}
	return nil
}

// A repeller is an anti-affinity term with the residents that hold it: replicas share one.
type repeller struct {
	term
	holders domains
}

func indexRepellers(residents []resident) []*repeller {
	type held struct {
		term
		holder resident
	}
	var all []held
	for _, p := range residents {
		for _, source := range p.repels {
			all = append(all, held{compileTerm(p.Namespace, source), p})
		}
	}
	var repellers []*repeller
	for _, group := range groupBy(all, func(h held) [3]string { return [3]string{h.holder.Namespace, h.topology, h.text} }) {
		holders := make([]resident, len(group))
		for i, h := range group {
			holders[i] = h.holder
		}
		repellers = append(repellers, &repeller{group[0].term, domainsOf(holders, group[0].topology)})
	}
	return repellers
}

func (q inquiry) judgeAntiAffinity() {
	pods, ok := need(q, q.readPods, PodAntiAffinity)
	if !ok {
		return
	}
	var own []repeller
	for _, source := range antiAffinityTerms(q.pod) {
		t := compileTerm(q.pod.Namespace, source)
		if inScope, ok := q.scope(t, PodAntiAffinity); ok {
			met := domainsOf(pods.selected(t.selector, inScope), t.topology)
			own = append(own, repeller{t, met})
			q.addAntiAffinity(t, OwnRule, "node(s) didn't match pod anti-affinity rules", met, met.occupied)
		}
	}
	for _, theirs := range pods.repellers {
		if theirs.namespaceSelector == nil && !slices.Contains(theirs.namespaces, q.pod.Namespace) || !theirs.selector.Matches(labels.Set(q.pod.Labels)) {
			continue
		}
		if inScope, ok := q.scope(theirs.term, PodAntiAffinity); !ok || !inScope(q.pod.Namespace) {
			continue
		}
		// Replicas hold the very term that the Pod has: once is enough in the evidence.
		rejects := theirs.holders.occupied
		if at := slices.IndexFunc(own, func(o repeller) bool { return o.text == theirs.text && o.topology == theirs.topology }); at >= 0 {
			rejects = func(n *node) bool { return theirs.holders.occupied(n) && !own[at].holders.occupied(n) }
		}
		q.addAntiAffinity(theirs.term, TheirRule, "node(s) didn't satisfy existing pods anti-affinity rules", theirs.holders, rejects)
	}
}

func (r *Report) addAntiAffinity(t term, whose Word, reason string, met domains, rejects func(*node) bool) {
	r.add(obstacle{
		constraint: PodAntiAffinity, filter: filterPodAffinity, reason: reason,
		rejects: rejects, holders: met.around,
		detail: fixed(t.text),
		evidence: func(nodes []*node) []row {
			return []row{{"term": t.text, "topology": t.topology, "nodes": nodeNames(nodes), "pods": podNames(met.around(nodes)), "state": whose}}
		},
	})
}
