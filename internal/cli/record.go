package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/spf13/cobra"

	"kubepier-docs/internal/diagnose"
	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/guide/source"
	"kubepier-docs/internal/kube/worker"
	"kubepier-docs/internal/site"
	"kubepier-docs/internal/site/record"
)

type recordFlags struct {
	runFlags
	scenario   string
	fix        string
	dryRun     bool
	allowEmpty bool
}

func (a *app) recordCommand() *cobra.Command {
	f := &recordFlags{}
	command := &cobra.Command{
		Use:   "record GUIDE [TARGET]",
		Short: "Rewrite a guide's documented outputs from a cluster",
		Long: `Run a guide's checks, and rewrite the bodies of its output blocks: in each language from that language's
commands, or only in the one that --lang names. Credentials and env values are masked. Nothing is written when
the target is missing, for a check that could not run, or for an output that would break its rule or leave
its block empty. Where a guide's blocks name several scenarios, each is recorded only with --scenario.

Exit codes: 0 done, 1 drift under --dry-run or an output that was refused, 2 bad usage, 3 the target is
missing or a check could not run.`,
		Example: `  kubepier-docs record rollout-stuck web -n shop
  kubepier-docs record pod-pending relatorios -n loja --scenario story
  kubepier-docs record pod-pending relatorios -n loja --scenario story --dry-run`,
		Args: cobra.RangeArgs(1, 2),
		RunE: func(command *cobra.Command, args []string) error { return a.record(command, f, args) },
	}
	f.register(command)
	flags := command.Flags()
	flags.StringVar(&f.scenario, "scenario", "", "record only the blocks that have scenario=`NAME`")
	flags.StringVar(&f.fix, "fix", "", "record standard input as the output of the fix with this `id`, which you ran yourself")
	flags.BoolVar(&f.dryRun, "dry-run", false, "write nothing; print a diff, and exit with 1 if there is one (ages and generated names aside)")
	flags.BoolVar(&f.allowEmpty, "allow-empty", false, "let an output with nothing in it replace a block's text")
	return command
}

// recording is one run of record.
type recording struct {
	*app
	*recordFlags
	command  *cobra.Command
	args     []string
	site     *site.Site
	recorder *record.Recorder

	worst      exitCode
	changed    bool // a file was written, or its diff printed
	complained bool // about a block or a check
}

func (a *app) record(command *cobra.Command, f *recordFlags, args []string) error {
	from, err := a.openSite(f.source)
	if err != nil {
		return err
	}
	if from.Root == nil {
		return errors.New("the built-in guides cannot be rewritten; give a site with --source")
	}
	r := &recording{app: a, recordFlags: f, command: command, args: args, site: site.Load(from)}
	if err := r.site.Problems.BeyondRecording().Err(); err != nil {
		return err
	}
	a.warn(r.site.Problems.BeyondRecording())
	pages, err := r.pages(args[0])
	if err != nil {
		return err
	}
	r.recorder = &record.Recorder{
		Choice: record.NewChoice(r.site.Versions(pages[0].ID), f.scenario), Manual: f.manual, AllowEmpty: f.allowEmpty, OnlyDrift: f.dryRun,
	}
	if f.fix != "" {
		err = r.fromStdin(pages)
	} else if err = r.findScenario(pages); err == nil {
		err = r.fromCluster(command.Context(), pages, args[1:])
	}
	if err == nil && r.worst != 0 {
		return r.worst
	}
	return err
}

func (r *recording) pages(id string) ([]*guide.Page, error) {
	lang, err := r.language(r.site)
	if err != nil {
		return nil, err
	}
	g, err := diagnose.FindGuide(r.site, lang, id)
	switch {
	case err != nil:
		return nil, err
	case g.Inherited:
		return nil, fmt.Errorf("%s is a built-in guide, and cannot be rewritten: copy it into the site with `kubepier-docs new %[1]s`", g.ID)
	case r.lang == "":
		return r.site.Versions(g.ID), nil
	case g.Page.Lang != lang:
		return nil, fmt.Errorf("%s has no page in %s", id, lang)
	default:
		return []*guide.Page{g.Page}, nil
	}
}

// findScenario keeps a mistyped --scenario from passing as a guide that has not drifted.
func (r *recording) findScenario(pages []*guide.Page) error {
	names := record.ScenariosOf(record.Outputs(pages))
	if r.scenario == "" || slices.Contains(names, r.scenario) {
		return nil
	}
	advice := "add it to one, or leave out --scenario"
	if len(names) > 0 {
		advice = source.Suggest(r.scenario, names)
	}
	return fmt.Errorf("no output block of %s has scenario=%s: %s", pages[0].ID, r.scenario, advice)
}

