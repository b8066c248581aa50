package diagnose

import (
	"context"
	"slices"
	"time"

	"kubepier-docs/internal/cluster"
	"kubepier-docs/internal/event"
)

// Workload diagnoses one object of any kind, and everything that it owns, with each guide that covers them.
func (e *Engine) Workload(ctx context.Context, request ScanRequest, kind, name string) *Scan {
	s := e.newScanner(ctx, request)
	target, root, failure := s.locate(kind, s.request.Namespace, name)
	s.scan.Workload, s.scan.Namespace = target, target.Namespace
	if failure != nil {
		s.scan.Unchecked = append(s.scan.Unchecked, Unchecked{Target: &target.Ref, Failure: *failure})
		return s.scan
	}

	var covered, rootCovered bool
	var children []cluster.Object
	for _, g := range s.request.Guides {
		resource, failure := s.resolve(g.TargetKind())
		if failure != nil {
			// A guide for a kind that this cluster lacks cannot be about anything in it.
			if failure.Reason != cluster.Unavailable {
				s.leaveUnchecked(g, failure)
			}
			continue
		}
		var objects []cluster.Object
		rootKind := cluster.Meta(root).GroupVersionKind()
		isRoot := resource.Kind == rootKind.Kind && resource.Group == rootKind.Group
		owns := mayOwn(root, resource.Kind) && (resource.Namespaced || target.Namespace == "")
		if owns {
			if objects, failure = s.descendants(root, resource); failure != nil {
				s.leaveUnchecked(g, failure)
			}
			children = append(children, objects...)
		}
		if isRoot {
			objects, rootCovered = append(objects, root), true
		}
		// That a custom resource could own anything says nothing; only what it does own counts.
		if len(objects) > 0 || owns && isBuiltIn(root) {
			covered = true
			if len(objects) > 0 || failure == nil {
				s.apply(g, resource, objects)
			}
		}
	}
	if !covered && len(s.scan.Unchecked) == 0 {
		s.leaveUncovered(target, "")
	} else if !rootCovered && len(s.scan.Results) == 0 {
		s.reportFailedCreation(target, root, children)
	}
	return s.scan
}

func (s *scanner) leaveUncovered(target *Target, detail string) {
	s.scan.Unchecked = append(s.scan.Unchecked, Unchecked{Target: &target.Ref, Failure: cluster.Failure{Reason: cluster.NoGuide, Detail: detail}})
}

// reportFailedCreation keeps an owner from looking healthy because it has nothing to look at. A StatefulSet, a
// DaemonSet or a Job whose Pods are refused shows that only in its events.
func (s *scanner) reportFailedCreation(target *Target, root cluster.Object, children []cluster.Object) {
	var newestChild time.Time
	for _, child := range children {
		if created := cluster.Meta(child).GetCreationTimestamp().Time; created.After(newestChild) {
			newestChild = created
		}
	}
	// These are only hints: the verdict on what exists stands without them.
	objects, _ := s.eventsOf(root)
	for _, name := range []string{"jobs.batch", "statefulsets.apps", "daemonsets.apps"} {
		if resource, failure := s.resolve(name); failure == nil && mayOwn(root, resource.Kind) {
			makers, _ := s.descendants(root, resource)
			for _, maker := range makers {
				more, _ := s.eventsOf(maker)
				objects = append(objects, more...)
			}
		}
	}
	all := event.ForReading(objects)
	if i := slices.IndexFunc(all, func(e event.Event) bool { return e.Reason == "FailedCreate" && e.LastSeen.After(newestChild) }); i >= 0 {
		s.leaveUncovered(target, all[i].Reason+": "+all[i].Message)
	}
}
