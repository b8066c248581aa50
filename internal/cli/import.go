package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"kubepier-docs/internal/guide/source"
	"kubepier-docs/internal/report/program"
	"kubepier-docs/internal/site"
	"kubepier-docs/internal/site/importer"
	"kubepier-docs/internal/site/scaffold"
)

func (a *app) importCommand() *cobra.Command {
	var lang string
	command := &cobra.Command{
		Use:   "import SOURCE DIR",
		Short: "Make a site of the runbooks that you have",
		Long: `Write a new site in DIR from a manual for Hugo, MkDocs or Docusaurus, or from a folder of Markdown. Its kubectl
commands become checks and fixes, and its old addresses lead to their pages. SOURCE is only read, and no file is ever
overwritten.`,
		Example: "  kubepier-docs import old-runbooks runbooks\n  kubepier-docs import --lang pt wiki runbooks",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 || args[0] == "" || args[1] == "" {
				return errors.New("import needs two folders: the manual to read, and a new one to write, as in `kubepier-docs import old-runbooks runbooks`")
			}
			return nil
		},
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE: func(command *cobra.Command, args []string) error {
			from, dir := args[0], args[1]
			if command.Flag("lang").Changed && !site.IsLanguage(lang) {
				return fmt.Errorf("--lang: %q is not a language tag, such as en or pt-BR", lang)
			}
			imported, err := readManual(from, dir, lang)
			if err != nil {
				return err
			}
			if err := os.MkdirAll(dir, 0o777); err != nil {
				return err
			}
			root, err := os.OpenRoot(dir)
			if err != nil {
				return err
			}
			defer root.Close()
			if _, err := root.Lstat(site.ConfigFile); err == nil {
				return fmt.Errorf("nothing was written, because %s is a site already and no file is ever overwritten: name a new folder", dir)
			}
			err = a.interrupts.write(command.Context(), func() error {
				_, err := scaffold.Write(root, imported.Files)
				return err
			})
			if err != nil {
				return err
			}
			return a.tellImport(imported, from, dir)
		},
	}
	command.Flags().StringVar(&lang, "lang", "", "the `language` of the pages that neither a folder nor a suffix gives one (default: the generator's, else en)")
	return command
}

func readManual(from, dir, lang string) (*importer.Result, error) {
	root, err := os.OpenRoot(from) // through which no link and no include leads outside
	if err != nil {
		return nil, fmt.Errorf("cannot import %s: %w; name the manual's folder", from, errors.Unwrap(err))
	}
	defer root.Close()
	if site.IsWithin(dir, from) {
		return nil, fmt.Errorf("%s is inside %s, which import never changes: name a folder beside it", dir, from)
	}
	imported, err := importer.Import(root.FS(), lang)
	if err != nil {
		return nil, fmt.Errorf("cannot import %s: %w", from, err)
	}
	if imported.WritesInto(from, dir) {
		return nil, fmt.Errorf("the new site's files would land in %s, which import never changes: name a folder beside it", from)
	}
	return imported, nil
}

// tellImport ends with the totals, so that a long list does not push them off the screen.
func (a *app) tellImport(imported *importer.Result, from, dir string) error {
	const mostLinks = 20
	var out strings.Builder
	list := func(folder string, problems source.Problems) {
		for _, problem := range problems {
			problem.File = filepath.Join(folder, problem.File)
			fmt.Fprintln(&out, problem.Error())
		}
	}
	list(from, imported.LeftOut)
	list(dir, imported.Notes)
	list(dir, imported.BrokenLinks[:min(len(imported.BrokenLinks), mostLinks)])
	if more := len(imported.BrokenLinks) - mostLinks; more > 0 {
		fmt.Fprintf(&out, "… and more broken links (%d), which `kubepier-docs build` lists.\n", more)
	}
	if out.Len() > 0 {
		out.WriteString("\n")
	}
	fmt.Fprintf(&out, "Imported %s (%s) into %s.\n", from, imported.Generator, dir)
	fmt.Fprintf(&out, "  Pages: %d (%s). Other files: %d. Old addresses: %d. Alerts: %d.\n",
		imported.Pages, strings.Join(imported.Languages, ", "), imported.Assets, imported.Addresses, imported.Alerts)
	fmt.Fprintf(&out, "  Checks: %d. Fixes: %d. Commands that could be neither: %d.\n", imported.Checks, imported.Fixes, imported.Kept)
	fmt.Fprintf(&out, "  To look at, above: %d. Broken links: %d.\n", len(imported.LeftOut)+len(imported.Notes), len(imported.BrokenLinks))
	fmt.Fprint(a.stdout, source.Printable(program.Spell(out.String())))
	if len(imported.Notes.Errors()) > 0 {
		return fmt.Errorf("the site will not build until these are corrected:\n%w", imported.Notes.Errors())
	}
	fmt.Fprint(a.stderr, program.Spell("Run `kubepier-docs serve` in that folder to see the site, and add --cluster to run its checks.\n"))
	return nil
}