func checkOutputs(pages []*guide.Page) []*guide.Output {
	var outputs []*guide.Output
	for _, page := range pages {
		for _, check := range page.Checks {
			outputs = append(outputs, check.Outputs...)
		}
	}
	return outputs
}

func (r *recording) fromStdin(pages []*guide.Page) error {
	limit := worker.DefaultLimits.Output
	printed, err := io.ReadAll(io.LimitReader(r.stdin, int64(limit)+1))
	if err != nil {
		return err
	}
	if len(printed) > limit {
		return fmt.Errorf("the output is larger than %d MiB", limit>>20)
	}
	if _, ok := pages[0].Fix(r.fix); !ok {
		return fmt.Errorf("%s has no fix %q", pages[0].ID, r.fix)
	}
	var outputs []*guide.Output
	for _, page := range pages {
		if fix, ok := page.Fix(r.fix); ok {
			outputs = append(outputs, fix.Outputs...)
			r.tellRefusals(page, r.recorder.Add(page, fix.Outputs, fix.ID, diagnose.ExportText(printed)))
		}
	}
	if err := r.save(); err != nil {
		return err
	}
	if len(r.recorder.Of(outputs)) == 0 {
		r.refuseBlocks("the fix "+r.fix, outputs)
	} else {
		r.sumUp(outputs)
	}
	return nil
}

func (r *recording) fromCluster(ctx context.Context, pages []*guide.Page, target []string) error {
	first, err := r.request(diagnose.NewGuide(r.site, pages[0], pages[0].Lang), target)
	if err != nil {
		return err
	}
	if v, ok := pages[0].Var(pages[0].Target); ok && first.Values[v.Name] == "" && v.Default == "" {
		return fmt.Errorf("%s needs a TARGET (its %s) to record from:%s", pages[0].ID, v.Name, typedAgain(r.command, []string{r.args[0], v.Name}))
	}
	if !slices.ContainsFunc(pages, func(page *guide.Page) bool { return slices.ContainsFunc(page.Checks, r.recorder.Runs) }) {
		r.refuseChecks(pages)
		return nil
	}
	engine, err := r.engine()
	if err != nil {
		return err
	}
	defer engine.Close()
	for _, page := range pages {
		found, err := engine.Run(ctx, r.requestFor(page, first.Values))
		if ctx.Err() != nil {
			return exitInterrupted
		}
		if err != nil {
			return err
		}
		res := found.Export()
		// The checks that do not name the target would still run, and show some other namespace or state.
		if res.Target != nil && !res.Target.Found {
			r.refuseTarget(res)
			return nil
		}
		for _, check := range res.Checks {
			documented, _ := page.Check(check.ID)
			if check.Reason != "" {
				r.complain(exitUnknown, page, documented.Line, r.whyNotRun(check.Failure))
			} else {
				r.tellRefusals(page, r.recorder.Add(page, documented.Outputs, check.Command, check.Stdout))
			}
		}
	}
	if err := r.save(); err != nil {
		return err
	}
	r.sumUp(checkOutputs(pages))
	return nil
}

func (r *recording) requestFor(page *guide.Page, values map[string]string) diagnose.Request {
	g := diagnose.NewGuide(r.site, r.recorder.ToRun(page), page.Lang)
	g.Builtin = nil // only outputs are recorded
	declared := map[string]string{}
	for _, name := range page.VarNames() {
		declared[name] = values[name]
	}
	return diagnose.Request{Guide: g, Values: declared, Manual: g.CheckIDs()}
}

// save writes the pages that change, or under --dry-run prints how they would.
func (r *recording) save() error {
	changes, err := r.recorder.Changes(r.site.Source.Root)
	r.changed = len(changes) > 0
	for _, change := range changes {
		if r.dryRun {
			fmt.Fprint(r.stdout, source.Printable(string(diff.Diff(change.Name, []byte(change.File.Text), change.Name+" (live)", []byte(change.Text)))))
			r.worst = max(r.worst, exitProblem)
			continue
		}
		if err := change.File.Write(change.Text); err != nil {
			return err
		}
		fmt.Fprintln(r.stdout, "recorded", source.Printable(change.Name))
	}
	return err
}
