package report

import (
	"cmp"
	"slices"
	"strings"

	"kubepier-docs/internal/diagnose/result"
	"kubepier-docs/internal/guide"
)

// hasChecksToTell is false when one failure is the whole story: saying it again for each check would only bury it.
func hasChecksToTell(res *result.Result) bool {
	isOneFailure := res.Verdict == result.VerdictUnknown && !slices.ContainsFunc(res.Checks, func(c result.Check) bool {
		return c.Status == result.CheckUnknown && c.Failure != res.Failure
	}) && (res.ServerVersion == "" || res.Target != nil && !res.Target.Found)
	return len(res.Checks) > 0 && !isOneFailure
}

func (r Report) checks(m medium, res *result.Result, page *guide.Page) {
	if !hasChecksToTell(res) {
		return
	}
	m.heading(2, plain, r.T("run.checks"))
	var skipped []string
	for _, check := range res.Checks {
		if check.Status == result.CheckSkipped {
			skipped = append(skipped, r.whySkipped(check))
		} else {
			r.check(m, res.Origin, check, page)
		}
	}
	if len(skipped) > 0 {
		m.heading(3, plain, r.T("run.not-run"))
		m.list(skipped)
	}
}

func (r Report) whySkipped(check result.Check) string {
	text := check.ID + ": " + r.Failure(check.Failure)
	if check.Reason == result.Manual {
		text += " (--manual " + check.ID + ")"
	}
	return text
}

var checkTones = map[result.CheckStatus]tone{result.CheckProblem: bad, result.CheckOK: good, result.CheckUnknown: doubtful}

func (r Report) check(m medium, origin result.Origin, check result.Check, page *guide.Page) {
	tone := checkTones[check.Status]
	m.heading(3, tone, check.ID+": "+r.T("status."+string(check.Status)))
	m.command("sh", check.Command)
	if check.Reason != "" {
		m.paragraph(tone, r.Failure(check.Failure))
	}
	if check.Stdout != "" && origin.Snapshot {
		m.output(r.T("snapshot.output"), check.Stdout)
	} else if check.Stdout != "" {
		m.output(r.T("run.live"), check.Stdout)
	} else if check.Reason == "" {
		m.paragraph(quiet, r.T("run.no-output"))
	}
	m.output("stderr", check.Stderr)
	if page == nil || check.Reason != "" {
		return
	}
	documented, _ := page.Check(check.ID)
	for i, output := range documented.Outputs {
		switch {
		case output.Rule != nil && output.Rule.Healthy:
			m.output(r.T("run.documented-healthy"), output.Text)
		case output.Rule != nil:
			m.output(r.T("run.documented-problem"), output.Text)
		case i == 0:
			m.output(r.T("run.documented"), output.Text)
		}
	}
}

func (r Report) checkLines(m *terminal, res *result.Result) {
	if !hasChecksToTell(res) {
		return
	}
	m.heading(2, plain, r.T("terminal.checks"))
	for _, check := range res.Checks {
		if check.Status == result.CheckSkipped {
			m.hanging(colors[quiet], "  - ", r.whySkipped(check))
		} else {
			r.checkLine(m, check)
		}
	}
	for _, check := range res.Checks {
		if slices.Contains(r.Asked, check.ID) && check.Status != result.CheckSkipped {
			r.check(m, res.Origin, check, nil)
		}
	}
}

// glimpse is the longest output that stands on its check's line.
const glimpse = 48

func (r Report) checkLine(m *terminal, check result.Check) {
	text, output := r.T("status."+string(check.Status)), strings.TrimSpace(check.Stdout)
	if check.Reason != "" {
		text += ". " + r.Failure(check.Failure)
	} else if check.Status == result.CheckRan && output != "" && width(output) <= glimpse && !strings.Contains(output, "\n") {
		text += " → " + output
	}
	tone := checkTones[check.Status]
	m.hanging(colors[tone], "  "+cmp.Or(symbols[tone], "• "), check.ID+": "+text)
}
