package report

import (
	"cmp"
	"slices"

	"kubepier-docs/internal/diagnose/result"
	"kubepier-docs/internal/guide/script"
	"kubepier-docs/internal/kube/cluster"
)

// short is the answer alone: every cause with its evidence, and then what to do about the leading one.
func (r Report) short(m *terminal, res *result.Result) {
	if res.Builtin != nil {
		r.builtin(m, res)
	}
	judged := res.Judged()
	found := judged.CausesThatAre(result.CauseFound)
	for i, c := range found {
		r.causeHeading(m, 2, c, i)
		r.evidence(m, c)
		r.explainers(m, c)
	}
	if len(found) > 1 {
		m.heading(2, plain, r.T("terminal.first", "title", found[0].Title))
	}
	if len(found) > 0 {
		r.remedy(m, found[0], judged.Checks)
		r.sections(m, judged, found)
	}
	r.ownFixes(m, res)
	if len(found) == 0 && res.Verdict == result.VerdictProblem {
		m.gap()
		m.paragraph(quiet, r.T("terminal.whole-guide"))
		r.show(m, res, res.Guide)
	}
	r.gaps(m, res, 2)

	// Where no cause gives the answer, the reader has to find it.
	isUnexplained := res.Verdict == result.VerdictProblem && len(found) == 0
	if isUnexplained || len(judged.Causes) == 0 {
		r.events(m, res)
	}
	if isUnexplained || len(res.Causes) == 0 {
		r.checks(m, res, nil)
	} else {
		r.checkLines(m, res)
	}
}

// sections says where the rest of each cause's advice is.
func (r Report) sections(m *terminal, res *result.Result, found []result.Cause) {
	m.gap()
	if len(found) > 1 {
		m.paragraph(doubtful, r.T("terminal.other-causes"))
	}
	if res.IsReplaced {
		return
	}
	m.paragraph(quiet, r.T("terminal.section", "count", len(found)))
	for _, c := range found {
		r.show(m, res, res.Guide+"#"+c.ID)
	}
}

func (r Report) show(m *terminal, res *result.Result, what string) {
	words := slices.Concat(r.Show, r.valuesFor(res))
	if res.Snapshot && res.Context != "" && res.Context != cluster.InCluster { // the reader's current context is some other cluster's
		words = append(words, "--context", res.Context)
	}
	words = append(words, what)
	if res.Target != nil {
		words = append(words, cmp.Or(res.Target.Value, res.Target.Name))
	}
	if res.Target != nil && res.Target.Namespace != "" {
		words = append(words, "-n", res.Target.Namespace)
	}
	m.command("sh", script.Join(words))
}
