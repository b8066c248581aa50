package diagnose_test

import (
	"fmt"
	"os"
	"slices"
	"sync"
	"testing"

	"kubepier-docs/internal/diagnose"
	"kubepier-docs/internal/diagnose/result"
	"kubepier-docs/internal/kube/snapshot"
	"kubepier-docs/internal/kube/worker"
	"kubepier-docs/internal/site"
	"kubepier-docs/internal/testutil/sitetest"
)

// These tests run the engine on snapshots of the lab, and so need no cluster.
//
//	cluster    the demo in loja; a Deployment and its Service in healthy; in broken, a missing claim, a full quota,
//	           a mistyped selector and the Pod that testdata/site's own guide is about
//	developer  loja, as someone who may read only its workloads and events
//	workload   deploy/frete in loja

func TestMain(m *testing.M) {
	if slices.Equal(os.Args[1:], []string{worker.Arg}) {
		worker.Main()
	}
	os.Exit(m.Run())
}

var library = sync.OnceValue(func() *site.Site { return site.Load(site.Source{FS: os.DirFS("testdata/site")}) })

func storedAt(name string) string { return "../kube/snapshot/testdata/version1-" + name + ".zip" }

func stored(t *testing.T, name string) *diagnose.Engine {
	t.Helper()
	s, err := snapshot.Open(storedAt(name))
	sitetest.Must(t, err)
	return engineOn(t, s)
}

func engineOn(t *testing.T, s *snapshot.Snapshot) *diagnose.Engine {
	t.Helper()
	engine, err := diagnose.NewSnapshotEngine(s, "", worker.DefaultLimits)
	sitetest.Must(t, err)
	t.Cleanup(engine.Close)
	return engine
}

func plan(t *testing.T, question diagnose.Question) diagnose.Plan {
	t.Helper()
	question.Lang = "en"
	planned, err := question.Plan(library())
	sitetest.Must(t, err)
	return planned
}

func scan(t *testing.T, engine *diagnose.Engine, question diagnose.Question) *diagnose.Survey {
	t.Helper()
	survey, err := engine.Scan(t.Context(), *plan(t, question).Scan)
	sitetest.Must(t, err)
	return survey
}

func run(t *testing.T, engine *diagnose.Engine, guide, namespace, target string, manual ...string) *diagnose.Diagnosis {
	t.Helper()
	found, err := engine.Run(t.Context(), *plan(t, diagnose.Question{Guide: guide, Namespace: namespace, Target: []string{target}, Manual: manual}).Run)
	sitetest.Must(t, err)
	return found
}

// line is a result in short: its guide, its target, and its found causes or else why it is unknown.
func line(res *result.Result) string {
	text := fmt.Sprint(res.Guide, " ", res.Target.Ref, " ", res.Verdict)
	for _, c := range res.CausesThatAre(result.CauseFound) {
		text += " " + c.ID
	}
	if res.Reason != "" {
		text += " " + string(res.Reason)
	}
	return text
}

func lines(survey *diagnose.Survey) (all []string) {
	for _, res := range survey.Results {
		all = append(all, line(res))
	}
	for _, entry := range survey.Unchecked {
		all = append(all, "unchecked "+string(entry.Reason))
	}
	slices.Sort(all)
	return slices.Compact(all)
}
