package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"kubepier-docs/internal/cli/startup"
	"kubepier-docs/internal/guide/source"
	"kubepier-docs/internal/report/program"
	"kubepier-docs/internal/site"
	"kubepier-docs/internal/site/importer"
	"kubepier-docs/internal/web/publish"
)

const sourceUsage = "the site's folder (default: the nearest with a kubepier.yaml, from here up, else the built-in guides)"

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
			if sourceFlag == "" && !command.Flag("out").Changed {
				out = filepath.Join(site.Nearest(), out)
			}
			var elsewhere source.Problems
			if from.Dir == "" {
				elsewhere = importer.Surrounding()
			}
			startup.FavourSpeed()
			whole := site.LoadStatic(from)
			loaded := whole.Published()
			if baseURL == "" {
				base = loaded.Config.BaseURL
			}
			publisher := publish.New(loaded, publish.Options{BaseURL: base})
			problems := slices.Concat(elsewhere, publisher.Problems, loaded.LinkProblems(), loaded.Tracker.StaleProblems(), importer.ForeignMarkup(loaded))
			if err := a.reportProblems(problems, strict); err != nil {
				return err
			}
			var files int
			err = a.interrupts.write(command.Context(), func() (err error) {
				files, err = publisher.Write(command.Context(), out)
				return err
			})
			if err != nil {
				return err
			}
			a.tellDrafts(whole.Drafts())
			fmt.Fprintf(a.stdout, "Wrote %d files to %s (pages: %d, languages: %d)%s.\n", files, out, len(loaded.OwnIDs()), len(loaded.Languages), inheritedNote(loaded))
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

func inheritedNote(s *site.Site) string {
	if count := len(s.IDs()) - len(s.OwnIDs()); count > 0 {
		return fmt.Sprintf(", with %d built-in pages", count)
	}
	return ""
}

func (a *app) tellDrafts(files []string) {
	const most = 10
	if len(files) > most {
		files = append(files[:most], fmt.Sprintf("and %d more", len(files)-most))
	}
	if len(files) > 0 {
		fmt.Fprintf(a.stderr, "Left out as drafts: %s.\n", source.Printable(strings.Join(files, ", ")))
	}
}

// reportProblems prints the warnings and returns the errors, which under strict are all of them.
func (a *app) reportProblems(problems source.Problems, strict bool) error {
	if strict && len(problems) > 0 {
		return problems
	}
	a.warn(problems)
	return problems.Err()
}

func (a *app) warn(problems source.Problems) {
	for _, warning := range problems.Warnings().Sorted() {
		fmt.Fprintln(a.stderr, source.Printable(program.Spell(warning.Report())))
	}
}

// openSite chooses the site, and says on stderr which it is.
func (a *app) openSite(sourceFlag string) (site.Source, error) {
	from, err := site.Open(sourceFlag)
	if err == nil && sourceFlag != "" {
		err = importer.NoSite(from.FS, sourceFlag)
	}
	if err == nil {
		a.warn(from.Warnings)
		fmt.Fprintf(a.stderr, "Using %s.\n", from)
	}
	return from, err
}

// loadSite is openSite for commands that run guides. It holds no draft but the one that the command's first argument and --lang name.
func (a *app) loadSite(sourceFlag string) (*site.Site, error) {
	from, err := a.openSite(sourceFlag)
	if err != nil {
		return nil, err
	}
	whole := site.LoadToRun(from)
	loaded := whole.Published()
	if a.running.Flags().NArg() > 0 {
		id, _, _ := strings.Cut(a.running.Flags().Arg(0), "#")
		lang, _ := a.running.Flags().GetString("lang") // "" for a command that has no such flag
		loaded = whole.PublishedWith(id, lang)
		for _, page := range loaded.Versions(id) {
			if loaded.IsDraft(page) {
				fmt.Fprintf(a.stderr, "%s is a draft: it runs only when it is named.\n", source.Printable(page.File))
			}
		}
	}
	a.warn(loaded.Problems)
	return loaded, nil
}
