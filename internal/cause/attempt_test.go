package cause

import (
	"errors"
	"reflect"
	"testing"
)

type eventsRefused struct{ Host }

func (eventsRefused) Events() ([]map[string]any, error) { return nil, errors.New("forbidden") }

func TestAttemptKeepsEvidenceThatARefusalWouldLose(t *testing.T) {
	rules, problems := Parse("causes.yaml", `
version: 1
causes:
  - id: any
    when: "true"
    evidence: "[attempt(target.kind, 'unused')] + attempt(events.map(e, e.reason), ['no events'])"
`)
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	got := rules.Begin(t.Context(), eventsRefused{}, Subject{Target: map[string]any{"kind": "Pod"}}).Causes()[0]
	if want := []any{"Pod", "no events"}; got.Err != nil || !reflect.DeepEqual(got.Evidence, want) {
		t.Errorf("evidence is %v (%v), want %v", got.Evidence, got.Err, want)
	}
}
