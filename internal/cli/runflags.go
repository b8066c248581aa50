package cli

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"kubepier-docs/internal/diagnose"
	"kubepier-docs/internal/guide/source"
	"kubepier-docs/internal/report/program"
	"kubepier-docs/internal/site"
)

// runFlags are what every command that runs a guide takes.
type runFlags struct {
	clusterFlags
	source string
	lang   string
	vars   []string
	manual []string
}

func (f *runFlags) register(command *cobra.Command) {
	f.registerSite(command)
	f.registerVars(command)
	command.Flags().StringSliceVar(&f.manual, "manual", nil, "run the manual check with this `id` too; may be repeated")
	f.clusterFlags.register(command)
	f.registerGuideCompletions(command)
}

// loadGuides loads the site for a command that runs its guides. A mistake stops it only if it is in what they all share, or
// in the guide that the first argument names.
func (a *app) loadGuides(f *runFlags, args []string) (*site.Site, string, error) {
	s, err := a.loadSite(f.source)
	if err != nil {
		return nil, "", err
	}
	if len(s.SharedMistakes()) > 0 {
		return nil, "", s.Problems.Err()
	}
	lang, err := f.language(s)
	if err != nil {
		return nil, "", err
	}
	if len(args) > 0 && s.MistakesByGuide(lang)[diagnose.GuideID(s, args[0])] != nil {
		return nil, "", s.Problems.Err()
	}
	for _, mistake := range s.Problems.Errors() {
		fmt.Fprintln(a.stderr, source.Printable(program.Spell(mistake.Report())))
	}
	return s, lang, nil
}

func (f *runFlags) registerSite(command *cobra.Command) {
	command.Flags().StringVar(&f.source, "source", "", sourceUsage)
	command.Flags().StringVar(&f.lang, "lang", "", "the `language` (default: the locale's, else English, else the site's default)")
	f.registerLanguageCompletion(command)
}

func (f *runFlags) registerVars(command *cobra.Command) {
	command.Flags().StringArrayVar(&f.vars, "var", nil, "a variable's value, as `NAME=VALUE`; may be repeated")
}

func (f *runFlags) language(s *site.Site) (string, error) {
	if f.lang != "" {
		if lang := matchLanguage(f.lang, s.Languages); lang != "" {
			return lang, nil
		}
		return "", fmt.Errorf("the site has no language %q: %s", f.lang, source.Suggest(f.lang, s.Languages))
	}
	return localLanguage(s), nil
}

// localLanguage is the locale's if the site has it, else English, else the site's default.
func localLanguage(s *site.Site) string {
	locale := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"))
	return cmp.Or(matchLanguage(locale, s.Languages), matchLanguage("en", s.Languages), s.DefaultLanguage)
}

// matchLanguage finds a tag or a locale, such as pt_BR.UTF-8, among languages: exactly, else by its first part.
func matchLanguage(wanted string, languages []string) string {
	parts := func(tag string) []string {
		tag, _, _ = strings.Cut(strings.ToLower(tag), ".")
		return strings.Split(strings.NewReplacer("_", "-", "@", "-").Replace(tag), "-")
	}
	found := ""
	for _, lang := range languages {
		if slices.Equal(parts(lang), parts(wanted)) {
			return lang
		}
		if found == "" && parts(lang)[0] == parts(wanted)[0] {
			found = lang
		}
	}
	return found
}

func (f *runFlags) values() (map[string]string, error) {
	values := map[string]string{}
	for _, pair := range f.vars {
		name, value, ok := strings.Cut(pair, "=")
		if !ok || name == "" {
			return nil, fmt.Errorf("--var %s: write NAME=VALUE", pair)
		}
		values[name] = value
	}
	return values, nil
}

// request joins a guide with the values of --var and of the TARGET argument, which may be absent.
func (f *runFlags) request(g diagnose.Guide, target []string) (diagnose.Request, error) {
	values, err := f.values()
	if err != nil {
		return diagnose.Request{}, err
	}
	return diagnose.Question{Target: target, Values: values, Manual: f.manual}.Request(g)
}
