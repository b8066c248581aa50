package diagnose

import (
	"testing"

	"kubepier-docs/internal/diagnose/result"
)

func TestAFindingThatLosesEvidenceToMaskingIsAltered(t *testing.T) {
	for reason, want := range map[result.Reason]bool{result.Failed: true, result.NotCaptured: true, result.TooLarge: false} {
		before := &result.Result{Verdict: result.VerdictProblem, Checks: []result.Check{}}
		after := &result.Result{Verdict: result.VerdictProblem, Unread: []result.Failure{{Reason: reason}}}
		if _, differs := compare(result.Link{}, before, after); differs != want {
			t.Errorf("%s: %t", reason, differs)
		}
		before.Checks = nil
		if _, differs := compare(result.Link{}, before, after); differs {
			t.Errorf("%s: a finding of the scan alone is altered, though it may only have asked for another replica's log", reason)
		}
	}
}
