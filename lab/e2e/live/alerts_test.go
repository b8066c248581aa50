package live_test

import (
	"fmt"
	"strings"
	"testing"

	"kubepier-docs/internal/testutil/browsertest"
	"kubepier-docs/internal/testutil/sitetest"
	"kubepier-docs/lab/labtest"
	"kubepier-docs/lab/stage"
)

// Runbooks as a team has them: no causes, no target, and variables of their own naming, or none.
const runbooks = `
-- kubepier.yaml --
extends: builtin
-- content/en/crash.md --
---
title: Our crash runbook
alerts: [KubePodCrashLooping]
vars: {NS: {kind: namespace}, POD_NAME: , CONTAINER: }
---
'''sh check id=pod
kubectl -n "$NS" get pod "$POD_NAME"
'''
'''sh check id=image
kubectl -n "$NS" get pod "$POD_NAME" -o yaml | grep "name: $CONTAINER"
'''
-- content/en/pod-pending.md --
# Ask the platform team
`

func TestAnAlertsOwnPageTakesTheBuiltinVerdict(t *testing.T) {
	tab, lab := browsertest.Open(t), shared.Get(t)
	lab.AddNodes(t, stage.Node{})
	lab.Apply(t, "loja", strings.Replace(pod("frete", "1"), "requests:", "limits: {memory: 64Mi}, requests:", 1)+pod("calm", "1")+"---\n"+
		strings.ReplaceAll(tooLarge, "web", "huge")+
		"---\n{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db}, spec: {replicas: 0, selector: {matchLabels: {app: db}}, "+
		"template: {metadata: {labels: {app: db}}, spec: {containers: [{name: db, image: db}]}}}}\n")
	lab.Steps(t, "loja", `
- wait: {object: pods --field-selector status.phase=Running, condition: Ready, count: 2}
- wait: {object: pods -l app=huge, condition: PodScheduled=False}`+crashLoop(137, "OOMKilled"))
	huge := lab.Kubectl(t, "get", "pods", "-n", "loja", "-l", "app=huge", "-o", "jsonpath={.items[0].metadata.name}")
	source := sitetest.Folder(t, runbooks).Dir
	check := func(code int, line string) labtest.Printed {
		t.Helper()
		got := labtest.Run(t, lab.Docs(t, lab.Reader, append([]string{"check", "--source", source}, strings.Fields(line)...)...))
		if got.ExitCode != code {
			t.Errorf("%s: exit code %d, want %d\n%s%s", line, got.ExitCode, code, got.Stdout, got.Stderr)
		}
		return got
	}

	labtest.Holds(t, check(1, "KubePodCrashLooping frete --var NS=loja").Stdout, "Problem found · Pod loja/frete", "Our crash runbook", "(oom-killed)",
		"built-in guide “Pod keeps crashing”", source+" pod-crashing frete -n loja", "'pod-crashing#oom-killed' frete -n loja", "pod: ")
	labtest.Holds(t, check(1, "KubePodCrashLooping frete --var NS=loja --verbose").Stdout, "/en/pod-crashing/#oom-killed")
	type result struct {
		Guide, Verdict string
		Checks         []struct{ Status string }
		Builtin        *result
	}
	got := labtest.Decode[result](t, check(0, "crash calm -n loja -o json"))
	if got.Verdict != "clear" || got.Builtin.Guide != "pod-crashing" || got.Checks[0].Status != "ran" || got.Checks[1].Status != "skipped" {
		t.Errorf("a healthy Pod gives %+v", got)
	}
	labtest.Holds(t, check(3, "crash fret -n loja").Stdout, "frete")
	labtest.Holds(t, check(1, "kubepodcrashlooping --var NS=loja").Stdout, "pod-crashing frete")
	labtest.Holds(t, check(0, "KubeStatefulSetReplicasMismatch db -n loja").Stdout, "StatefulSet loja/db")
	labtest.Holds(t, check(0, "KubePodNotReady frete -n loja").Stdout, "Something else is wrong", "Pod keeps crashing")
	replaced := check(1, "KubePodNotReady -n loja "+huge).Stdout
	labtest.Holds(t, replaced, "Ask the platform team", "(insufficient-resources)")
	labtest.Lacks(t, replaced, "#insufficient-resources")

	server := serve(t, lab, lab.Reader, "--source", source)
	tab.Go(server.page("/alerts/KubePodCrashLooping?namespace=loja&pod=frete&container=app&job=kube-state-metrics"))
	settle(tab, "problem")
	tab.WaitText(`[data-check="image"] [data-output]`, "name: app")
	labtest.Holds(t, tab.Text("h1")+tab.Text(".verdict"), "Our crash runbook", "Pod keeps crashing", "64Mi")
	labtest.Holds(t, tab.Text("[data-report] code"), "oom-killed")
	tab.CheckAccessible()
	tab.Screenshot("alert")
	tab.Click(`[data-cause="oom-killed"] h3 a`)
	tab.Wait(`location.pathname + location.search + location.hash === "/en/pod-crashing/?NAMESPACE=loja&POD=frete#oom-killed"`)

	// The fixes of a guide that has no page here come filled, and link to nothing.
	tab.Go(server.page("/alerts/kubepodnotready/?namespace=loja&pod=web&POD=" + huge))
	settle(tab, "problem")
	labtest.Holds(t, tab.Text(`[data-cause="insufficient-resources"] .fix`), "Fill in first: REQUEST", "kubectl --context lab -n loja", "deployment/huge")
	if !tab.Visible(".verdict .needs") || len(tab.Texts("[data-cause] a[href], [data-builtin] a")) > 0 {
		t.Errorf("the result links to %q", tab.Texts(".verdict a[href]"))
	}
	tab.Screenshot("alert-fixes")

	// With no object it offers those that have the symptom, and stays the reader's page.
	tab.Go(server.page("/alerts/kubepodcrashlooping/?namespace=loja"))
	settle(tab, "problem")
	tab.Click(".findings a")
	tab.Wait(`location.pathname + location.search === "/en/crash/?NS=loja&POD_NAME=frete"`)
	settle(tab, "problem")
	if errs := tab.Errors(); len(errs) > 0 {
		t.Errorf("the browser reported %v", errs)
	}
}

