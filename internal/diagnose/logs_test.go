package diagnose

import (
	"strings"
	"testing"

	"kubepier-docs/internal/kube/cluster"
)

func TestALogIsCutBetweenLinesOrWords(t *testing.T) {
	long := strings.Repeat("x", tailBytes)
	for text, want := range map[string]string{
		"":        "",
		"a\r\n":   "a",
		"a\xff\n": "a\uFFFD",
		"old\n" + strings.Repeat("new\n", tailLines): strings.TrimSpace(strings.Repeat("new\n", tailLines)),
		long + "\npanic\n":                           "panic",
		"failed: token " + long + "\n":               "failed: token …",
	} {
		if got := lastLines(text); got != want {
			t.Errorf("%.40q gives %.40q, want %.40q", text, got, want)
		}
	}
}

func TestLogsAreGivenUpOnlyAfterSeveralSilentOnesInARow(t *testing.T) {
	var logs logTails
	asked, last := 0, (*cluster.Failure)(nil)
	for i, answers := range []bool{false, false, true, false, false, false, true} {
		_, last = logs.once(logGroup{exitCode: int32(i)}, func() (string, *cluster.Failure) {
			if asked++; answers {
				return "text", nil
			}
			return "", &cluster.Failure{Reason: cluster.Timeout}
		})()
	}
	if asked != 6 || last == nil || !strings.Contains(last.Detail, "no more logs after 3 in a row") {
		t.Errorf("%d logs were asked for, and the last gave %v", asked, last)
	}
}
