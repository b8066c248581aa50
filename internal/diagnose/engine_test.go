package diagnose_test

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"kubepier-docs/internal/diagnose"
	"kubepier-docs/internal/diagnose/result"
	"kubepier-docs/internal/testutil/sitetest"
)

const (
	frete = "frete-56467456f7-qsgp5"

	crashing    = "pod-crashing pod/" + frete + " problem app-error"
	stalled     = "rollout-stalled deployment/frete problem pods-failing"
	pending     = "pod-pending pod/relatorios problem insufficient-resources"
	terminating = "pod-terminating pod/carrinho problem finalizer node-unreachable"
	deadNode    = "node-lifecycle node/agent-2 problem unplanned-not-ready"
	drain       = "node-lifecycle node/agent-3 problem drain-blocked drain-in-progress"
	noClaim     = "pod-pending pod/database problem claim-missing"
	overQuota   = "pod-not-created replicaset/worker-64995697f problem quota-exceeded"
	refused     = "rollout-stalled deployment/worker problem pods-refused"
	mistyped    = "service-no-endpoints service/api problem selector-mismatch"
	masked      = "mode pod/api unknown not-captured"
)

func TestAScanFindsWhatIsInItsScope(t *testing.T) {
	for name, c := range map[string]struct {
		snapshot string
		question diagnose.Question
		want     []string
	}{
		"all, as it was taken":          {"cluster", diagnose.Question{}, []string{crashing, stalled, pending, terminating, deadNode, drain, noClaim, overQuota, refused, mistyped, masked}},
		"a namespace, and a dead node":  {"cluster", diagnose.Question{Namespace: "loja"}, []string{crashing, stalled, pending, terminating, deadNode}},
		"a healthy namespace":           {"cluster", diagnose.Question{Namespace: "healthy"}, nil},
		"a namespace that is not there": {"cluster", diagnose.Question{Namespace: "lojaa"}, []string{"unchecked not-found"}},
		"labels":                        {"cluster", diagnose.Question{Selector: "app=database"}, []string{noClaim}},
		"one guide":                     {"cluster", diagnose.Question{Guide: "pod-pending"}, []string{pending, noClaim}},
		"a workload":                    {"cluster", diagnose.Question{Workload: "deploy/worker", Namespace: "broken"}, []string{overQuota, refused}},
		"a healthy Service":             {"cluster", diagnose.Question{Workload: "svc/web", Namespace: "healthy"}, nil},
		"a kind that no guide covers":   {"cluster", diagnose.Question{Workload: "quota/pods", Namespace: "broken"}, []string{"unchecked no-guide"}},
		"a kind that was not saved":     {"cluster", diagnose.Question{Workload: "configmap/settings", Namespace: "loja"}, []string{"unchecked not-captured"}},
		"a workload, as it was taken":   {"workload", diagnose.Question{}, []string{crashing, stalled}},
		"a namespace that is not saved": {"workload", diagnose.Question{Namespace: "healthy"}, []string{"unchecked not-captured"}},
		"all, of one namespace":         {"developer", diagnose.Question{AllNamespaces: true}, []string{"unchecked forbidden", "unchecked not-captured"}},
	} {
		t.Run(name, func(t *testing.T) {
			if got := lines(scan(t, stored(t, c.snapshot), c.question)); !slices.Equal(got, slices.Sorted(slices.Values(c.want))) {
				t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(c.want, "\n"))
			}
		})
	}
}

