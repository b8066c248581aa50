package report

import (
	"fmt"
	"maps"
	"slices"

	"kubepier-docs/internal/cluster"
	"kubepier-docs/internal/diagnose"
)

// Scope says what a scan was about.
func (w Words) Scope(s *diagnose.Scan) string {
	scope := w.T("scan.all-namespaces")
	if s.Workload != nil {
		scope = w.Object(s.Workload.Ref)
	} else if s.Namespace != "" {
		scope = w.T("scan.namespace", "namespace", s.Namespace)
	}
	if s.Selector != "" {
		scope += ", -l " + s.Selector
	}
	return scope
}

// ScanVerdict is a scan's headline.
func (w Words) ScanVerdict(s *diagnose.Scan) string {
	if s.Verdict() != diagnose.VerdictProblem {
		return w.T("verdict." + string(s.Verdict()))
	}
	problems := 0
	for _, group := range s.Groups() {
		if group[0].Verdict == diagnose.VerdictProblem {
			problems++
		}
	}
	return w.T("scan.problems", "count", problems)
}

// ScanChange is a scan in one line.
func (w Words) ScanChange(s *diagnose.Scan) string {
	line := w.ScanVerdict(s)
	for _, group := range s.Groups() {
		line += " · " + w.Subject(group) + ": " + w.Summary(group[0])
	}
	return line
}

// Progress says how far a scan is. latest is nil before it has heard from the cluster.
func (w Words) Progress(latest *diagnose.Progress) string {
	switch {
	case latest == nil:
		return w.T("run.connecting")
	case latest.Total == 0:
		return w.T("scan.listing", "resource", latest.Resource)
	default:
		return w.T("scan.progress", "resource", latest.Resource, "done", latest.Done, "total", latest.Total)
	}
}

// Subject names what a row of a scan is about: one object, or the replicas of an owner.
func (w Words) Subject(group diagnose.Group) string {
	first := group[0].Target
	if len(group) == 1 {
		return w.Object(first.Ref)
	}
	return fmt.Sprintf("%s: %d × %s", w.Object(*first.Owner), len(group), first.Kind)
}

// unchecked says what a scan could not cover, and why.
func (w Words) unchecked(s *diagnose.Scan, u diagnose.Unchecked) string {
	switch {
	case u.Target != nil && u.Reason == cluster.NotFound:
		return w.missing(s.Workload)
	case len(u.Similar) > 0:
		return w.missing(&diagnose.Target{Ref: diagnose.Ref{Namespace: s.Namespace}, MissingNamespace: true, Similar: u.Similar})
	case u.Target != nil:
		return w.Object(*u.Target) + ": " + w.Failure(u.Failure)
	case u.Title != "":
		return u.Title + ": " + w.Failure(u.Failure)
	default:
		return w.Failure(u.Failure)
	}
}

// Looked says what one guide of a scan was applied to.
func (w Words) Looked(l diagnose.Looked) string {
	text := fmt.Sprintf("%s: %d × %s", l.Title, l.Count, l.Kind)
	if l.Harmless > 0 {
		text += " (" + w.T("scan.harmless", "count", l.Harmless) + ")"
	}
	return text
}

// UncheckedLines says what a scan could not cover. Guides that failed in the same way share a line.
func (w Words) UncheckedLines(scan *diagnose.Scan) []string {
	merged := map[string]diagnose.Unchecked{}
	for _, u := range scan.Unchecked {
		key := w.Failure(u.Failure)
		if earlier, ok := merged[key]; ok && u.Target == nil {
			u.Title = earlier.Title + ", " + u.Title
		}
		merged[key] = u
	}
	var lines []string
	for _, key := range slices.Sorted(maps.Keys(merged)) {
		lines = append(lines, w.unchecked(scan, merged[key]))
	}
	return lines
}
