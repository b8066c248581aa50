package cli

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"kubepier-docs/internal/diagnose"
	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/kube/cluster"
	"kubepier-docs/internal/site"
)

// completionTimeout keeps a cluster that does not answer from freezing the shell. Whatever fails, nothing is offered.
const completionTimeout = 3 * time.Second

const inOrder = cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder

func startingWith(typed string, options []string) []string {
	return slices.DeleteFunc(slices.Clone(options), func(option string) bool { return !strings.HasPrefix(option, typed) })
}

func completeFlag(command *cobra.Command, name string, options func(typed string) []string) {
	cobra.CheckErr(command.RegisterFlagCompletionFunc(name, func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		return startingWith(typed, options(typed)), inOrder
	}))
}

func (f *clusterFlags) registerCompletions(command *cobra.Command) {
	completeFlag(command, "context", func(string) []string {
		contexts, _ := cluster.Contexts(f.options)
		return contexts
	})
	completeFlag(command, "namespace", func(typed string) []string {
		f.options.Namespace = "" // it holds what was typed so far
		return f.objectNames(diagnose.Guide{Page: &guide.Page{}}, guide.Var{Name: "-n", Kind: guide.KindNamespace}, nil, typed)
	})
}

func (f *clusterFlags) objectNames(g diagnose.Guide, v guide.Var, values map[string]string, typed string) []string {
	engine, err := f.engine()
	if err != nil {
		return nil
	}
	defer engine.Close()
	ctx, cancel := context.WithTimeout(context.Background(), completionTimeout)
	defer cancel()
	options, _ := engine.Options(ctx, g, v, values, typed)
	names := make([]string, len(options))
	for i, option := range options {
		names[i] = option.Name
	}
	return names
}

func (f *runFlags) registerLanguageCompletion(command *cobra.Command) {
	completeFlag(command, "lang", func(string) []string {
		if from, err := site.Open(f.source); err == nil {
			return site.LoadToRun(from).Languages
		}
		return nil
	})
}

func (f *runFlags) registerGuideCompletions(command *cobra.Command) {
	command.ValidArgsFunction = func(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		return startingWith(typed, f.argumentOptions(args, typed, command.Name() == "record")), inOrder
	}
}

func (f *runFlags) argumentOptions(args []string, typed string, toRewrite bool) []string {
	from, err := site.Open(f.source)
	if err != nil || len(args) > 1 {
		return nil
	}
	s := site.LoadToRun(from)
	if len(args) == 0 {
		ids := diagnose.GuideIDs(s, s.DefaultLanguage)
		if toRewrite {
			ids = slices.DeleteFunc(ids, s.IsInherited)
		} else if typed != "" { // else they would bury the guides
			ids = append(ids, s.Alerts()...)
		}
		if kind, name, slash := strings.Cut(typed, "/"); slash && len(startingWith(typed, ids)) == 0 {
			for _, object := range f.objectNames(diagnose.Guide{Page: &guide.Page{}}, guide.Var{Name: "NAME", Kind: kind}, nil, name) {
				ids = append(ids, kind+"/"+object)
			}
		}
		return ids
	}
	g, err := diagnose.FindGuide(s, s.DefaultLanguage, args[0])
	if err != nil || s.MistakesByGuide(s.DefaultLanguage)[g.ID] != nil {
		return nil
	}
	request, err := f.request(g, nil)
	if target, ok := g.Var(g.Target); ok && err == nil {
		return f.objectNames(g, target, request.Values, typed)
	}
	return nil
}

// sectionOptions completes GUIDE, and then #SECTION.
func (f *runFlags) sectionOptions(typed string) []string {
	from, err := site.Open(f.source)
	if err != nil {
		return nil
	}
	s := site.LoadToRun(from).Published()
	lang, _ := f.language(s)
	name, _, hasSection := strings.Cut(typed, "#")
	if !hasSection && typed != "" {
		return append(diagnose.GuideIDs(s, lang), s.Alerts()...)
	}
	g, err := diagnose.FindGuide(s, lang, name)
	if err != nil {
		return diagnose.GuideIDs(s, lang)
	}
	var options []string
	for _, id := range g.SectionIDs() {
		options = append(options, name+"#"+id)
	}
	return options
}
