package diagnose

import (
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"

	"kubepier-docs/internal/cluster"
	"kubepier-docs/internal/event"
)

var (
	pods = cluster.Resource{GroupVersionResource: core("pods"), Kind: "Pod", Namespaced: true}

	// podMakers create Pods themselves, and have no condition that says when they cannot.
	podMakers = []cluster.Resource{
		{GroupVersionResource: batchv1.SchemeGroupVersion.WithResource("jobs"), Kind: "Job", Namespaced: true},
		{GroupVersionResource: appsv1.SchemeGroupVersion.WithResource("statefulsets"), Kind: "StatefulSet", Namespaced: true},
		{GroupVersionResource: appsv1.SchemeGroupVersion.WithResource("daemonsets"), Kind: "DaemonSet", Namespaced: true},
	}
)

// reportMissingPods keeps an owner from looking healthy because it has nothing to look at.
func (s *scanner) reportMissingPods(target *Target, root cluster.Object) {
	makers := []cluster.Object{root}
	for _, resource := range podMakers {
		if !mayOwn(root, resource.Kind) {
			continue
		}
		owned, failure := s.descendants(root, resource)
		if failure != nil {
			s.leaveWorkload(target, failure)
		}
		makers = append(makers, owned...)
	}
	for _, maker := range makers {
		if failure := s.shortfall(maker); failure != nil {
			s.leaveWorkload(target, failure)
		}
	}
}

// shortfall is nil unless maker has fewer Pods than it wants, and none that it could be waiting for.
func (s *scanner) shortfall(maker cluster.Object) *cluster.Failure {
	wanted := podsWanted(maker)
	if wanted == 0 {
		return nil
	}
	made, failure := s.descendants(maker, pods)
	if failure != nil {
		return nil // the guides about Pods have said so
	}
	inPhase := func(phases ...string) func(cluster.Object) bool {
		return func(pod cluster.Object) bool { return slices.Contains(phases, cluster.Field(pod, "status.phase")) }
	}
	made = slices.DeleteFunc(made, inPhase("Succeeded", "Failed"))
	oneAtATime := cluster.Field(maker, "spec.podManagementPolicy") == string(appsv1.OrderedReadyPodManagement)
	if len(made) >= wanted || oneAtATime && slices.ContainsFunc(made, inPhase("Pending")) {
		return nil
	}
	short := &cluster.Failure{Reason: cluster.NoGuide, Detail: fmt.Sprintf("%s has %d/%d Pods", refOf(maker), len(made), wanted)}
	objects, failure := s.eventsOf(maker)
	all := event.ForReading(objects)
	if failure != nil {
		short.Reason, short.Detail = failure.Reason, failure.Detail+" ("+short.Detail+")"
	} else if i := slices.IndexFunc(all, func(e event.Event) bool { return e.Reason == "FailedCreate" }); i >= 0 {
		short.Detail += "; " + all[i].Reason + ": " + all[i].Message
	}
	return short
}

// podsWanted is how many Pods one of podMakers should have now, and 0 for any other object.
func podsWanted(object cluster.Object) int {
	as := func(typed any) bool {
		return runtime.DefaultUnstructuredConverter.FromUnstructured(object, typed) == nil
	}
	var set appsv1.StatefulSet
	var daemons appsv1.DaemonSet
	var job batchv1.Job
	switch kind := cluster.Meta(object).GetKind(); {
	case !isBuiltIn(object) || deleting(object):
		return 0
	case kind == "StatefulSet" && as(&set):
		return int(ptr.Deref(set.Spec.Replicas, 1))
	case kind == "DaemonSet" && as(&daemons):
		return int(daemons.Status.DesiredNumberScheduled)
	case kind == "Job" && as(&job):
		return podsWantedByJob(&job)
	default:
		return 0
	}
}

func podsWantedByJob(job *batchv1.Job) int {
	// Every condition of a Job says that it is suspended, ending or over.
	if ptr.Deref(job.Spec.Suspend, false) || slices.ContainsFunc(job.Status.Conditions, func(c batchv1.JobCondition) bool { return c.Status == "True" }) {
		return 0
	}
	parallelism := ptr.Deref(job.Spec.Parallelism, 1)
	switch {
	case job.Spec.Completions != nil:
		return int(max(min(parallelism, *job.Spec.Completions-job.Status.Succeeded), 0))
	case job.Status.Succeeded > 0: // in a work queue the first success means that no more are started
		return 0
	default:
		return int(parallelism)
	}
}
