package snapshot_test

import (
	"fmt"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"kubepier-docs/internal/testutil/browsertest"
	"kubepier-docs/internal/testutil/sitetest"
	"kubepier-docs/lab/labtest"
)

// demo is what `make demo` stages, with the cause of each scenario.
var demo = []struct{ guide, variable, cause string }{
	{"node-lifecycle", "NODE", "drain-blocked"},
	{"pod-crashing", "POD", "app-error"},
	{"pod-pending", "POD", "insufficient-resources"},
	{"pod-terminating", "POD", "finalizer"},
}

func TestASnapshotOfTheDemoOutlivesTheLab(t *testing.T) {
	lab, err := labtest.New()
	sitetest.Must(t, err)
	stop := sync.OnceValue(lab.Stop)
	t.Cleanup(func() { sitetest.Must(t, stop()) })
	targets := map[string]string{}
	for _, story := range demo {
		targets[story.guide] = lab.Stage(t, labtest.Repo(t), story.guide+"/story")
	}
	file, summary := take(t, lab, lab.Reader, "-A")
	labtest.Holds(t, summary, "KiB)", "5 problems found", "What it holds", "pods/log", "--manual", "previous-log")
	labtest.Lacks(t, summary, "Masking changes")
	onCluster := map[string]result{}
	for _, story := range demo {
		onCluster[story.guide] = live[result](t, lab, lab.Reader, story.guide, targets[story.guide], "-n", "loja")
	}
	sitetest.Must(t, stop())

	t.Run("terminal", func(t *testing.T) {
		for i, story := range demo {
			lang := []string{"pt", "es", "ru", "en"}[i]
			want, got := onCluster[story.guide], saved[result](t, file, story.guide, targets[story.guide], "-n", "loja", "--lang", lang)
			if !got.Snapshot || want.Snapshot || got.Verdict != "problem" || !slices.Contains(got.found(), story.cause) || !reflect.DeepEqual(got.Causes, want.Causes) {
				t.Errorf("the cluster: %+v\nthe snapshot: %+v", want, got)
			}
			if story.guide == "pod-crashing" { // it goes on restarting, so no two readings print the same
				labtest.Lacks(t, fmt.Sprint(got), "not-captured")
				continue
			}
			for i, c := range want.Checks {
				sameOutput(t, story.guide+" "+c.ID, c, got.Checks[i])
			}
			if !reflect.DeepEqual(got.Events, want.Events) {
				t.Errorf("the cluster's events: %+v\nthe snapshot's: %+v", want.Events, got.Events)
			}
		}
		text := labtest.Run(t, elsewhere(t, file, "check"))
		labtest.Holds(t, text.Stdout, "5 problems found · all namespaces", "Snapshot from 20", "check --snapshot "+file+" pod-pending relatorios -n loja")
		labtest.Holds(t, labtest.Run(t, elsewhere(t, file, "check", "-o", "markdown")).Stdout, "Snapshot from 20")
	})

	t.Run("agent", func(t *testing.T) {
		agent := labtest.Connect(t, elsewhere(t, file, "mcp"))
		for _, story := range demo {
			answer := agent.Call(t, "run_guide", labtest.Args{"guide": story.guide, "target": targets[story.guide], "namespace": "loja"})
			labtest.Holds(t, answer.Text, append(onCluster[story.guide].found(), "snapshot from 20")...)
		}
	})

	t.Run("browser", func(t *testing.T) {
		printed, _ := labtest.Serve(t, elsewhere(t, file, "serve", "--addr", "127.0.0.1:0"))
		link, err := url.Parse(printed)
		sitetest.Must(t, err)
		tab := browsertest.Open(t)
		open := func(path, verdict string) {
			tab.Go("http://" + link.Host + path + "&" + link.RawQuery)
			tab.Wait(`document.querySelector('.live:not([aria-busy]) [data-verdict="` + verdict + `"]:not([data-stale])')`)
		}
		for _, story := range demo {
			open("/en/"+story.guide+"/?NAMESPACE=loja&"+story.variable+"="+targets[story.guide], "problem")
			found := browsertest.Eval[[]string](tab, `[...document.querySelectorAll(".prose [data-found-label]")].map(section => section.id).sort()`)
			if want := slices.Sorted(slices.Values(onCluster[story.guide].found())); !slices.Equal(found, want) {
				t.Errorf("%s marks %q, and the cluster gave %q", story.guide, found, want)
			}
			labtest.Lacks(t, tab.Text("main"), "Not in the snapshot", "Your cluster")
			if !strings.HasPrefix(tab.Text("[data-snapshot]"), "Snapshot from 20") || !strings.Contains(tab.Text(".headline"), "Snapshot from 20") || tab.Visible("[data-wait]") {
				t.Errorf("%s does not look like a snapshot", story.guide)
			}
			tab.Screenshot("snapshot-" + story.guide)
		}
		open("/ru/?NAMESPACE=", "problem")
		tab.WaitText("[data-snapshot]", "Снимок от 20")
		tab.CheckAccessible()
		tab.Screenshot("snapshot-home")
		open("/_kubepier/pt/events/?NAMESPACE=loja", "listed")
		tab.WaitText("[data-result]", "FailedScheduling")
		tab.Resize(390, 800)
		tab.Screenshot("snapshot-events")
		if errors := tab.Errors(); len(errors) > 0 {
			t.Errorf("the pages logged %q", errors)
		}
	})
}
