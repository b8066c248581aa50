package live

import (
	"errors"
	"slices"
	"strings"

	"kubepier-docs/internal/diagnose"
	"kubepier-docs/internal/diagnose/result"
	"kubepier-docs/internal/guide/source"
	"kubepier-docs/internal/report"
	"kubepier-docs/internal/report/program"
	"kubepier-docs/internal/site"
)

// run runs a guide, and sends each part as it is ready. The page and its report always come from one run.
func (c *call) run() {
	g, ok := c.guide()
	if !ok {
		return
	}
	request := diagnose.Request{Guide: g, Values: c.Values, Manual: c.Manual, Seen: c.Seen, Planned: c.sendPlan, Checked: c.sendCheck}
	request.Wait.Turn = func(read func()) { c.inTurn(read) }
	request.Others = c.guides()
	if c.Wait {
		request.Wait.Time = c.MaxWait
	} else {
		// A wait looks again at a verdict before it stands, so only a single run can send it ahead of the checks.
		request.Judged = func(res *result.Result) {
			if !g.LacksTarget(res) {
				c.send(message{Result: c.verdict(res)})
			}
		}
	}
	told := ""
	request.Each = func(found *diagnose.Diagnosis) {
		if g.LacksTarget(found.Result) {
			return
		}
		m := message{Result: c.verdict(found.Result), Report: c.report().Markdown(found.Export())}
		m.Result.Seen = found.Seen
		if c.Wait {
			m.Progress = c.T("live.waiting")
		}
		c.send(m)
		if change := c.Change(found.Result); change != told {
			if c.Wait {
				c.send(message{Change: source.Printable(change)})
			}
			c.offerExplanation()
			told = change
		}
	}
	switch last, ok := c.runGuide(request); {
	case !ok:
	case g.LacksTarget(last.Result):
		c.offerTargets(g)
	case last.Ending == diagnose.TimeUp:
		request.Each(last) // a rollout that is not complete in time is no longer clear
		c.send(message{TimeUp: c.T("live.time-up")})
	}
}

// runGuide reports false if the values were refused, or the page was closed.
func (c *call) runGuide(request diagnose.Request) (*diagnose.Diagnosis, bool) {
	found, err := c.engine.Run(c.ctx, request)
	if err != nil && c.ctx.Err() == nil {
		c.refuse("live.invalid", err)
	}
	return found, err == nil
}

// offerTargets answers a guide that was opened with no target with the objects that show its symptom.
func (c *call) offerTargets(g diagnose.Guide) {
	if len(g.Finders()) == 0 {
		c.refuse("reason.needs-input", errors.New(g.Target))
		return
	}
	if namespace := c.Values[g.NamespaceVar()]; namespace != "" {
		c.Namespace = &namespace
	}
	c.asking = &g
	c.sendScan(diagnose.ScanRequest{Guides: g.Finders(), Named: true, Others: c.guides()}, c.T("live.choose", "name", g.Target))
}

func (c *call) sendPlan(res *result.Result) {
	plan := message{Origin: c.render("live-origin", res.Origin), Vars: res.Vars}
	page := c.publisher.Site.Page(c.Language, res.Guide)
	_, isFound := page.SetterOf(page.NamespaceVar())
	plan.Namespaced = !isFound && (res.Target == nil || res.Target.Namespace != "")
	c.send(plan)
}

func (c *call) sendCheck(check result.Check) {
	c.send(message{Check: &checkMessage{ID: check.ID, Status: string(check.Status), HTML: c.render("live-output", check)}})
}

func (c *call) verdict(res *result.Result) *resultMessage {
	m := &resultMessage{Verdict: string(res.Verdict), Summary: c.Change(res), HTML: c.render("live-verdict", res), Found: map[string]string{}}
	for _, judged := range res.Causes {
		m.Withheld = append(m.Withheld, judged.Withheld...)
		if judged.Status == result.CauseFound {
			m.Found[judged.ID] = string(judged.Severity)
		}
	}
	return m
}

// report writes for a ticket. Its links lead to the published site, and to this server only if there is none.
func (c *call) report() report.Report {
	base, servedBy := c.publisher.Site.Config.BaseURL, ""
	if base.Origin == "" {
		base, servedBy = site.BaseURL{Origin: "http://" + c.host}, program.Name()+" serve"
	}
	reach := c.engine.Cluster.Flags
	if c.engine.Snapshot != nil {
		reach = c.SnapshotArgs
	}
	return report.Report{
		Words: c.Words, Rerun: slices.Concat(strings.Fields(program.Name()), []string{"check"}, reach),
		Link: func(id string) string { return base.Absolute(site.PagePath(c.Language, id)) }, ServedBy: servedBy,
	}
}
