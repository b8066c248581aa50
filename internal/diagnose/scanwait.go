package diagnose

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"kubepier-docs/internal/diagnose/redact"
	"kubepier-docs/internal/diagnose/result"
	"kubepier-docs/internal/kube/cluster"
)

// Scan looks for the symptoms of guides, in a namespace or under one object, and for what is unhealthy without one. It
// runs the guides' causes, and none of their checks. The error is that of Validate or of ctx.
func (e *Engine) Scan(ctx context.Context, request ScanRequest) (*Survey, error) {
	request = e.aimAtSubject(request)
	if err := cmp.Or(request.Validate(), e.validateWait(request.Wait)); err != nil {
		return nil, err
	}
	request.Namespace = cmp.Or(request.namespaceOfValues(), request.Namespace, e.Cluster.Namespace())
	if request.AllNamespaces {
		request.Namespace = ""
	}
	f := &scanFollower{engine: e, request: request, redactor: &redact.Redactor{}}
	ending, err := request.Wait.repeat(ctx, func() reading {
		next := f.next(ctx)
		if request.Each != nil && ctx.Err() == nil {
			request.Each(f.last.survey())
		}
		return next
	})
	if err != nil {
		return nil, err
	}
	if ending == TimeUp {
		f.last.leaveUnfinished()
	}
	survey := f.last.survey()
	survey.Ending = ending
	return survey, nil
}

// scanFollower scans again and again.
type scanFollower struct {
	engine   *Engine
	request  ScanRequest
	redactor *redact.Redactor
	last     *scanner

	started                time.Time
	sawTrouble, wasSettled bool

	// Of the object that was named, when it was last seen:
	owner       *result.Ref
	goneIsClear bool // it showed the symptom of a guide that waits for it to leave
}

func (f *scanFollower) next(ctx context.Context) reading {
	s := f.scanOnce(ctx)
	if f.request.Wait.Time > 0 && s.scan.Workload != nil && f.follow(s) {
		s = f.scanOnce(ctx)
	}
	if f.last = s; f.started.IsZero() {
		f.started = s.now
	}
	isComplete := s.scan.Verdict() == result.VerdictClear && len(s.scan.Notes) == 0
	f.sawTrouble = f.sawTrouble || !isComplete
	// What takes the place of a broken object may be starting only to break in the same way, or not be there yet.
	isSettled := isComplete && !s.hasNewcomers(f.started)
	isDone := isComplete && !f.sawTrouble || isSettled && f.wasSettled
	f.wasSettled = isSettled
	return reading{isDone: isDone, problems: s.currentProblems(), at: s.now}
}

func (f *scanFollower) scanOnce(ctx context.Context) *scanner {
	s := f.engine.newClusterView(ctx, f.request.Lang, &cluster.Share{AllNamespaces: f.request.AllNamespaces}, f.redactor).newScanner(f.request)
	s.guides = slices.Concat(f.request.Guides, f.request.Others)
	if kind, name, isNamed := strings.Cut(f.request.Workload, "/"); isNamed {
		s.scanWorkload(kind, name)
	} else {
		s.scanAll()
	}
	s.scan.Unchecked = append(s.scan.Unchecked, f.request.Broken...)
	return s
}

// follow deals with a named object that leaves. That ends the wait if its guide says so; otherwise its owner takes its
// place, and follow reports true.
func (f *scanFollower) follow(s *scanner) bool {
	ref := s.scan.Workload.Ref
	isGone := s.root == nil && s.scan.Unchecked[0].Reason == result.NotFound
	if s.root != nil {
		if chain, _ := s.controllers(s.root); len(chain) > 0 {
			f.owner = &chain[len(chain)-1].Ref
		}
		f.goneIsClear = f.goneIsClear || s.waitsToLeave(ref)
	}
	isReplaced := ref.Kind == pods.Kind && slices.ContainsFunc(s.scan.Notes, func(n result.Note) bool { return n.State == result.Replaced })
	switch {
	case isGone && f.goneIsClear:
		s.scan.Unchecked, s.scan.Workload.Similar = s.scan.Unchecked[1:], nil
	case (isGone || isReplaced) && f.owner != nil:
		f.request.Workload, f.owner, f.goneIsClear = f.owner.String(), nil, false
		return true
	}
	return false
}

func (s *scanner) waitsToLeave(object result.Ref) bool {
	return slices.ContainsFunc(s.request.Guides, func(g Guide) bool {
		return g.Rules.GoneIsClear && (slices.ContainsFunc(s.harmless[object], func(h harmlessFinding) bool { return h.guide.ID == g.ID }) ||
			slices.ContainsFunc(s.findings, func(f *finding) bool { return f.Guide == g.ID && f.Target.Ref == object }))
	})
}

// hasNewcomers reports whether an object that was created since a time is starting, or shows a symptom harmlessly.
// Under a named object any such counts, unless Kubernetes can say when that object is complete.
func (s *scanner) hasNewcomers(since time.Time) bool {
	if s.scan.Workload != nil {
		return !s.newestHarmless.IsZero() && len(s.scan.Health) == 0
	}
	return !s.newestHarmless.Before(since.Truncate(time.Second))
}

// currentProblems leaves out those of older revisions, which the rollout under way may be about to cure, and what others explain.
// An object outside the scope, such as a dead node, counts only through what it does to those in it.
func (s *scanner) currentProblems() (problems []string) {
	for _, found := range s.findings {
		isExplained := slices.ContainsFunc(found.ExplainedBy, func(by result.Link) bool { return !s.traced[by.Ref] })
		if found.Verdict == result.VerdictProblem && !s.traced[found.Target.Ref] && !isExplained && !s.isOutdated(found) {
			problems = append(problems, fmt.Sprintf("%s %#v", found.Guide, *cmp.Or(found.Target.Owner, &found.Target.Ref)))
		}
	}
	for _, entry := range s.scan.Unchecked {
		if entry.Target != nil && (entry.State != "" || entry.Reason == result.NoGuide) && !s.outdatedEntries[*entry.Target] {
			problems = append(problems, fmt.Sprintf("%#v", *entry.Target))
		}
	}
	return problems
}

// isOutdated reports whether a problem is with an object of an older revision, or is laid only to such objects.
func (s *scanner) isOutdated(found *finding) bool {
	isCurrent := func(object result.Ref) bool { return !s.outdated[object] }
	causes := slices.DeleteFunc(slices.Clone(found.Causes), func(c result.Cause) bool { return !alarming(c) })
	return !isCurrent(found.Target.Ref) ||
		len(causes) > 0 && !slices.ContainsFunc(causes, func(c result.Cause) bool { return len(c.Objects) == 0 || slices.ContainsFunc(c.Objects, isCurrent) })
}

// leaveUnfinished keeps a wait that ran out of time from passing for one that saw the rollout through.
func (s *scanner) leaveUnfinished() {
	if s.scan.Verdict() != result.VerdictClear {
		return
	}
	for _, note := range s.scan.Notes {
		s.scan.Unchecked = append(s.scan.Unchecked, result.Unchecked{Target: &note.Target, Failure: result.Failure{Reason: result.Timeout, Detail: note.Detail}})
	}
}
