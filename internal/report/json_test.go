package report_test

import (
	"strings"
	"testing"

	"kubepier-docs/internal/diagnose/result"
	"kubepier-docs/internal/report"
)

func TestAScanIsTheSameJSONWrittenInPartsAsWhole(t *testing.T) {
	scan := result.Scan{Selector: "\n  \"results\": [", Results: []*result.Result{{Title: "é\x7f\u009b\u202e<"}, {Causes: []result.Cause{{ID: "a"}}}}}
	var inParts, whole strings.Builder
	if report.JSON(&inParts, &scan) != nil || report.JSON(&whole, scan) != nil || inParts.String() != whole.String() {
		t.Errorf("got\n%s\nwant\n%s", &inParts, &whole)
	}
	if want := `"é\u007f\u009b\u202e<"`; !strings.Contains(inParts.String(), want) {
		t.Errorf("no %s in\n%s", want, &inParts)
	}
}
