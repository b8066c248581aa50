package cause

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kubepier-docs/internal/guide/cause/k8s"
	"kubepier-docs/internal/guide/cause/k8s/health"
	"kubepier-docs/internal/kube/kinds"
)

// The functions on how a Pod or a workload is doing.

// Health is the health check's word on a Pod or a workload.
type Health struct {
	health.Status
	Reason health.Reason
	Pod    *Pod  // for a Pod
	Pods   []Pod // for a workload
}

// Pod is a Pod that has been judged among its siblings.
type Pod struct {
	health.Status
	Typed    *corev1.Pod
	Object   func() map[string]any
	Revision string
	Outdated bool // its workload has a newer revision
}

// Diagnosis is what the site's other guides say of an object.
type Diagnosis struct {
	IsProblem, IsHarmless bool
	Guide, Cause, Title   string // of the problem
}

// MaxPodsListed keeps the rules quick on a workload with thousands of Pods that are not well.
const MaxPodsListed = 50

const podHealthKeys = "state trouble message outdated endedAt"

var healthShape = fields(podHealthKeys+" reason serving").
	with("pods", listShape(fields(podHealthKeys).with("pod", fromAPI(kinds.For[corev1.Pod]()))))

func healthOf(e *Evaluation, args []any) (any, error) {
	const judgingSteps, podSteps = 100_000, 2_000
	m := &e.meter
	m.step(judgingSteps)
	// The host decodes it too, and it may be the author's work.
	if _, err := m.pod(args[0]); err != nil {
		return nil, err
	}
	if _, err := decode[metav1.PartialObjectMetadata](m, args[0]); err != nil {
		return nil, err
	}
	found, err := e.host.Health(object(args[0]))
	if err != nil {
		return nil, fetchError{err}
	}
	m.step(times(len(found.Pods), podSteps))
	fields := healthFields(found.Status, found.Pod)
	var serving []string
	for _, pod := range found.Pods {
		if pod.Outdated && pod.State == health.Healthy && pod.Typed.Status.Phase == corev1.PodRunning {
			serving = append(serving, pod.Revision)
		}
	}
	fields["reason"], fields["serving"] = string(found.Reason), m.texts(serving)
	fields["pods"] = listOf(m, unwell(found.Pods), func(pod Pod) any {
		fields := healthFields(pod.Status, &pod)
		fields["pod"] = pod.Object()
		m.hold(m.measure(fields["pod"], 0, 0))
		return m.record(fields)
	})
	return m.record(fields), nil
}

func healthFields(status health.Status, pod *Pod) map[string]any {
	fields := map[string]any{"state": string(status.State), "trouble": status.IsTrouble(), "message": status.Message, "outdated": false}
	if pod != nil {
		fields["outdated"], fields["endedAt"] = pod.Outdated, health.EndOf(pod.Typed).UTC()
	}
	return fields
}

// unwell lists the Pods that are not healthy: those in trouble, then those under way, then past failures. In each group the
// current revision leads, and then the Pod that failed last, or that has been waiting longest.
func unwell(pods []Pod) []Pod {
	group := func(pod Pod) int {
		return slices.Index([]bool{pod.IsTrouble() && !pod.Outdated, pod.IsTrouble(), pod.State == health.UnderWay && !pod.Outdated, pod.State == health.UnderWay, true}, true)
	}
	age := func(pod Pod) int64 {
		if pod.Typed.Status.Phase == corev1.PodFailed {
			return -pod.Typed.CreationTimestamp.Unix()
		}
		return pod.Typed.CreationTimestamp.Unix()
	}
	pods = slices.DeleteFunc(slices.Clone(pods), func(pod Pod) bool { return pod.State == health.Healthy })
	slices.SortStableFunc(pods, func(a, b Pod) int { return cmp.Or(group(a)-group(b), cmp.Compare(age(a), age(b))) })
	return pods[:min(len(pods), MaxPodsListed)]
}

func diagnosis(e *Evaluation, args []any) (any, error) {
	const steps = 100_000 // the other guides have limits of their own; this bounds how often they are asked
	e.meter.step(steps)
	if _, err := decode[metav1.PartialObjectMetadata](&e.meter, args[0]); err != nil {
		return nil, err
	}
	said := e.host.Diagnose(object(args[0]))
	return e.meter.record(map[string]any{
		"problem": said.IsProblem, "harmless": said.IsHarmless, "guide": said.Guide, "cause": said.Cause, "title": said.Title,
	}), nil
}

func templateChanges(e *Evaluation, args []any) (any, error) {
	m, templates := &e.meter, make([]map[string]any, len(args))
	for i, revision := range args {
		if patch := object(revision)["data"]; patch != nil { // a ControllerRevision
			revision = patch
		}
		templates[i] = object(podIn(revision))
		size := m.measure(templates[i], 0, 0)
		m.step(times(size, 4))
		m.need(times(size, k8s.MaxChangePath)) // each of its values may be given with a path
	}
	return m.texts(k8s.TemplateChanges(templates[0], templates[1])), nil
}
