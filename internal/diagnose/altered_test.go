package diagnose

import (
	"testing"

	"kubepier-docs/internal/diagnose/result"
)

func TestAFindingThatLosesEvidenceToMaskingIsAltered(t *testing.T) {
	for reason, want := range map[result.Reason]bool{result.Failed: true, result.NotCaptured: true, result.TooLarge: false} {
		before := &result.Result{Verdict: result.VerdictProblem}
		after := &result.Result{Verdict: result.VerdictProblem, Unread: []result.Failure{{Reason: reason}}}
		if _, differs := compare(result.Link{}, before, after); differs != want {
			t.Errorf("%s: %t", reason, differs)
		}
	}
}
