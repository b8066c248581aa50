package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"kubepier-docs/internal/diagnose"
	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/script"
	"kubepier-docs/internal/site"
)

// checkJob is a check whose usage has been found right, before any kubeconfig is read.
type checkJob func(context.Context, *diagnose.Engine, *printer) error

func (f *checkFlags) plan(s *site.Site, lang string, args []string) (checkJob, error) {
	if len(args) == 0 {
		return f.planScan(diagnose.Guides(s, lang), false, lang)
	}
	if kind, name, slash := strings.Cut(args[0], "/"); slash && s.Page(lang, args[0]) == nil {
		if len(args) > 1 {
			_, err := findGuide(s, lang, args[0]) // with a TARGET it was meant as a guide
			return nil, err
		}
		return f.planWorkload(diagnose.Guides(s, lang), lang, kind, name)
	}
	g, err := findGuide(s, lang, args[0])
	if err != nil {
		return nil, err
	}
	request, err := f.request(g, args[1:])
	if err != nil {
		return nil, err
	}
	if g.Target != "" && request.Values[g.Target] == "" {
		if !g.Scannable() {
			return nil, fmt.Errorf("%s needs a TARGET (its %s): it has no symptom in a causes.yaml to scan for", g.ID, g.Target)
		}
		return f.planScan([]diagnose.Guide{g}, true, lang)
	}
	if f.allNamespaces || f.selector != "" {
		return nil, errors.New("-A and -l choose what to scan; leave them out when a guide runs on one target, or has none")
	}
	return func(ctx context.Context, engine *diagnose.Engine, p *printer) error {
		request.Observe = p.observer()
		follower, err := engine.Follow(request)
		if err != nil {
			return err
		}
		result, err := repeat(ctx, f.wait, p, func() (*diagnose.Result, string, bool) {
			result, done := follower.Next(ctx)
			return result, p.Change(result), done
		})
		if err != nil {
			return err
		}
		return p.explainResult(ctx, engine, result, g.Page)
	}, nil
}

func (f *checkFlags) scanRequest(guides []diagnose.Guide, lang string) (diagnose.ScanRequest, error) {
	request := diagnose.ScanRequest{Guides: guides, Lang: lang, AllNamespaces: f.allNamespaces, Selector: f.selector}
	if _, err := labels.Parse(f.selector); err != nil {
		return request, fmt.Errorf("-l %s: %w", f.selector, err)
	}
	var err error
	if request.Values, err = f.values(); err != nil {
		return request, err
	}
	for _, name := range slices.Sorted(maps.Keys(request.Values)) {
		declared := false
		for _, g := range guides {
			v, ok := g.Var(name)
			if !ok {
				continue
			}
			if err := v.Validate(request.Values[name]); err != nil {
				return request, err
			}
			if declared = true; name == g.NamespaceVar() {
				request.Namespace = request.Values[name]
			} else if name == g.Target && request.Values[name] != "" {
				return request, fmt.Errorf("%s is the target of %s; name the guide too", name, g.ID)
			}
		}
		if !declared {
			return request, fmt.Errorf("no guide has a variable %s", name)
		}
	}
	return request, nil
}

func (f *checkFlags) planScan(guides []diagnose.Guide, named bool, lang string) (checkJob, error) {
	request, err := f.scanRequest(guides, lang)
	request.Named = named
	return f.scanJob(request, (*diagnose.Engine).Scan), err
}

func (f *checkFlags) planWorkload(guides []diagnose.Guide, lang, kind, name string) (checkJob, error) {
	switch {
	case kind == "" || name == "":
		return nil, fmt.Errorf("%s/%s: write KIND/NAME, such as deploy/web", kind, name)
	case script.IsSecret(kind):
		return nil, errors.New("kubepier-docs never reads Secrets")
	case f.allNamespaces || f.selector != "":
		return nil, errors.New("-A and -l choose what to scan; leave them out with KIND/NAME")
	}
	if err := (guide.Var{Name: "NAME", Kind: kind}).Validate(name); err != nil {
		return nil, err
	}
	request, err := f.scanRequest(guides, lang)
	return f.scanJob(request, diagnose.FollowWorkload(kind, name)), err
}

func (f *checkFlags) scanJob(request diagnose.ScanRequest, scanOnce func(*diagnose.Engine, context.Context, diagnose.ScanRequest) *diagnose.Scan) checkJob {
	return func(ctx context.Context, engine *diagnose.Engine, p *printer) error {
		request.Observe = p.observer()
		sawTrouble, wasSettled := false, false
		scan, err := repeat(ctx, f.wait, p, func() (*diagnose.Scan, string, bool) {
			progress := p.startProgress()
			request.Progress = progress.update
			scan := scanOnce(engine, ctx, request)
			progress.stop()
			isClear := scan.Verdict() == diagnose.VerdictClear
			sawTrouble = sawTrouble || !isClear
			// What takes the place of a broken object may be starting only to break in the same way, or not be there yet.
			settled := isClear && !scan.HasNewcomers(p.started)
			done := isClear && !sawTrouble || settled && wasSettled
			wasSettled = settled
			return scan, p.ScanChange(scan), done
		})
		if err != nil {
			return err
		}
		return p.explainScan(ctx, engine, scan, request.Guides)
	}
}
