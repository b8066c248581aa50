package scenario_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"kubepier-docs/internal/testutil/sitetest"
	"kubepier-docs/lab/labtest"
	"kubepier-docs/lab/scenario"
)

func play(t *testing.T, runner scenario.Runner, name string) error {
	t.Helper()
	scenarios, err := scenario.Load(runner.Site, name)
	if err != nil {
		t.Fatal(err)
	}
	runner.Docs = labtest.DocsBinary(t)
	return runner.Run(t.Context(), shared.Get(t).Cluster, scenarios[0])
}

func TestOutputsDriftUntilTheyAreRecorded(t *testing.T) {
	site := t.TempDir()
	if err := os.CopyFS(site, os.DirFS("testdata/site")); err != nil {
		t.Fatal(err)
	}
	if err := play(t, scenario.Runner{Site: site}, "cordon/cordoned"); err == nil || !strings.Contains(err.Error(), "have drifted") {
		t.Fatalf("before recording: got %v, want drift", err)
	}
	if err := play(t, scenario.Runner{Site: site, Rewrite: true}, "cordon/cordoned"); err != nil {
		t.Fatalf("recording: %v", err)
	}
	page, err := os.ReadFile(filepath.Join(site, "content", "en", "cordon.md"))
	for _, want := range []string{"Ready,SchedulingDisabled", "node/agent-0 uncordoned\n"} {
		if !strings.Contains(string(page), want) {
			t.Errorf("want %q in the page (%v):\n%s", want, err, page)
		}
	}
	if err := play(t, scenario.Runner{Site: site}, "cordon/cordoned"); err != nil {
		t.Errorf("after recording: %v", err)
	}
}

// failure plays a scenario that must time out with these words.
func failure(t *testing.T, site, name string, want ...string) (err error) {
	t.Helper()
	// The time is cut short to keep the test quick, and grows only on a machine too busy to get that far.
	for limit := 2 * time.Second; limit < time.Minute; limit *= 3 {
		err = play(t, scenario.Runner{Site: site, Timeout: limit}, name)
		if err != nil && !slices.ContainsFunc(want, func(text string) bool { return !strings.Contains(err.Error(), text) }) {
			return err
		}
	}
	t.Fatalf("got %v, want %q", err, want)
	return nil
}

func TestAWrongExpectationFailsWithItsPlace(t *testing.T) {
	_ = failure(t, "testdata/site", "cordon/wrong", "wrong.yaml:6: expect: timed out: the result differs\n  verdict: want problem, got clear")
}

func TestAFailedWaitSaysWhyAndWhetherTheProductHadRun(t *testing.T) {
	const (
		start  = "version: 1\nshows: A node that stays Ready.\ntarget: node/agent-0\nsteps:\n  - nodes: {name: agent-0}\n"
		expect = "  - expect: clear\n"
		wait   = "  - wait: Ready=False\n"
	)
	for steps, staging := range map[string]bool{wait + expect: true, expect + wait + expect: false} {
		site := sitetest.Folder(t, "")
		sitetest.Must(t, os.CopyFS(site.Dir, os.DirFS("testdata/site")))
		sitetest.Write(t, site, "checks/cordon/scenarios/ready.yaml", start+steps)
		err := failure(t, site.Dir, "cordon/ready", "wait: timed out", "agent-0: it lacks the condition Ready=False", "\n  Ready=True: KubeletReady: ")
		if step, ok := errors.AsType[*scenario.StepError](err); !ok || step.Staging != staging {
			t.Errorf("%s: got %#v, want Staging to be %t", steps, err, staging)
		}
	}
}

func TestAScenarioForANewerServerNeverPasses(t *testing.T) {
	outcome := scenario.Outcome{Err: play(t, scenario.Runner{Site: "testdata/site"}, "cordon/future")}
	if !outcome.Skipped() {
		t.Errorf("got %v, want it skipped", outcome.Err)
	}
}

func TestAScenarioProvesABuiltinGuideThatTheSiteExtends(t *testing.T) {
	site := sitetest.Folder(t, `
-- kubepier.yaml --
extends: builtin
-- content/en/index.md --
-- checks/rollout-stalled/scenarios/parked.yaml --
version: 1
shows: A StatefulSet that wants no Pod.
target: statefulset/db
steps:
  - apply:
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: {name: db}
      spec: {replicas: 0, selector: {matchLabels: {app: db}}, template: {metadata: {labels: {app: db}}, spec: {containers: [{name: db, image: db}]}}}
  - expect: {verdict: clear, causes: [scaled-to-zero]}
`)
	if err := play(t, scenario.Runner{Site: site.Dir}, "rollout-stalled/parked"); err != nil {
		t.Error(err)
	}
}
