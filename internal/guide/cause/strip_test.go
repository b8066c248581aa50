package cause

import "testing"

func TestStrippedRulesFindNothingClear(t *testing.T) {
	rules := mustParse(t, "causes: [{id: never, when: 'false'}]")
	rules.Strip()
	if got := statuses(rules.Begin(t.Context(), &world{}, Subject{}).Causes()); got != "never=unknown" {
		t.Errorf("got %s", got)
	}
}
