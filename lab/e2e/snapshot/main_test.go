// Package snapshot_test takes snapshots of the lab, and reads them where there is no cluster.
package snapshot_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"kubepier-docs/internal/testutil/sitetest"
	"kubepier-docs/lab/controlplane"
	"kubepier-docs/lab/labtest"
)

var shared labtest.Shared

func TestMain(m *testing.M) { os.Exit(shared.Run(m)) }

// take saves a snapshot, and returns its file and what was said of it.
func take(t *testing.T, lab *labtest.Lab, user controlplane.User, args ...string) (file, summary string) {
	t.Helper()
	file = filepath.Join(t.TempDir(), "taken.zip")
	printed := labtest.Run(t, lab.Docs(t, user, append([]string{"snapshot", "--out", file}, args...)...))
	if printed.ExitCode != 0 {
		t.Fatalf("snapshot %q: %+v", args, printed)
	}
	return file, printed.Stdout
}

// elsewhere prepares the program to read a snapshot on a machine that has no kubeconfig.
func elsewhere(t *testing.T, file string, args ...string) *exec.Cmd {
	t.Helper()
	command := exec.CommandContext(t.Context(), labtest.DocsBinary(t), append(args, "--snapshot", file)...)
	command.Env, command.Dir = []string{"HOME=" + t.TempDir()}, t.TempDir()
	return command
}

func unpacked(t *testing.T, file string) map[string]string {
	t.Helper()
	data, err := os.ReadFile(file)
	sitetest.Must(t, err)
	return sitetest.Unzip(t, data)
}

// result and scan are the public JSON, declared apart from the program's own types.
type result struct {
	Guide, Verdict, Reason, Detail string
	Snapshot, Complete             bool
	Target                         struct{ Kind, Namespace, Name string }
	Unread                         []struct{ Reason, Detail string }
	Checks                         []check
	Causes                         []struct {
		ID, Status, Reason string
		Fixes              []struct{ ID string }
	}
	Events struct {
		Status string
		Items  []struct{ Reason, Message string }
	}
}

type check struct{ ID, Status, Reason, Stdout, Stderr string }

type scan struct {
	Snapshot  bool
	Results   []result
	Unchecked []struct{ Guide, Reason, Detail string }
}

func (r result) found() (ids []string) {
	for _, c := range r.Causes {
		if c.Status == "found" {
			ids = append(ids, c.ID)
		}
	}
	return ids
}

func live[T any](t *testing.T, lab *labtest.Lab, user controlplane.User, args ...string) T {
	t.Helper()
	return labtest.Decode[T](t, labtest.Run(t, lab.Docs(t, user, append([]string{"check", "-o", "json"}, args...)...)))
}

func saved[T any](t *testing.T, file string, args ...string) T {
	t.Helper()
	return labtest.Decode[T](t, labtest.Run(t, elsewhere(t, file, append([]string{"check", "-o", "json"}, args...)...)))
}
