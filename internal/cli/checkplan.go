package cli

import (
	"context"
	"strings"

	"kubepier-docs/internal/diagnose"
	"kubepier-docs/internal/diagnose/result"
	"kubepier-docs/internal/site"
)

// checkJob is a check whose usage has been found right, before any kubeconfig is read.
type checkJob func(context.Context, *diagnose.Engine, *printer) error

func (f *checkFlags) plan(s *site.Site, lang string, args []string) (checkJob, error) {
	values, err := f.values()
	if err != nil {
		return nil, err
	}
	question := diagnose.Question{Lang: lang, AllNamespaces: f.allNamespaces, Selector: f.selector, Values: values, Manual: f.manual, Wait: f.wait}
	switch {
	case len(args) == 0:
	case args[0] == "": // an unset variable of the shell asks for no scan
		_, err := diagnose.FindGuide(s, lang, "")
		return nil, err
	case len(args) == 1 && strings.Contains(args[0], "/") && s.Page(lang, args[0]) == nil: // with a TARGET it was meant as a guide
		question.Workload = args[0]
	default:
		question.Guide, question.Target = args[0], args[1:]
	}
	plan, err := question.Plan(s)
	switch {
	case err != nil:
		return nil, err
	case plan.Scan != nil:
		return scanJob(*plan.Scan), nil
	default:
		return runJob(*plan.Run), nil
	}
}

func runJob(request diagnose.Request) checkJob {
	return func(ctx context.Context, engine *diagnose.Engine, p *printer) error {
		request.Each = func(found *diagnose.Diagnosis) { p.step(p.Change(found.Result)) }
		found, err := engine.Run(ctx, request)
		if err != nil {
			return err
		}
		p.ending(found.Ending)
		return p.explainResult(ctx, found, request.Guide.Page)
	}
}

func scanJob(request diagnose.ScanRequest) checkJob {
	return func(ctx context.Context, engine *diagnose.Engine, p *printer) error {
		progress := p.startProgress()
		defer progress.stop()
		request.Progress = progress.update
		request.Each = func(survey *diagnose.Survey) {
			progress.stop() // the steps of a wait take its place
			p.step(p.ScanChange(survey.Scan))
		}
		survey, err := engine.Scan(ctx, request)
		if err != nil {
			return err
		}
		p.ending(survey.Ending)
		if only, ok := survey.OnlyProblem(); ok && survey.Workload != nil && p.format == formatText && !p.showPrompt {
			only.Manual = p.Asked
			found, err := engine.Run(ctx, only)
			if err != nil {
				return err
			}
			if found.Verdict == result.VerdictProblem { // else it has changed since, and the exit code is the scan's
				p.only, p.onlyPage = found.Result, only.Guide.Page
			}
		}
		return p.explainScan(ctx, survey, request.Guides)
	}
}
