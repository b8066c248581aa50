// Command kubepier-lab runs a disposable, real Kubernetes control plane, and plays a site's scenarios on it.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"kubepier-docs/lab/components"
	"kubepier-docs/lab/controlplane"
)

func main() {
	// `kubepier-lab kubectl …` is the same as starting this binary under that name.
	if len(os.Args) > 1 && os.Args[1] == controlplane.Kubectl && components.Main(filepath.Base(os.Args[0])) == nil {
		os.Args = os.Args[1:]
	}
	if component := components.Main(filepath.Base(os.Args[0])); component != nil {
		os.Exit(component())
	}
	os.Exit(run())
}

// exitCode is an error that has been explained already.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprintf("exit status %d", int(c)) }

func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	go whenOrphaned(stop)

	err := rootCommand().ExecuteContext(ctx)
	if code, ok := errors.AsType[exitCode](err); ok {
		return int(code)
	}
	switch {
	case err == nil:
		return 0
	case errors.Is(err, context.Canceled):
		return 130
	default:
		fmt.Fprintln(os.Stderr, err)
		return 2
	}
}

// whenOrphaned polls, since only Linux can signal a parent's death.
func whenOrphaned(do func()) {
	for parent := os.Getppid(); os.Getppid() == parent; {
		time.Sleep(200 * time.Millisecond)
	}
	do()
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "kubepier-lab",
		Short:         "A disposable Kubernetes control plane that proves a site's guides",
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	site := root.PersistentFlags().String("source", ".", "the site whose checks/<guide>/scenarios are read")
	root.AddCommand(upCommand(site), testCommand(site), recordCommand(site), listCommand(site), &cobra.Command{
		Use:   "kubectl [ARGUMENT]...",
		Short: "Run the real kubectl of the lab's version",
		RunE: func(*cobra.Command, []string) error {
			return errors.New("kubectl must be the first argument")
		},
	})
	return root
}
