package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"kubepier-docs/internal/cli/startup"
	"kubepier-docs/internal/diagnose"
	"kubepier-docs/internal/guide/source"
)

type checkFlags struct {
	runFlags
	explain       explainFlags
	allNamespaces bool
	selector      string
	output        string
	verbose       bool
	wait          diagnose.Wait
}

func (a *app) checkCommand() *cobra.Command {
	f := &checkFlags{}
	command := &cobra.Command{
		Use:   "check [GUIDE [TARGET] | KIND/NAME]",
		Short: "Run a guide against a cluster, or find what is wrong in one",
		Long: `Run a guide against a cluster, or find what is wrong in one.

With a GUIDE, or the name of an alert that leads to one, and its TARGET, it runs the guide's checks and names the cause.
With KIND/NAME, it diagnoses that object and all that it owns, and runs the guide if it finds one problem.
Otherwise it scans for objects that show the symptom of a guide.
Both also report the Pods and workloads that are unhealthy for a reason that no guide explains.

Exit codes: 0 nothing wrong, 1 a problem, 2 bad usage or a broken site, 3 could not check, or no guide explains it.`,
		Example: `  kubepier-docs check -n loja
  kubepier-docs check deploy/web -n loja
  kubepier-docs check pod-pending relatorios -n loja
  kubepier-docs check KubePodCrashLooping frete-6c8f7d9b54-x2k7q -n loja
  kubepier-docs check pod-pending relatorios -n loja --wait 5m
  kubepier-docs check deploy/web -n loja --wait 5m --fail-fast
  kubepier-docs check -A -o markdown > report.md`,
		Args: cobra.MaximumNArgs(2),
		RunE: func(command *cobra.Command, args []string) error { return a.check(command, f, args) },
	}
	f.register(command)
	f.explain.registerForCheck(command)
	flags := command.Flags()
	flags.BoolVarP(&f.allNamespaces, "all-namespaces", "A", false, "scan every namespace, and the nodes")
	flags.StringVarP(&f.selector, "selector", "l", "", "scan only objects with these `labels`")
	flags.StringVarP(&f.output, "output", "o", formatText, "the `format`: text, json, or markdown (for a ticket, without env values)")
	flags.BoolVar(&f.verbose, "verbose", false, "print everything as text: each cause's advice, the events, and each output with the documented one")
	flags.DurationVar(&f.wait.Time, "wait", 0, "run again until the verdict is clear, and a workload's rollout complete, for at most this `time`")
	flags.BoolVar(&f.wait.FailFast, "fail-fast", false, "end the wait once a problem has held for "+diagnose.FailFastAfter.String()+", Pods of older revisions aside")
	f.registerShowCredentials(command)
	f.registerSnapshot(command)
	completeFlag(command, "output", func(string) []string { return formats })
	return command
}

func (a *app) check(command *cobra.Command, f *checkFlags, args []string) error {
	if !slices.Contains(formats, f.output) {
		return fmt.Errorf("-o %s is not a format: %s", f.output, source.Suggest(f.output, formats))
	}
	startup.PaceByHeap()
	model, err := f.explain.choose(command)
	if err != nil {
		return err
	}
	s, lang, err := a.loadGuides(&f.runFlags, args)
	if err != nil {
		return err
	}
	job, err := f.plan(s, lang, args)
	if err != nil {
		return err
	}
	engine, err := f.engine()
	if err != nil {
		return err
	}
	defer engine.Close()
	p := a.newPrinter(command, f, s, lang)
	p.model, p.showPrompt = model, f.explain.showPrompt
	return job(command.Context(), engine, p)
}
