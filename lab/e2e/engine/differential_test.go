package engine

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"kubepier-docs/internal/guide/script"
	"kubepier-docs/internal/testutil/sitetest"
	"kubepier-docs/lab/labtest"
)

func commandsIn(t *testing.T, path string) []string {
	text, err := os.ReadFile(path)
	sitetest.Must(t, err)
	return slices.DeleteFunc(strings.Split(string(text), "\n"), func(line string) bool { return line == "" || line[0] == '#' })
}

func TestChecksPrintWhatTheRealToolsPrint(t *testing.T) {
	lab := shop(t)
	addResource(t, lab, "Widget", "wg")
	sitetest.Must(t, lab.ServeMetrics(t.Context()))
	defer lab.Kubectl(t, "delete", "crd", "nodes.metrics.k8s.io", "pods.metrics.k8s.io")
	t.Run("of every kind", func(t *testing.T) { compare(t, commandsIn(t, "testdata/commands.txt")) })
	t.Run("from runbooks", func(t *testing.T) { compare(t, commandsIn(t, "testdata/runbook.txt")) })
}

// compare runs the lines as one guide and in bash. Those that differ get more tries, as an event may have come
// between the two runs. A line that starts with "? " may fail.
func compare(t *testing.T, lines []string) {
	shell := bash(t, staged.Reader.Kubeconfig)
	for triesLeft := 2; len(lines) > 0; triesLeft-- {
		commands, real := make([]string, len(lines)), make([]labtest.Printed, len(lines))
		var group errgroup.Group
		group.SetLimit(3)
		for i, line := range lines {
			commands[i] = strings.TrimPrefix(line, "? ")
			command := shell(`k() { kubectl "$@"; }; NAMESPACE=loja POD=relatorios; ` + commands[i])
			group.Go(func() error { real[i] = labtest.Run(t, command); return nil })
		}
		sitetest.Must(t, group.Wait())
		ours := resultOf(t, guide(t, staged.Reader.Kubeconfig, site(t, commands...), "--var", "NAMESPACE=loja", "--var", "POD=relatorios"))
		var differing []string
		for i, got := range ours.Checks {
			mayFail := commands[i] != lines[i]
			if sameButForAges(got.Printed, real[i]) && (mayFail || got.Status == "ran" && got.ExitCode == 0) {
				continue
			}
			if differing = append(differing, lines[i]); triesLeft == 0 {
				t.Errorf("%s\nours: %+v\nreal: %+v", lines[i], got, real[i])
			}
		}
		if lines = differing; triesLeft == 0 {
			return
		}
	}
}

// age matches an age of under ten minutes, with the padding that depends on it.
var age = regexp.MustCompile(`\b(\d+m)?\d+s\b *|\b[1-9]m\b *`)

func sameButForAges(a, b labtest.Printed) bool {
	if a != b && age.MatchString(a.Stdout) {
		mask := func(text string) string {
			return regexp.MustCompile(` +`).ReplaceAllString(age.ReplaceAllString(text, "AGE "), " ")
		}
		a.Stdout, b.Stdout = mask(a.Stdout), mask(b.Stdout)
	}
	return a == b
}

// The flags of each verb are held against kubectl's in package worker; these belong to its root command.
func TestEachGlobalFlagOfKubectlIsJudged(t *testing.T) {
	flags := regexp.MustCompile(`(?m)^ +(?:-\w, )?(--[\w-]+)=`).FindAllStringSubmatch(shop(t).Kubectl(t, "options"), -1)
	if len(flags) < 20 {
		t.Fatalf("kubectl options lists %q", flags)
	}
	for _, flag := range flags {
		_, errs := script.ParseCheck("kubectl get pods "+flag[1]+"=x", nil)
		if (errs == nil) != (flag[1] == "--namespace") || errs != nil && strings.Contains(errs[0].Message, "unknown flag") {
			t.Errorf("%s: %v", flag[1], errs)
		}
	}
}