func TestOneFaultIsOneFinding(t *testing.T) {
	got := map[string]string{}
	for _, res := range scan(t, stored(t, "cluster"), diagnose.Question{}).Results {
		for _, by := range res.ExplainedBy {
			got[res.Target.Name] = by.Name
		}
	}
	// The Pod on the dead node has a finalizer too, and so is a finding of its own.
	if want := map[string]string{"frete": frete, "worker": "worker-64995697f"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestARunAgreesWithTheScanAndRunsItsChecks(t *testing.T) {
	engine := stored(t, "cluster")
	for _, scanned := range scan(t, engine, diagnose.Question{}).Results {
		found := run(t, engine, scanned.Guide, scanned.Target.Namespace, scanned.Target.Value)
		if !reflect.DeepEqual(found.Causes, scanned.Causes) || !found.Snapshot || !found.Time.Equal(engine.Snapshot.Time.Truncate(time.Second)) {
			t.Errorf("the scan: %+v\nthe run: %+v", scanned, found.Result)
		}
		if found.Verdict == result.VerdictProblem && !slices.ContainsFunc(found.Checks, func(c result.Check) bool { return c.Stdout != "" }) {
			t.Errorf("%s printed nothing: %+v", line(found.Result), found.Checks)
		}
	}
}

func TestARunTellsAbsentFromUnreadFromUnsaved(t *testing.T) {
	for _, c := range []struct{ snapshot, guide, namespace, target, want string }{
		{"cluster", "pod-pending", "loja", "relatorio", "pod-pending pod/relatorio unknown not-found"},
		{"workload", "pod-pending", "broken", "database", "pod-pending pod/database unknown not-captured"},
		{"developer", "node-lifecycle", "", "agent-2", "node-lifecycle node/agent-2 unknown forbidden"},
		{"developer", "node-lifecycle", "", "agent-3", "node-lifecycle node/agent-3 unknown not-captured"},
	} {
		found := run(t, stored(t, c.snapshot), c.guide, c.namespace, c.target)
		if got := line(found.Result); got != c.want || (len(found.Target.Similar) > 0) != (found.Reason == result.NotFound) {
			t.Errorf("got %s with the suggestions %q, want %s", got, found.Target.Similar, c.want)
		}
	}
}

func TestACauseStandsWhenItsLogCannotBeRead(t *testing.T) {
	found := run(t, stored(t, "developer"), "pod-crashing", "loja", frete)
	if line(found.Result) != crashing || found.Complete || found.Unread[0].Reason != result.Forbidden {
		t.Errorf("got %s, and unread %v", line(found.Result), found.Unread)
	}
}

func TestAClearGuideSaysWhatElseIsWrong(t *testing.T) {
	found := run(t, stored(t, "cluster"), "pod-pending", "loja", frete)
	if found.Verdict != result.VerdictClear || found.Elsewhere == nil || found.Elsewhere.Guide != "pod-crashing" {
		t.Errorf("got %s, and elsewhere %+v", line(found.Result), found.Elsewhere)
	}
}

func TestAManualCheckRunsOnlyWhenAsked(t *testing.T) {
	engine := stored(t, "cluster")
	for want, manual := range map[result.CheckStatus][]string{result.CheckSkipped: nil, result.CheckRan: {"previous-log"}} {
		checks := run(t, engine, "pod-crashing", "loja", frete, manual...).Checks
		check := checks[slices.IndexFunc(checks, func(c result.Check) bool { return c.ID == "previous-log" })]
		if check.Status != want || strings.Contains(check.Stdout, "CARRIER_URL") != (manual != nil) {
			t.Errorf("with %q: %+v", manual, check)
		}
	}
}

func TestAFixCarriesTheContextAndTheValues(t *testing.T) {
	fix := run(t, stored(t, "workload"), "pod-crashing", "", frete).CausesThatAre(result.CauseFound)[0].Fixes[0]
	if !strings.HasPrefix(fix.Text, "kubectl --context lab -n loja set env deployment/frete ") || !slices.Equal(fix.Needs, []string{"VALUE"}) {
		t.Errorf("got %+v", fix)
	}
}

func TestPickersAndEventsReadTheSameCluster(t *testing.T) {
	engine := stored(t, "cluster")
	g, err := diagnose.FindGuide(library(), "en", "pod-pending")
	sitetest.Must(t, err)
	options, failure := engine.Options(t.Context(), g, g.TargetVar(), map[string]string{"NAMESPACE": "loja"}, "r")
	if failure != nil || len(options) != 3 || options[0] != (diagnose.Option{Name: "relatorios", Symptom: true}) || options[1].Symptom {
		t.Errorf("the options: %v, %v", options, failure)
	}
	meant, unread := engine.FindWorkloads(t.Context(), diagnose.ScanRequest{Workload: "web", AllNamespaces: true})
	if unread != nil || len(meant) != 1 || meant[0].Workload != "deployments.apps/web" || meant[0].Namespace != "healthy" {
		t.Errorf("the workloads named web: %+v, %v", meant, unread)
	}
	log := engine.EventLog(t.Context(), "en", diagnose.EventFilter{Namespace: "broken", Type: "warning", Reason: "FailedCreate"})
	if log.Total == 0 || slices.ContainsFunc(log.Items, func(e result.Event) bool { return !strings.Contains(e.Message, "exceeded quota") }) {
		t.Errorf("the events: %+v", log.Items)
	}
	if log := stored(t, "workload").EventLog(t.Context(), "en", diagnose.EventFilter{Namespace: "broken"}); log.Status != result.EventsUnknown || log.Reason != result.NotCaptured {
		t.Errorf("events that were not saved: %+v", log.Events)
	}
}

func TestNothingWaitsOnASnapshotOrOutlivesItsContext(t *testing.T) {
	engine := stored(t, "workload")
	waiting := diagnose.Question{Wait: diagnose.Wait{Time: time.Hour}}
	if _, err := engine.Scan(t.Context(), *plan(t, waiting).Scan); err == nil || !strings.Contains(err.Error(), "never changes") {
		t.Errorf("a scan that waits: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := engine.Run(ctx, *plan(t, diagnose.Question{Guide: "pod-crashing", Target: []string{frete}}).Run); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled run: %v", err)
	}
}

func TestAdviceClaimsNothingThatOnlyAWithheldFixWouldShow(t *testing.T) {
	survey := scan(t, stored(t, "developer"), diagnose.Question{Workload: "deploy/frete"}) // who may not read the log
	c := survey.Groups()[0][0].CausesThatAre(result.CauseFound)[0]
	if c.ID != "app-error" || len(c.Fixes) > 0 || strings.Contains(c.Advice, "names a variable") {
		t.Errorf("%s offers %v, and says:\n%s", c.ID, c.Fixes, c.Advice)
	}
}
