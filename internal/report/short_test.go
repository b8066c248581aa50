package report

import (
	"fmt"
	"strings"
	"testing"

	"kubepier-docs/internal/diagnose/result"
)

// inOrder fails unless text has each part, after the one before.
func inOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	rest := text
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("no %q in its place:\n%s", part, text)
		}
	}
}

func lacks(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q is in:\n%s", part, text)
		}
	}
}

func TestEveryCauseComesBeforeTheLeadingOnesFixes(t *testing.T) {
	res := sample("said")
	res.Causes[0].ShortAdvice = "It loses data. Only then: [force]\nFirst try: [manifest]\nUndo it later."
	res.Causes[0].Fixes[0], res.Causes[0].Fixes[1] = res.Causes[0].Fixes[1], res.Causes[0].Fixes[0]
	res.Causes[2] = result.Cause{
		ID: "second", Title: "Another", Status: result.CauseFound, Severity: result.SeverityProblem, Evidence: []any{"its evidence"},
		Advice: "Mind the disk.", Fixes: []result.Fix{{ID: "wipe", Risk: result.RiskDestructive, Text: "wipe it"}},
	}
	text := english().Text(Terminal{}, res, documented)
	inOrder(t, text, "(held)", "(second)", "its evidence", "It loses data. Only then: [force]", "First try:\n  Fix: manifest", "Undo it later.", "Fix: force. Destructive",
		"come with --verbose", "show 'stuck#held' web-1 -n shop", "show 'stuck#second' web-1 -n shop", "Could not be checked", "Its node is down")
	lacks(t, text, "wipe it", "Your cluster", "Documented")
	inOrder(t, verbose().Text(Terminal{}, res, documented), "Mind the disk.", "wipe it", "Your cluster", "Documented")
}

func TestOutputsArePrintedWhereNoCauseGivesTheAnswer(t *testing.T) {
	noCauses, noneFound := sample("the output"), sample("the output")
	noCauses.Causes, noneFound.Causes = nil, noneFound.Causes[1:]
	for _, res := range []*result.Result{noCauses, noneFound} {
		text := english().Text(Terminal{}, res, documented)
		inOrder(t, text, "show stuck web-1 -n shop", "Events", "get pod web-1 -o wide", "│ the output")
		lacks(t, text, "Documented")
	}
}

func TestAShortTextNamesEachCheckThatFailed(t *testing.T) {
	res := sample("said")
	res.Checks[0].Status, res.Checks[0].Failure = result.CheckUnknown, result.Failure{Reason: result.Timeout, Detail: "get pods"}
	inOrder(t, english().Text(Terminal{}, res, documented), "? state: could not check. Timed out: get pods", "(--manual logs)")
}

func TestWhatElseIsWrongComesFirst(t *testing.T) {
	res := sample("said")
	res.Verdict, res.Complete, res.Unread, res.Causes = result.VerdictClear, true, nil, []result.Cause{{Status: result.CauseSkipped}}
	res.Elsewhere = &result.Elsewhere{Under: res.Target.Ref, Target: res.Target.Ref, Guide: "crash", Title: "It crashes"}
	text := english().Text(Terminal{}, res, documented)
	inOrder(t, "^"+text, "^? Something else is wrong\n", "It crashes", "check pod/web-1 -n shop", "\nRuled out: “A stuck Pod”")
}

func TestALongScanIsShort(t *testing.T) {
	scan := sampleScan("said")
	scan.Results = nil
	for i := range 100 {
		res := sample("said")
		res.Target.Owner.Name, res.Target.Name = fmt.Sprint("web", i), fmt.Sprint("pod", i)
		for j := range 50 {
			res.Causes[0].Evidence = append(res.Causes[0].Evidence, map[string]string{"who": "a", "why": fmt.Sprint("reason", j)})
		}
		unhealthy := scan.Unchecked[1]
		unhealthy.Target = &result.Ref{Kind: "Deployment", Name: fmt.Sprint("cart", i)}
		scan.Results, scan.Unchecked = append(scan.Results, res), append(scan.Unchecked, unhealthy)
	}
	scan.Results[70].Causes[0].ID, scan.Results[70].Causes[0].Title = "odd", "The odd one"
	text := english().ScanText(Terminal{Width: 80}, scan)
	inOrder(t, text, "100 problems", "Totals by cause", "99 ", "There is more evidence", "98 more like it", "And 93 more.", "pod70", "The odd one", "100 more like it", "A sick node: Forbidden")
	if lines := strings.Count(text, "\n"); lines > 70 {
		t.Errorf("%d lines:\n%s", lines, text)
	}
	inOrder(t, verbose().ScanText(Terminal{}, scan), "reason49", "check stuck pod99", "cart99", "searched for")
}

func TestAdviceThatNamesACheckHasItsCommand(t *testing.T) {
	res := sample("said")
	res.Causes[0].ShortAdvice = "Look at it: [state]\nThen decide."
	inOrder(t, english().Text(Terminal{}, res, documented), "Look at it: [state]\n  kubectl --context lab -n shop get pod web-1 -o wide\n", "Then decide.")
}

func TestWhatCouldNotBeReadForAnyReplicaIsSaid(t *testing.T) {
	scan := sampleScan("said")
	scan.Results[0].Unread = append(scan.Results[0].Unread, result.Failure{Reason: result.Forbidden, Detail: "list webhooks"})
	for i := range 30 {
		replica := sample("said")
		replica.Unread = append(replica.Unread, result.Failure{Reason: result.Timeout, Detail: fmt.Sprint("get log ", i)})
		scan.Results = append(scan.Results, replica)
	}
	inOrder(t, english().ScanText(Terminal{}, scan), "list nodes", "list webhooks", "get log 2", "And 27 more")
	inOrder(t, english().FindingText(Terminal{}, scan, scan.Results[0], documented), "list webhooks", "get log 7", "And 22 more")
	inOrder(t, english().ScanMarkdown(scan), "list webhooks", "get log 29")
}
