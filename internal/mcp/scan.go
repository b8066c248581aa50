package mcp

import (
	"cmp"
	"fmt"
	"slices"

	"kubepier-docs/internal/diagnose/result"
)

const (
	maxScanEvidence = 3
	maxAffected     = 5
	maxTotals       = 10
)

// scan writes a scan: in full under one object, else as a list. What could not be checked comes first, to be on the first page.
func (w *writer) scan(scan *result.Scan) {
	isWhole, unchecked, faults := scan.Workload != nil, w.UncheckedLines(scan), scan.Faults()
	scope := w.Scope(scan)
	if isWhole {
		scope = object(scan.Workload.Ref)
	}
	w.begin(w.ScanVerdict(scan), scope, scan.Origin)
	if !isWhole && scan.Namespace != "" && scan.Guide == "" {
		w.say("This is about one namespace. With all_namespaces, a scan covers the others and the nodes.")
	}
	if scan.Guide != "" {
		w.say("Only the symptom of the guide %s was looked for.", scan.Guide)
	}
	if len(faults)+len(scan.Unhealthy()) > 0 && (len(unchecked) > 0 || slices.ContainsFunc(scan.Results, func(r *result.Result) bool { return !r.Complete })) {
		w.say("Not everything could be checked, so there may be more.")
	}
	if !isWhole && len(faults) > 0 {
		w.say("For advice and fixes, call diagnose on an object.")
	}
	if scan.Verdict() == result.VerdictClear && !isWhole && len(scan.Health) == 0 && !slices.ContainsFunc(scan.Looked, func(l result.Looked) bool { return l.Count > 0 }) {
		w.say("There was no object to look at: check the namespace and the selector.")
	}
	w.endHead()

	w.isError = len(faults) == 0 && slices.ContainsFunc(scan.Unchecked, func(u result.Unchecked) bool {
		return u.Reason == result.NotFound || isUnanswered(u.Failure, scan.Origin, scan.Workload) // the first is a namespace
	})
	if len(unchecked) > 0 {
		w.block("## " + w.T("run.unchecked"))
		w.data(unchecked...)
	}
	w.totals(scan.Totals())
	for _, fault := range faults {
		w.fault(fault, isWhole)
	}
	for _, entry := range scan.Unhealthy() {
		w.block("## " + w.T("state."+string(entry.State)))
		w.data(w.UnhealthySubject(entry), w.Failure(entry.Failure))
		w.say("%s", fenced("sh", entry.Command))
	}
	if notes := w.NoteLines(scan); len(notes) > 0 {
		w.block("## " + w.T("scan.notes"))
		w.data(notes...)
	}
	if looked := w.LookedLines(scan); len(looked) > 0 && len(faults) == 0 && !w.isError {
		w.block("## " + w.T("scan.looked"))
		w.data(looked...)
	}
}

func (w *writer) totals(totals []result.Total) {
	if len(totals) == 0 {
		return
	}
	w.block("## " + w.T("scan.totals"))
	for _, total := range totals[:min(len(totals), maxTotals)] {
		w.say("%d × %s", total.Rows, w.TotalTitle(total))
	}
	w.more(len(totals) - maxTotals)
}

// members names the first object of a group, and counts the others.
func (w *writer) members(group result.Group) string {
	first := group[0].Target
	switch {
	case len(group) > 1:
		return fmt.Sprintf("%s, and %d more of %s", object(first.Ref), len(group)-1, first.Owner)
	case first.Owner != nil:
		return fmt.Sprintf("%s, of %s", object(first.Ref), first.Owner)
	default:
		return object(first.Ref)
	}
}

func (w *writer) fault(fault result.Fault, isWhole bool) {
	first := fault.Group[0]
	found := first.CausesThatAre(result.CauseFound)
	w.block()
	if first.Verdict == result.VerdictUnknown {
		w.say("## %s: %s (guide %s)", w.T("verdict.unknown"), first.Title, first.Guide)
		w.data(w.members(fault.Group), w.Explanation(first))
	} else {
		w.say("## %s (guide %s)", first.Title, first.Guide)
		w.data(w.members(fault.Group))
	}
	if first.Verdict == result.VerdictProblem && len(found) == 0 {
		w.say("%s", cmp.Or(w.Explanation(first), w.Verdict(first)))
		w.say("run_guide shows the outputs and the events.")
	}
	if !isWhole {
		for i, c := range found {
			if w.say("%s", w.causeTitle(c, i)); i == 0 {
				w.evidence(c, maxScanEvidence, 0)
			}
		}
	}
	if gaps := w.Gaps(fault.Covering(first)); len(gaps) > 0 {
		w.gaps("### ", gaps)
	}
	if len(fault.Affected) > 0 {
		w.say("%s", w.T("scan.affects"))
		for _, group := range fault.Affected[:min(len(fault.Affected), maxAffected)] {
			w.data(w.members(group) + ": " + group[0].Title)
		}
		w.more(len(fault.Affected) - maxAffected)
	}
	if isWhole {
		w.causes(first, "### ")
	}
}
