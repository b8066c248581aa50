package mcp

import (
	"fmt"
	"regexp"
	"testing"

	"kubepier-docs/internal/diagnose/result"
	"kubepier-docs/internal/report"
	"kubepier-docs/internal/site"
)

func TestAnAnswerWithoutACauseHasWhatThereIsToGoBy(t *testing.T) {
	res := &result.Result{
		Verdict:     result.VerdictProblem,
		FixSections: []result.Cause{{Title: "Mitigation", Advice: "Save its files.", ShortAdvice: "Save its files.", Fixes: []result.Fix{{ID: "drop"}}}},
		Events:      &result.Events{Status: result.EventsListed, Total: 1, Items: []result.Event{{Type: "Normal", Reason: "Pulling", Message: "an image"}}},
	}
	for i := range 500 {
		res.Unread = append(res.Unread, result.Failure{Reason: result.Forbidden, Detail: fmt.Sprint("get log ", i)})
	}
	w := &writer{Words: report.Words{Strings: site.Load(site.Builtin()).Strings("en")}, advised: map[string]bool{}}
	w.run(res, nil)
	want := regexp.MustCompile(`(?s)get log 9\nAnd 490 more.*## Mitigation\nSave its files.\nFix: drop.*data\| 0s ago, Pulling: an image$`)
	if got := new(keptAnswers).firstPage(&w.answer); !want.MatchString(got) {
		t.Error(got)
	}
}
