package scenario

import (
	"encoding/json"
	"strings"
	"testing"
)

const twoCauses = `{
  "verdict": "problem", "complete": true, "target": {"found": true},
  "checks": [{"id": "placement", "status": "problem"}],
  "causes": [
    {"id": "full", "status": "found", "evidence": [{"node": "agent-0", "asked": 16, "free": "10"}], "fixes": [{"id": "shrink", "text": "one"}]},
    {"id": "taint", "status": "found", "evidence": ["spot=\"true\""]},
    {"id": "volume", "status": "unknown", "reason": "forbidden", "detail": "list persistentvolumes"},
    {"id": "gated", "status": "ruled-out"}
  ],
  "fixes": [{"id": "restart", "text": "two"}]
}`

func sample(t *testing.T) result {
	t.Helper()
	got := result{exitCode: 1}
	if err := json.Unmarshal([]byte(twoCauses), &got); err != nil {
		t.Fatal(err)
	}
	return got
}

func TestExpectNamesEachDifference(t *testing.T) {
	for expectation, want := range map[string]string{
		`causes: [full, taint], evidence: {full: [asked=16 free=10, agent-0], taint: spot="true"}, checks: {placement: problem}, unknown: volume`: "",

		"causes: [taint, full]":                            "leading cause: want taint, got full",
		"causes: full":                                     "causes: want [full], got [full taint]",
		"causes: [full, taint, gated]":                     "causes: want [full taint gated], got [full taint]",
		"causes: [full taint]":                             "causes: want",
		"verdict: problem":                                 "causes: want [], got [full taint]",
		"verdict: clear, causes: [full, taint]":            "verdict: want clear, got problem\n  exit code: want 0, got 1",
		"causes: [full, taint], complete: false":           "complete: want false, got true",
		"causes: [full, taint], evidence: {full: spot}":    `evidence of full: lacks "spot"`,
		"causes: [full, taint], evidence: {full: free=16}": `evidence of full: lacks "free=16"`,
		"causes: [full, taint], checks: {placement: ok}":   "check placement: want ok, got problem",
		"causes: [full, taint], checks: {events: ok}":      "check events: want ok, got no such check",
		"causes: [full, taint], unknown: gated":            "cause gated: want it unknown",
		"gone: true":                                       "target found: want false, got true",
		"causes: gated":                                    "volume is unknown (forbidden) list persistentvolumes",
	} {
		s, err := parse(header + "- expect: {" + expectation + "}")
		if err != nil {
			t.Fatal(err)
		}
		err = s.steps[0].action.(*expect).compare(sample(t))
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot  %v\nwant %s", expectation, err, want)
		}
	}
}

func TestFixesAreFoundInsideAndOutsideCauses(t *testing.T) {
	for id, want := range map[string]string{"shrink": "one", "restart": "two", "other": ""} {
		if text, err := sample(t).fix(id); text != want || (err != nil) != (want == "") {
			t.Errorf("%s: got %q, %v", id, text, err)
		}
	}
}