const forSeveralGuides = `
-- kubepier.yaml --
extends: builtin
-- content/en/all.md --
---
alerts: [KubeNodeNotReady, KubePodNotReady]
---
`

func TestAPageWithTheAlertsOfSeveralGuides(t *testing.T) {
	tab, lab := browsertest.Open(t), shared.Get(t)
	lab.AddNodes(t, stage.Node{})
	lab.Apply(t, "loja", pod("frete", "1")+pod("huge", "99"))
	lab.Steps(t, "loja", `
- wait: {object: pod/frete, condition: Ready}
- wait: {object: pod/huge, condition: PodScheduled=False}`+crashLoop(1, "Error"))
	source := sitetest.Folder(t, forSeveralGuides).Dir
	for line, want := range map[string]string{
		"KubePodNotReady huge":               "Problem found · Pod loja/huge",
		"KubeNodeNotReady agent-0":           "Node agent-0",
		"all --var POD=frete":                "Something else is wrong",
		"all agent-0 --var POD=frete":        source + " pod/frete -n loja",
		"KubePodNotReady --var NODE=agent-0": "pod-pending huge -n loja",
	} {
		got := labtest.Run(t, lab.Docs(t, lab.Reader, append([]string{"check", "--source", source, "-n", "loja"}, strings.Fields(line)...)...))
		labtest.Holds(t, got.Stdout, want)
	}

	tab.Go(serve(t, lab, lab.Reader, "--source", source).page("/en/alerts/KubePodNotReady?namespace=loja&pod=frete"))
	settle(tab, "clear")
	labtest.Holds(t, tab.Text(`.verdict[data-tone="info"] [data-elsewhere]`), "Pod loja/frete: Pod keeps crashing")
}

// crashLoop is the step that shows frete waiting to restart after such an exit.
func crashLoop(exitCode int, reason string) string {
	return fmt.Sprintf(`
- status:
    object: pod/frete
    patch:
      conditions: [{type: Ready, status: 'False'}]
      containerStatuses:
        - {name: app, image: x, ready: false, restartCount: 9, state: {running: null, waiting: {reason: CrashLoopBackOff}},
           lastState: {terminated: {exitCode: %d, reason: %s, startedAt: $NOW, finishedAt: $NOW}}}`, exitCode, reason)
}
