package oncall_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"kubepier-docs/internal/diagnose"
	"kubepier-docs/internal/kube/cluster"
	"kubepier-docs/internal/kube/worker"
	"kubepier-docs/internal/site"
	"kubepier-docs/internal/testutil/sitetest"
	"kubepier-docs/lab/labtest"
	"kubepier-docs/lab/stage"
)

func TestAScanOfANamespaceReadsNoOtherUnlessAPodIsPending(t *testing.T) {
	lab := shared.Get(t)
	lab.AddNodes(t, stage.Node{})
	lab.Apply(t, "other", pod("neighbour", fits))
	lab.Apply(t, "loja", workload("Deployment", "web", "replicas: 2", fits)+crashing("broken"))
	lab.Steps(t, "loja", "- wait: {object: deploy/web, condition: Available}\n- kubectl: expose deploy/web --port 80"+crashes)
	elsewhere := func() (addresses []string) {
		before := len(must(lab.ReaderRequests()))
		reader(lab).run(t, 1, "check -n loja")
		for _, r := range must(lab.ReaderRequests())[before:] {
			isAboutNamespaces := r.ObjectRef.Resource != "" && !slices.Contains([]string{"nodes", "mutatingwebhookconfigurations", "validatingwebhookconfigurations", "apiservices"}, r.ObjectRef.Resource)
			if isAboutNamespaces && r.ObjectRef.Namespace != "loja" {
				addresses = append(addresses, r.RequestURI)
			}
		}
		return addresses
	}
	if got := elsewhere(); len(got) > 0 {
		t.Errorf("it read %q", got)
	}
	lab.Apply(t, "loja", pod("big", tooBig))
	lab.Steps(t, "loja", "[wait: {object: pod/big, condition: PodScheduled=False}]")
	if got := elsewhere(); len(got) != 1 || !strings.HasPrefix(got[0], "/api/v1/pods?") {
		t.Errorf("to see what the nodes have free, it read %q", got)
	}
}

// crashing is a Pod that the step crashes puts in a loop.
func crashing(name string) string {
	return "---\n{apiVersion: v1, kind: Pod, metadata: {name: " + name + ", labels: {crashes: 'yes'}, annotations: {kubepier-lab/hold: 'true'}}, spec: {nodeName: agent-0, " + fits + "}}\n"
}

const crashes = `
- status:
    object: pods -l crashes=yes
    patch:
      phase: Running
      containerStatuses:
        - {name: app, image: app, imageID: '', ready: false, restartCount: 5, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1, reason: Error}}}`

const boundless = `
-- content/en/wide.md --
---
target: MAP
vars: {NAMESPACE: {kind: namespace}, MAP: {kind: configmap}}
---
## Wide {#wide}
-- checks/wide/causes.yaml --
symptom: has(target.data.wide)
causes:
  - id: wide
    when: 'true'
    evidence: lists.range(230).map(i, string(i))
    explainedBy: "lists.range(150).map(i, {'kind': 'ConfigMap', 'name': target.metadata.name + string(i)})"
`

