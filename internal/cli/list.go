package cli

import (
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"kubepier-docs/internal/diagnose"
	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/report"
)

func (a *app) listCommand() *cobra.Command {
	f, verbose := &runFlags{}, false
	command := &cobra.Command{
		Use:               "list",
		Short:             "List the guides",
		Long:              "List the guides, and the pages that an alert leads to. It reads no cluster.",
		Example:           "  kubepier-docs list\n  kubepier-docs list --verbose --lang pt",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(*cobra.Command, []string) error { return a.list(f, verbose) },
	}
	f.registerSite(command)
	command.Flags().BoolVar(&verbose, "verbose", false, "add each guide's description and alerts")
	return command
}

func (a *app) list(f *runFlags, verbose bool) error {
	s, lang, err := a.loadGuides(f, nil)
	if err != nil {
		return err
	}
	ids := diagnose.GuideIDs(s, lang)
	pages := slices.DeleteFunc(slices.Clone(s.Pages(lang)), func(page *guide.Page) bool {
		return !slices.Contains(ids, page.ID) && len(s.AlertsOf(page.ID)) == 0
	})
	if len(pages) == 0 {
		fmt.Fprintln(a.stderr, "No page of this site has a check, a fix or an alert.")
	}
	r := report.Report{Words: report.Words{Strings: s.Strings(lang)}, Verbose: verbose}
	_, err = io.WriteString(a.stdout, r.ListText(terminalOf(a.stdout), pages, s.AlertsOf))
	return err
}
