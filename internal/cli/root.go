// Package cli holds the commands: flags in, exit code out.
package cli

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	"k8s.io/klog/v2"

	"kubepier-docs/internal/guide/source"
	"kubepier-docs/internal/kube/worker"
	"kubepier-docs/internal/report/program"
)

// exitCode is an error that has been reported already, and only sets the exit code.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

const (
	exitProblem     exitCode = 1
	exitUsage       exitCode = 2 // or a broken site
	exitUnknown     exitCode = 3
	exitInterrupted exitCode = 130 // as a shell reports SIGINT
)

type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	interrupts     interrupts
	running        *cobra.Command
}

// Main runs the command line of this process, and returns its exit code.
func Main() int {
	if len(os.Args) == 2 && os.Args[1] == worker.Arg {
		worker.Main()
	}
	prepareConsole()
	klog.SetLogger(logr.Discard()) // client-go logs the failures that it also returns

	a := &app{stdout: os.Stdout, stderr: os.Stderr}
	ctx := a.interrupts.watch()
	a.stdin = interruptibleReader{ctx, os.Stdin}
	root := a.rootCommand()
	if program.IsCompleter() {
		root.SetArgs(append([]string{cobra.ShellCompRequestCmd}, os.Args[1:]...))
		root.SetErr(io.Discard) // kubectl would show cobra's note on the directive
	}
	err := root.ExecuteContext(ctx)
	// What failed after a signal failed because of it. SIGTERM is how a service manager stops serve, which is no failure.
	if ctx.Err() != nil && (err != nil || a.interrupts.ctrlC.Load()) {
		return int(exitInterrupted)
	}
	if code, reported := errors.AsType[exitCode](err); reported || err == nil {
		return int(code)
	}
	fmt.Fprintln(a.stderr, source.Printable(program.Spell(err.Error())))
	return int(exitUsage)
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:              program.Product,
		Annotations:      map[string]string{cobra.CommandDisplayNameAnnotation: program.Name()},
		Short:            "Kubernetes troubleshooting guides that run themselves. It only ever reads a cluster.",
		SilenceErrors:    true,
		SilenceUsage:     true,
		PersistentPreRun: func(command *cobra.Command, _ []string) { a.running = command },
	}
	// A plugin is completed through kubectl's script; cobra's would name a program that is not installed.
	root.CompletionOptions.DisableDefaultCmd = program.Name() != program.Product
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, command.CommandPath())
	})
	root.AddCommand(
		a.buildCommand(),
		a.serveCommand(),
		a.checkCommand(),
		a.mcpCommand(),
		a.snapshotCommand(),
		a.listCommand(),
		a.showCommand(),
		a.recordCommand(),
		a.initCommand(),
		a.importCommand(),
		a.newCommand(),
		a.translationsCommand(),
		a.rbacCommand(),
		a.versionCommand(),
	)
	for _, command := range root.Commands() {
		command.Example = program.Spell(command.Example)
	}
	return root
}
