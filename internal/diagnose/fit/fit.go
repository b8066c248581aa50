// Package fit works out why a Pod has no node.
//
// The scheduler reports only the first failure of each node. This package applies the default
// scheduler's rules to every node and keeps every rejection, then ranks the constraints by the nodes
// that the Pod was meant for. What it cannot read or does not model, it takes from the scheduler's
// own message. It has no client: a Cluster hands it the objects.
package fit

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"

	"kubepier-docs/internal/guide/cause/k8s"
)

// A Constraint is one kind of reason for a node to reject a Pod.
type Constraint string

// The constraints. ResourceClaim and Unrecognized come from the scheduler's message alone.
const (
	Resources       Constraint = "resources"
	PodCount        Constraint = "pod-count"
	Taint           Constraint = "taint"
	Selector        Constraint = "selector"
	PodAffinity     Constraint = "pod-affinity"
	PodAntiAffinity Constraint = "pod-anti-affinity"
	Spread          Constraint = "spread"
	HostPort        Constraint = "host-port"
	Cordoned        Constraint = "cordoned"
	NotReady        Constraint = "not-ready"
	NoNodes         Constraint = "no-nodes"
	ClaimMissing    Constraint = "claim-missing"
	ClaimUnbound    Constraint = "claim-unbound"
	VolumeZone      Constraint = "volume-zone"
	ClaimInUse      Constraint = "claim-in-use"
	VolumeLimit     Constraint = "volume-limit"
	ResourceClaim   Constraint = "resource-claim"
	Unrecognized    Constraint = "unrecognized"
)

// constraints is in the order in which the scheduler meets them.
var constraints = [...]Constraint{
	NoNodes, ClaimMissing, Cordoned, NotReady, Taint, Selector, HostPort, PodCount, Resources, ClaimInUse,
	VolumeLimit, ClaimUnbound, VolumeZone, Spread, PodAffinity, PodAntiAffinity, ResourceClaim, Unrecognized,
}

// Constraints lists every constraint, in the order in which the scheduler meets them.
func Constraints() []Constraint { return slices.Clone(constraints[:]) }

func (c Constraint) position() int { return slices.Index(constraints[:], c) }

// A Finding says whether one constraint keeps the Pod from a node.
type Finding struct {
	Blocks bool
	// Rank orders the findings that block: the highest leads. It is 0 for the others.
	Rank int
	// Evidence holds records whose values are a string, an int or a Word.
	Evidence []map[string]any
}

// A Report is the fit of one Pod. It is safe for concurrent use.
type Report struct {
	pod       *corev1.Pod
	now       time.Time
	message   Message
	asked     []request
	obstacles []obstacle
	unread    map[Constraint]error // what could not be judged, and why
	hints     map[Constraint]row   // facts that go beside the scheduler's words

	nodesRead    bool
	nodes        []*node
	loads        []load // by node index; nil when Pods were not read
	rejected     []mask // by node index
	intended     []*node
	onTrust      mask // constraints that only the message vouches for
	unjudged     mask // constraints whose own reads failed
	findings     map[Constraint]Finding
	blamed       map[Constraint][]*node // the nodes that each finding is about
	firstDeadEnd Constraint             // the first demand of the Pod that left it no node, or ""
	remedies     func() Remedies
}

// Explain judges the Pod against every node. For a Pod that already has a node it judges only the
// claims, since a Pod created with nodeName never meets the scheduler that would bind them. So too
// for a Pod of another scheduler, until that refuses it: it may have rules of its own, or make a node for the Pod.
func (f *Fitter) Explain(pod *corev1.Pod) *Report { return f.forLike(pod)() }

func (f *Fitter) explain(pod *corev1.Pod) *Report {
	r := &Report{
		pod: pod, now: f.asOf, unread: map[Constraint]error{}, hints: map[Constraint]row{},
		findings: map[Constraint]Finding{}, blamed: map[Constraint][]*node{},
	}
	r.remedies = sync.OnceValue(r.findRemedies)
	q := inquiry{f, r}
	switch {
	case awaitsNode(pod):
		r.message = messageOf(pod)
		q.judgeNodes()
		q.judgeTaints()
		q.judgeSelector()
		q.judgePorts()
		q.judgeResources()
		q.judgeVolumes()
		q.judgeSpread()
		q.judgeAffinity()
		q.judgeAntiAffinity()
	case pod.Status.Phase == corev1.PodPending || pod.Status.Phase == "":
		q.judgeClaims()
	}
	slices.SortStableFunc(r.obstacles, func(a, b obstacle) int { return cmp.Compare(a.filter, b.filter) })
	r.applyObstacles()
	r.rank()
	return r
}

func awaitsNode(pod *corev1.Pod) bool {
	byDefault := cmp.Or(pod.Spec.SchedulerName, corev1.DefaultSchedulerName) == corev1.DefaultSchedulerName
	return pod.Spec.NodeName == "" && (byDefault || k8s.IsUnschedulable(pod))
}

// Finding returns what is known of c. The error wraps the failed read when c can be neither
// confirmed nor ruled out.
func (r *Report) Finding(c Constraint) (Finding, error) {
	if c.position() < 0 {
		return Finding{}, fmt.Errorf("unknown constraint %q: write one of %v", c, constraints)
	}
	if found, ok := r.findings[c]; ok {
		return found, nil
	}
	return Finding{}, r.unread[c]
}

// Message returns the message of the Pod's PodScheduled condition, taken apart. It has no reasons
// unless the scheduler has refused the Pod.
func (r *Report) Message() Message { return r.message }

// FirstFailures returns, by node name, the reasons that the 1.37 scheduler would give: those of the
// first filter that fails. A node that fits has none. A failure before filtering, such as a missing
// claim, is given by the name of its constraint.
func (r *Report) FirstFailures() map[string][]string {
	failures := make(map[string][]string, len(r.nodes))
	for _, n := range r.nodes {
		var reasons []string
		for _, o := range r.firstObstacles(n) {
			reasons = append(reasons, cmp.Or(o.reason, string(o.constraint)))
		}
		failures[n.Name] = reasons
	}
	return failures
}
