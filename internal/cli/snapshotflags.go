package cli

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	kubepierdocs "kubepier-docs"
	"kubepier-docs/internal/diagnose"
	"kubepier-docs/internal/kube/snapshot"
	"kubepier-docs/internal/kube/worker"
)

// registerSnapshot lets a command read a snapshot in the place of a cluster.
func (f *clusterFlags) registerSnapshot(command *cobra.Command) {
	command.Flags().StringVar(&f.snapshot, "snapshot", "", "read this snapshot `file` and no cluster")
	command.Flags().BoolVar(&f.demo, "demo", false, "read the built-in snapshot of a small cluster with several problems")
	command.PreRunE = func(command *cobra.Command, _ []string) error {
		if command.Flag("snapshot").Changed && f.snapshot == "" { // an unset variable of the shell must not lead to the real cluster
			return errors.New("--snapshot needs the name of a file")
		}
		if f.demo && f.snapshot != "" {
			return errors.New("--demo is a snapshot too; give only one")
		}
		for _, name := range []string{"kubeconfig", "context", "as", "as-group"} {
			if f.readsSnapshot() && command.Flag(name).Changed {
				return fmt.Errorf("--%s is for a live cluster; leave it out to read a snapshot", name)
			}
		}
		return nil
	}
	_ = command.MarkFlagFilename("snapshot", "zip")
}

func (f *clusterFlags) readsSnapshot() bool { return f.demo || f.snapshot != "" }

// snapshotArgs make another command of this program read the same snapshot.
func (f *clusterFlags) snapshotArgs() []string {
	switch {
	case f.demo:
		return []string{"--demo"}
	case f.snapshot != "":
		return []string{"--snapshot", f.snapshot}
	}
	return nil
}

func (f *clusterFlags) snapshotEngine(limits worker.Limits) (*diagnose.Engine, error) {
	open := snapshot.Open
	if f.demo {
		open = func(string) (*snapshot.Snapshot, error) {
			return snapshot.Read(bytes.NewReader(kubepierdocs.Demo), int64(len(kubepierdocs.Demo)))
		}
	}
	s, err := open(f.snapshot)
	if err != nil {
		return nil, err
	}
	engine, err := diagnose.NewSnapshotEngine(s, f.options.Namespace, limits)
	if err != nil {
		return nil, fmt.Errorf("%s: the snapshot is damaged: %w", f.snapshot, err)
	}
	return engine, nil
}
