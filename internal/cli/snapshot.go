package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"kubepier-docs/internal/diagnose"
	"kubepier-docs/internal/guide/source"
)

type snapshotFlags struct {
	checkFlags
	out   string
	force bool
}

func (a *app) snapshotCommand() *cobra.Command {
	f := &snapshotFlags{checkFlags: checkFlags{output: formatText}}
	command := &cobra.Command{
		Use:   "snapshot [KIND/NAME] --out FILE",
		Short: "Save what a diagnosis reads, for someone without access to the cluster",
		Long: `Save in one file what a scan reads, and what the whole guide of each finding does. Credentials and env values are
masked before anything is written.

"check", "serve" and "mcp" then take --snapshot FILE, and need no kubeconfig and no network.

Exit codes: 0 saved, 2 bad usage or a broken site, 3 nothing could be read.`,
		Example: `  kubepier-docs snapshot -n loja --out loja.zip
  kubepier-docs snapshot deploy/web -n loja --out web.zip
  kubepier-docs snapshot -A --out - > cluster.zip`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error { return a.snapshot(command, f, args) },
	}
	f.register(command)
	flags := command.Flags()
	flags.BoolVarP(&f.allNamespaces, "all-namespaces", "A", false, "save every namespace, and the nodes")
	flags.StringVar(&f.out, "out", "", "the zip `file` to write; - for standard output")
	flags.BoolVar(&f.force, "force", false, "replace the file if it exists")
	command.ValidArgsFunction = cobra.NoFileCompletions
	return command
}

func (a *app) snapshot(command *cobra.Command, f *snapshotFlags, args []string) error {
	if len(args) > 0 && !strings.Contains(args[0], "/") {
		return fmt.Errorf("%q: write KIND/NAME, such as pod/web-1, or leave it out to save a namespace", args[0])
	}
	if err := f.validateOut(a.stdout); err != nil {
		return err
	}
	s, lang, err := a.loadGuides(&f.runFlags, nil)
	if err != nil {
		return err
	}
	values, err := f.values()
	if err != nil {
		return err
	}
	plan, err := diagnose.Question{Lang: lang, Workload: strings.Join(args, ""), AllNamespaces: f.allNamespaces, Values: values}.Plan(s)
	if err != nil {
		return err
	}
	for _, id := range f.manual {
		if !slices.ContainsFunc(plan.Scan.Guides, func(g diagnose.Guide) bool { return slices.Contains(g.CheckIDs(), id) }) {
			return fmt.Errorf("--manual %s: no guide has such a check", id)
		}
	}
	engine, err := f.engine()
	if err != nil {
		return err
	}
	defer engine.Close()

	p := a.newPrinter(command, &f.checkFlags, s, lang)
	progress := p.startProgress()
	plan.Scan.Progress = progress.update
	capture, err := engine.Capture(command.Context(), *plan.Scan, f.manual)
	progress.stop()
	if err != nil {
		return err
	}
	if capture.File == nil {
		fmt.Fprint(a.stderr, p.ScanText(terminalOf(a.stderr), capture.Scan), "\n", source.Printable(p.T("snapshot.nothing")), "\n")
		return exitUnknown
	}
	summary, name := a.stdout, f.out
	if f.out == "-" {
		summary, name = a.stderr, "FILE"
		_, err = a.stdout.Write(capture.File)
	} else {
		err = source.WriteWhole(f.out, capture.File, 0o600)
	}
	if err != nil {
		return err
	}
	_, err = io.WriteString(summary, p.CaptureText(terminalOf(summary), capture, command.Root().DisplayName(), name))
	return err
}

// validateOut finds out before the cluster is read whether the file can be written.
func (f *snapshotFlags) validateOut(stdout io.Writer) error {
	switch info, err := os.Stat(f.out); {
	case f.out == "":
		return errors.New("name the file to write: --out FILE")
	case f.out == "-" && isTerminal(stdout):
		return errors.New("--out - writes a zip file; send it to a file or a pipe")
	case f.out == "-":
		return nil
	case err == nil && !info.Mode().IsRegular():
		return fmt.Errorf("--out %s is not a regular file; name one, or - for standard output", f.out)
	case err == nil && !f.force:
		return fmt.Errorf("%s exists, and what it holds may be gone from the cluster; choose another name, or add --force", f.out)
	}
	trial, err := os.CreateTemp(filepath.Dir(f.out), ".snapshot-*")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", f.out, source.WithoutPath(err))
	}
	return errors.Join(trial.Close(), os.Remove(trial.Name()))
}
