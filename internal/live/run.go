package live

import (
	"errors"
	"slices"
	"strings"
	"time"

	"kubepier-docs/internal/cause"
	"kubepier-docs/internal/cluster"
	"kubepier-docs/internal/diagnose"
	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/program"
	"kubepier-docs/internal/redact"
	"kubepier-docs/internal/report"
)

// MaxWait ends a wait that a forgotten tab would keep up for ever.
const MaxWait = 30 * time.Minute

// run runs a guide, or one check of it, and sends each part as it is ready.
func (c *call) run() {
	g, ok := c.guide()
	if !ok {
		return
	}
	redactor := &redact.Redactor{}
	request := diagnose.Request{Guide: g, Values: c.Values, Observe: redactor.Learn, Planned: c.sendPlan, Checked: c.sendCheck}
	if c.Check != "" {
		c.runOneCheck(request)
		return
	}
	if !c.Wait {
		// A wait looks again at a verdict before it stands, so only a single run can send it ahead of the checks.
		request.Judged = func(result *diagnose.Result) { c.sendVerdict(g, result) }
	}
	follower, err := c.engine.Follow(request)
	if err != nil {
		c.refuse("live.invalid", err)
		return
	}
	told := ""
	for deadline := time.Now().Add(MaxWait); ; {
		var result *diagnose.Result
		var done bool
		if !c.inTurn(func() { result, done = follower.Next(c.ctx) }) {
			return
		}
		if lacksTarget(g, result) {
			c.offerTargets(g, result)
			return
		}
		c.sendVerdict(g, result)
		c.send(message{Report: c.report().Markdown(report.Redacted(result, redactor))})
		if change := c.Change(result); change != told {
			if c.Wait {
				c.send(message{Change: report.Printable(change)})
			}
			c.offerExplanation()
			told = change
		}
		if !c.Wait || done || time.Now().After(deadline) {
			return
		}
		select {
		case <-time.After(diagnose.WaitInterval):
		case <-c.ctx.Done():
			return
		}
	}
}

func (c *call) runOneCheck(request diagnose.Request) {
	check, ok := request.Guide.Check(c.Check)
	if !ok {
		c.refuse("live.invalid", errors.New("the guide has no such check"))
		return
	}
	page := *request.Guide.Page
	page.Checks = []*guide.Check{check}
	request.Guide.Page, request.Manual, request.Observe = &page, []string{check.ID}, nil
	c.inTurn(func() {
		if _, err := c.engine.Run(c.ctx, request); err != nil {
			c.refuse("live.invalid", err)
		}
	})
}

func lacksTarget(g diagnose.Guide, result *diagnose.Result) bool {
	return g.Target != "" && result.Vars[g.Target] == "" && result.Reason == cluster.NeedsInput
}

// offerTargets answers a guide that was opened with no target with the objects that show its symptom.
func (c *call) offerTargets(g diagnose.Guide, result *diagnose.Result) {
	if !g.Scannable() {
		c.refuse("reason.needs-input", errors.New(g.Target))
		return
	}
	if namespace := c.Values[g.NamespaceVar()]; namespace != "" {
		c.Namespace = &namespace
	}
	c.sendScan(diagnose.ScanRequest{Guides: []diagnose.Guide{g}, Named: true}, c.T("live.choose", "name", g.Target), nil)
}

func (c *call) sendPlan(result *diagnose.Result) {
	plan := message{Origin: c.render("live-origin", result.Origin), Vars: result.Vars, Commands: map[string]string{}}
	for _, check := range result.Checks {
		plan.Commands[check.ID] = c.render("live-code", diagnose.Fix{Language: "sh", Text: check.Command})
	}
	c.send(plan)
}

func (c *call) sendCheck(check diagnose.Check) {
	c.send(message{Check: &checkMessage{ID: check.ID, Status: string(check.Status), HTML: c.render("live-output", check)}})
}

func (c *call) sendVerdict(g diagnose.Guide, result *diagnose.Result) {
	m := message{Fixes: map[string]string{}}
	fixes := slices.Clone(result.Fixes)
	found := map[string]string{}
	for _, judged := range result.Causes {
		fixes = append(fixes, judged.Fixes...)
		if judged.Status == cause.Found {
			found[judged.ID] = string(judged.Severity)
		}
	}
	for _, fix := range fixes {
		m.Fixes[fix.ID] = c.render("live-code", fix)
	}
	if !lacksTarget(g, result) {
		m.Result = &resultMessage{Verdict: string(result.Verdict), Summary: c.Change(result), HTML: c.render("live-verdict", result), Found: found}
	}
	c.send(m)
}

// report writes for a ticket, whose reader cannot open this server's pages.
func (c *call) report() report.Report {
	rerun := slices.Concat(strings.Fields(program.Name()), []string{"check"}, c.engine.Cluster.Flags)
	return report.Report{Words: c.Words, Rerun: rerun, Link: c.view(nil).published}
}
