package scenario_test

import (
	"testing"

	"kubepier-docs/lab/labtest"
	"kubepier-docs/lab/scenario"
)

func TestShippedScenarios(t *testing.T) {
	runner := scenario.Runner{Docs: labtest.DocsBinary(t), Site: labtest.Repo(t)}
	scenarios, err := scenario.Load(runner.Site)
	if err != nil {
		t.Fatal(err)
	}
	// Much of a scenario's time is spent waiting, so two labs pay even on two cores.
	const labs = 2
	err = runner.RunAll(t.Context(), labtest.LabBinary(t), labs, scenarios, func(outcome scenario.Outcome) {
		if outcome.Err != nil {
			t.Errorf("%s: %v", outcome.Scenario.ID(), outcome.Err)
		} else {
			t.Logf("%s: %.1f s", outcome.Scenario.ID(), outcome.Took.Seconds())
		}
	})
	if err != nil {
		t.Error(err)
	}
}
