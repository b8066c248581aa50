package report

import (
	"cmp"
	"slices"
	"strings"

	"kubepier-docs/internal/diagnose/result"
	"kubepier-docs/internal/guide/script"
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
		r.shortAdvice(m, found[0])
		r.sections(m, judged, found)
	}
	r.ownFixes(m, judged)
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

// shortAdvice puts a fix under the sentence that introduces it, as long as that keeps the destructive ones last.
func (r Report) shortAdvice(m *terminal, c result.Cause) {
	c.Advice = cmp.Or(c.ShortAdvice, c.Advice)
	fixes := c.Fixes
	for i, passage := range c.Passages() {
		if passage.Text != "" || i == 0 {
			m.gap()
		}
		if len(fixes) > 0 && strings.HasSuffix(passage.Text, " ["+fixes[0].ID+"]") {
			m.paragraph(plain, strings.TrimSuffix(passage.Text, " ["+fixes[0].ID+"]"))
			r.fix(m, fixes[0])
			fixes = fixes[1:]
			continue
		}
		m.paragraph(plain, passage.Text)
		m.list(passage.Items)
	}
	r.fixes(m, fixes)
	r.noFix(m, c)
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
	words := append(slices.Clone(r.Show), what)
	if res.Target != nil {
		words = append(words, cmp.Or(res.Target.Value, res.Target.Name))
	}
	if res.Target != nil && res.Target.Namespace != "" {
		words = append(words, "-n", res.Target.Namespace)
	}
	m.command("sh", script.Join(words))
}
