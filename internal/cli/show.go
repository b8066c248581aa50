package cli

import (
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/unicode/norm"

	"kubepier-docs/internal/diagnose"
	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/kube/cluster"
	"kubepier-docs/internal/report"
	"kubepier-docs/internal/site"
)

func (a *app) showCommand() *cobra.Command {
	f := &runFlags{}
	command := &cobra.Command{
		Use:   "show GUIDE[#SECTION] [TARGET]",
		Short: "Print a guide, or one of its sections, with your values in its commands",
		Long: `Print a guide, or one of its sections, with your values in its commands.

GUIDE may be the name of an alert. It reads no cluster, so it prints every fix, whether or not that can work in yours,
and a value that you do not give stays as <NAME>.`,
		Example: `  kubepier-docs show pod-pending | less
  kubepier-docs show 'pod-pending#insufficient-resources' relatorios -n loja --var REQUEST=4`,
		Args: cobra.RangeArgs(1, 2),
		RunE: func(_ *cobra.Command, args []string) error { return a.show(f, args) },
		ValidArgsFunction: func(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, inOrder
			}
			return startingWith(typed, f.sectionOptions(typed)), inOrder
		},
	}
	f.registerSite(command)
	f.registerVars(command)
	flags := command.Flags()
	flags.StringVarP(&f.options.Namespace, "namespace", "n", "", "the namespace, for the commands")
	flags.StringVar(&f.options.Kubeconfig, "kubeconfig", "", "a kubeconfig `file`, for the commands")
	flags.StringVar(&f.options.Context, "context", "", "a context, for the commands")
	flags.StringVar(&f.options.As, "as", "", "a `user` to impersonate, for the commands")
	flags.StringArrayVar(&f.options.AsGroups, "as-group", nil, "a `group` to impersonate, for the commands; may be repeated")
	return command
}

func (a *app) show(f *runFlags, args []string) error {
	name, section, _ := strings.Cut(args[0], "#")
	s, lang, err := a.loadGuides(f, []string{name})
	if err != nil {
		return err
	}
	reading, err := f.reading(s, diagnose.Question{Lang: lang, Guide: name, Target: args[1:]})
	if err != nil {
		return err
	}
	reading.Section = norm.NFC.String(section)
	text, err := report.Report{Words: report.Words{Strings: s.Strings(lang)}}.GuideText(terminalOf(a.stdout), reading)
	if err != nil {
		return err
	}
	_, err = io.WriteString(a.stdout, text)
	return err
}

func (f *runFlags) reading(s *site.Site, question diagnose.Question) (report.Reading, error) {
	g, err := diagnose.FindGuide(s, question.Lang, question.Guide)
	if err != nil {
		return report.Reading{}, err
	}
	if question.Values, err = f.values(); err != nil {
		return report.Reading{}, err
	}
	request, err := question.Request(g)
	if err = errors.Join(err, f.validateNamespace()); err != nil {
		return report.Reading{}, err
	}
	flags, err := cluster.PasteFlags(f.options.Context, f.options)
	return report.Reading{
		Page: g.Page, Fill: request.Guide.Fill(request.Values, f.options.Namespace, flags),
		Refer: func(address string) string { return refer(s, g.Page, question.Lang, address) },
	}, err
}

// refer spells a link to a page of the site as show takes it.
func refer(s *site.Site, from *guide.Page, lang, address string) string {
	target := s.Resolve(from, lang, address)
	switch {
	case target.External, target.Path != "" && (target.Page == nil || target.Page.ID == ""):
		return address
	case target.Path == "":
		return "#" + target.Fragment
	default:
		return strings.TrimSuffix(target.Page.ID+"#"+target.Fragment, "#")
	}
}
