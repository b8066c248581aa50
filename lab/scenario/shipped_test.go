package scenario_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/yaml"

	"kubepier-docs/lab/controlplane"
	"kubepier-docs/lab/labtest"
	"kubepier-docs/lab/scenario"
)

func TestShippedScenarios(t *testing.T) {
	runner := scenario.Runner{Docs: labtest.DocsBinary(t), Site: labtest.Repo(t)}
	// The reader has only the role that rbac prints, so each complete result also proves that role.
	manifest, err := exec.CommandContext(t.Context(), runner.Docs, "rbac", "--source", runner.Site).Output()
	var role rbacv1.ClusterRole
	if err := errors.Join(err, yaml.UnmarshalStrict(manifest, &role)); err != nil || len(role.Rules) == 0 {
		t.Fatalf("kubepier-docs rbac: %v\n%s", err, manifest)
	}
	runner.ReaderRules = role.Rules
	scenarios, err := scenario.Load(runner.Site)
	if err != nil {
		t.Fatal(err)
	}
	var unstaged []*scenario.Scenario
	playOnLabs(t, runner, scenarios, func(outcome scenario.Outcome) {
		// Rarely a busy lab never reaches the state that a scenario starts from. Such a scenario gets a new lab, once.
		// A wrong result never does, nor a wait after the first expect, which may be for what a fix should have done.
		if step, ok := errors.AsType[*scenario.StepError](outcome.Err); ok && step.Staging && (step.Step == "wait" || step.Step == "nodes") {
			t.Logf("%s will be played again: %v", outcome.Scenario.ID(), outcome.Err)
			unstaged = append(unstaged, outcome.Scenario)
		} else {
			t.Errorf("%s: %v", outcome.Scenario.ID(), outcome.Err)
		}
	})
	if len(unstaged) > 0 {
		playOnLabs(t, runner, unstaged, func(outcome scenario.Outcome) { t.Errorf("%s: %v", outcome.Scenario.ID(), outcome.Err) })
	}
}

func playOnLabs(t *testing.T, runner scenario.Runner, scenarios []*scenario.Scenario, failed func(scenario.Outcome)) {
	t.Helper()
	// Much of a scenario's time is spent waiting, so three labs pay even on two cores.
	const labs = 3
	err := runner.RunAll(t.Context(), labtest.LabBinary(t), labs, scenarios, func(outcome scenario.Outcome) {
		if outcome.Skipped() && os.Getenv(controlplane.ServersVariable) != "" || errors.Is(outcome.Err, controlplane.ErrNoKubelet) {
			t.Run(outcome.Scenario.ID(), func(t *testing.T) { t.Skip(outcome.Err) })
		} else if outcome.Err != nil {
			failed(outcome)
		} else {
			t.Logf("%s: %.1f s", outcome.Scenario.ID(), outcome.Took.Seconds())
		}
	})
	if err != nil {
		t.Error(err)
	}
}

func TestTheManualListsEveryPlayedPart(t *testing.T) {
	manual, readErr := os.ReadFile(filepath.Join(labtest.Repo(t), "docs", "develop", "lab.md"))
	scenarios, err := scenario.Load(labtest.Repo(t))
	if err := errors.Join(readErr, err); err != nil {
		t.Fatal(err)
	}
	for _, s := range scenarios {
		for component := range s.Plays {
			row := regexp.MustCompile(`(?m)^\|[^|]* ` + regexp.QuoteMeta(component) + `[, ].*` + regexp.QuoteMeta("`"+s.ID()+"`"))
			if !row.Match(manual) {
				t.Errorf("docs/develop/lab.md does not say that %s plays the %s", s.ID(), component)
			}
		}
	}
}
