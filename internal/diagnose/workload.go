package diagnose

import (
	"context"
	"slices"

	"kubepier-docs/internal/cluster"
)

// Workload diagnoses one object of any kind, and everything that it owns, with each guide that covers them.
func (e *Engine) Workload(ctx context.Context, request ScanRequest, kind, name string) *Scan {
	s := e.newScanner(ctx, request)
	target, root, failure := s.locate(kind, s.request.Namespace, name)
	s.scan.Workload, s.scan.Namespace = target, target.Namespace
	if failure != nil {
		s.leaveWorkload(target, failure)
		return s.scan
	}

	var covered, rootCovered bool
	for _, g := range s.request.Guides {
		resource, failure := s.resolve(g.TargetKind())
		if failure != nil {
			// A guide for a kind that this cluster lacks cannot be about anything in it.
			if failure.Reason != cluster.Unavailable {
				s.leaveUnchecked([]Guide{g}, failure)
			}
			continue
		}
		var objects []cluster.Object
		rootKind := cluster.Meta(root).GroupVersionKind()
		isRoot := resource.Kind == rootKind.Kind && resource.Group == rootKind.Group
		owns := mayOwn(root, resource.Kind) && (resource.Namespaced || target.Namespace == "")
		if owns {
			if objects, failure = s.descendants(root, resource); failure != nil {
				s.leaveUnchecked([]Guide{g}, failure)
			}
		}
		if isRoot {
			objects, rootCovered = append(objects, root), true
		}
		// That a custom resource could own anything says nothing; only what it does own counts.
		if len(objects) > 0 || owns && isBuiltIn(root) {
			covered = true
			if len(objects) > 0 || failure == nil {
				s.apply([]Guide{g}, resource, len(objects), func(i int) (cluster.Object, *cluster.Failure) { return objects[i], nil })
			}
		}
	}
	if !covered && len(s.scan.Unchecked) == 0 {
		s.leaveWorkload(target, &cluster.Failure{Reason: cluster.NoGuide})
	} else if !rootCovered && len(s.scan.Results) == 0 {
		s.reportMissingPods(target, root)
	}
	return s.scan
}

func (s *scanner) leaveWorkload(target *Target, failure *cluster.Failure) {
	s.scan.Unchecked = append(s.scan.Unchecked, Unchecked{Target: &target.Ref, Failure: *failure})
}

// FollowWorkload returns Workload for a wait. When the object that was named had a problem of its own and then
// leaves, that is the happy end if its guide says so; otherwise its owner takes its place.
func FollowWorkload(kind, name string) func(*Engine, context.Context, ScanRequest) *Scan {
	var own *Result // the last result about the object itself
	return func(e *Engine, ctx context.Context, request ScanRequest) *Scan {
		scan := e.Workload(ctx, request, kind, name)
		if i := slices.IndexFunc(scan.Results, func(r *Result) bool { return r.Target.Ref == scan.Workload.Ref }); i >= 0 {
			own = scan.Results[i]
		}
		switch {
		case own == nil || scan.Workload.Found || scan.Unchecked[0].Reason != cluster.NotFound:
		case slices.ContainsFunc(request.Guides, func(g Guide) bool { return g.ID == own.Guide && g.Rules.GoneIsClear }):
			scan.Unchecked, scan.Workload.Similar = []Unchecked{}, nil
		case own.Target.Owner != nil:
			kind, name, own = own.Target.Owner.Kind, own.Target.Owner.Name, nil
			return e.Workload(ctx, request, kind, name)
		}
		return scan
	}
}