func TestAScanSaysWhatItsLimitsLeftOut(t *testing.T) {
	lab := shared.Get(t)
	me := reader(lab)
	lab.AddNodes(t, stage.Node{})

	t.Run("logs", func(t *testing.T) {
		var pods strings.Builder
		for i := range 22 {
			pods.WriteString(crashing(fmt.Sprint("broken-", i)))
		}
		lab.Apply(t, "logs", pods.String())
		lab.Steps(t, "logs", crashes)
		const said = "a scan reads at most 20 logs"
		printed := me.run(t, 1, "check -n logs -o json")
		equal(t, "results without their log", len(slices.DeleteFunc(labtest.Decode[scan](t, printed).Results, func(r result) bool { return r.Complete })), 2)
		equal(t, "results that say so", strings.Count(printed.Stdout, said), 2)
		labtest.Holds(t, strings.Join(strings.Fields(me.run(t, 1, "check -n logs").Stdout), " "), said)
	})

	t.Run("evidence, and objects out of scope", func(t *testing.T) {
		for _, name := range []string{"a", "b"} {
			lab.Apply(t, "wide", "{apiVersion: v1, kind: ConfigMap, metadata: {name: "+name+"}, data: {wide: 'yes'}}")
		}
		printed := me.run(t, 1, "check -n wide -o json --source", sitetest.Folder(t, boundless).Dir)
		equal(t, "causes with more evidence", strings.Count(printed.Stdout, `"moreEvidence": 30`), 2)
		got := labtest.Decode[scan](t, printed).Results
		equal(t, "complete", fmt.Sprint(got[0].Complete, got[1].Complete), "true false")
		labtest.Holds(t, printed.Stdout, "a scan follows at most 200 objects")
	})

	t.Run("objects that explain a cause", func(t *testing.T) {
		site := sitetest.Folder(t, strings.Replace(boundless, "lists.range(150)", "lists.range(201)", 1)).Dir
		printed := me.run(t, 1, "check wide a -n wide -o json --source", site)
		labtest.Holds(t, printed.Stdout, `"a199"`, "a cause names at most 200 objects")
		labtest.Lacks(t, printed.Stdout, `"a200"`)
	})

	t.Run("Pods of a workload", func(t *testing.T) {
		lab.Apply(t, "many", workload("Deployment", "web", "replicas: 52", "nodeSelector: {pool: absent}, "+fits))
		labtest.Eventually(t, func(context.Context) error {
			printed := labtest.Run(t, lab.Docs(t, lab.Reader, "check", "rollout-stalled", "deploy/web", "-n", "many", "-o", "json"))
			if !strings.Contains(printed.Stdout, "52 of its Pods are not healthy, and its rules look at 50") {
				return errors.New(printed.Stdout)
			}
			return nil
		})
		lab.Kubectl(t, "delete", "deploy/web", "-n", "many", "--cascade=foreground")
	})

	t.Run("rows of a fit", func(t *testing.T) {
		var nodes []stage.Node
		for i := range 15 {
			nodes = append(nodes, stage.Node{Name: fmt.Sprint("pool-", i), Labels: map[string]string{"own": "yes"}, Taints: []string{fmt.Sprintf("team=%d:NoSchedule", i)}})
		}
		lab.AddNodes(t, nodes...)
		lab.Apply(t, "rows", pod("picky", "nodeSelector: {own: 'yes'}, "+fits))
		lab.Steps(t, "rows", "[wait: {object: pod/picky, condition: PodScheduled=False}]")
		labtest.Holds(t, me.run(t, 1, "check -n rows -o json").Stdout, `"more": "4"`)
	})

	// Wherever a budget ends, each object that was not judged in full is accounted for.
	t.Run("requests and bytes", func(t *testing.T) {
		whole := cluster.RunBudget
		defer func() { cluster.RunBudget = whole }()
		engine := diagnose.NewEngine(must(cluster.Open(cluster.Options{Kubeconfig: lab.Reader.Kubeconfig})), worker.Limits{})
		defer engine.Close()
		guides := diagnose.Guides(site.LoadToRun(site.Builtin()), "en")
		within := func(budget cluster.Budget, namespace string) (found string, saysSo bool) {
			cluster.RunBudget = budget
			survey := must(engine.Scan(t.Context(), diagnose.ScanRequest{Guides: guides, Lang: "en", Namespace: namespace, AllNamespaces: namespace == ""}))
			text := must(json.Marshal(survey.Scan))
			var got scan
			sitetest.Must(t, json.Unmarshal(text, &got))
			return fmt.Sprint(got.whole(), got.Looked), strings.Contains(string(text), ": more than ")
		}
		for _, namespace := range []string{"", "rows"} {
			want, _ := within(whole, namespace)
			for _, budgetOf := range []func(int) cluster.Budget{
				func(n int) cluster.Budget { return cluster.Budget{Requests: n, Bytes: whole.Bytes} },
				func(n int) cluster.Budget { return cluster.Budget{Requests: whole.Requests, Bytes: 1 << n} },
			} {
				for n := 0; ; n++ {
					if got, saysSo := within(budgetOf(n), namespace); !saysSo {
						equal(t, fmt.Sprintf("a scan within %+v that names no limit", budgetOf(n)), got, want)
						break
					}
				}
			}
		}
	})
}
