package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"kubepier-docs/internal/program"
	"kubepier-docs/internal/publish"
	"kubepier-docs/internal/site"
	"kubepier-docs/internal/source"
	"kubepier-docs/internal/startup"
)

const sourceUsage = "the site's folder (default: the current one if it holds kubepier.yaml, else the built-in guides)"

func (a *app) buildCommand() *cobra.Command {
	var sourceFlag, out, baseURL string
	var strict bool
	command := &cobra.Command{
		Use:   "build",
		Short: "Write the static site",
		Long: "Write the static site, for any web server. The folder changes only when the whole build succeeds,\n" +
			"and only the files of earlier builds are replaced or removed. No cluster is read.",
		Example: "  kubepier-docs build\n  kubepier-docs build --source runbooks --base-url https://example.com/runbooks/ --strict",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			base, err := site.ParseBaseURL(baseURL)
			if err != nil {
				return fmt.Errorf("--base-url: %w", err)
			}
			from, err := a.openSite(sourceFlag)
			if err != nil {
				return err
			}
			startup.FavourSpeed()
			loaded := site.Load(from)
			if baseURL == "" {
				base = loaded.Config.BaseURL
			}
			publisher := publish.New(loaded, publish.Options{BaseURL: base})
			if err := a.reportProblems(slices.Concat(publisher.Problems, loaded.LinkProblems(), loaded.StaleProblems()), strict); err != nil {
				return err
			}
			files, err := publisher.Write(command.Context(), out)
			if err != nil {
				return err
			}
			fmt.Fprintf(a.stdout, "Wrote %d files to %s (pages: %d, languages: %d).\n", files, out, len(loaded.IDs()), len(loaded.Languages))
			return nil
		},
	}
	flags := command.Flags()
	flags.StringVar(&sourceFlag, "source", "", sourceUsage)
	flags.StringVar(&out, "out", "public", "the folder to write")
	flags.StringVar(&baseURL, "base-url", "", "where the site will be published, such as https://example.com/docs/ (default: baseURL of kubepier.yaml)")
	flags.BoolVar(&strict, "strict", false, "fail on warnings, such as a broken link or a stale translation")
	_ = command.MarkFlagDirname("source")
	_ = command.MarkFlagDirname("out")
	return command
}

// reportProblems prints the warnings and returns the errors, which under strict are all of them.
func (a *app) reportProblems(problems source.Problems, strict bool) error {
	if strict && len(problems) > 0 {
		return problems
	}
	for _, warning := range problems.Warnings().Sorted() {
		fmt.Fprintln(a.stderr, program.Spell(warning.Report()))
	}
	return problems.Err()
}

// openSite chooses the site, and says on stderr which it is.
func (a *app) openSite(sourceFlag string) (site.Source, error) {
	from, err := site.Open(sourceFlag)
	if err == nil {
		fmt.Fprintf(a.stderr, "Using %s.\n", from)
	}
	return from, err
}

// loadSite is openSite for commands that need a sound site. With the error it still returns what could be loaded.
func (a *app) loadSite(sourceFlag string) (*site.Site, error) {
	from, err := a.openSite(sourceFlag)
	if err != nil {
		return nil, err
	}
	loaded := site.Load(from)
	return loaded, a.reportProblems(loaded.Problems, false)
}
