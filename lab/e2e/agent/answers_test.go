package agent_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	rbacv1 "k8s.io/api/rbac/v1"

	"kubepier-docs/internal/testutil/sitetest"
	"kubepier-docs/lab/labtest"
	"kubepier-docs/lab/stage"
)

var update = flag.Bool("update", false, "record the manual's answer again")

var pendingPod = args{"object": "pod/relatorios", "namespace": "loja"}

func TestAnAgentFollowsTheDemo(t *testing.T) {
	lab := shared.Get(t)
	for _, guide := range []string{"node-lifecycle", "pod-pending", "pod-terminating"} {
		lab.Stage(t, labtest.Repo(t), guide+"/story")
	}
	agent := labtest.Connect(t, lab.Docs(t, lab.Reader, "mcp"))
	ask(t, agent, "scan", nil, "# Nothing wrong found", "data| namespace default", "With all_namespaces")
	ask(t, agent, "scan", args{"namespace": "loja", "selector": "app=none"}, "There was no object to look at")
	ask(t, agent, "scan", args{"all_namespaces": true, "namespace": nil}, "# 4 problems found", "data| pod/relatorios in namespace loja\n",
		"(insufficient-resources)", "(finalizer)", "(unplanned-not-ready)", "(drain-blocked)")
	ask(t, agent, "diagnose", args{"object": "pod/carrinho", "namespace": "loja"}, "Repair the controller first", "Fix: remove-finalizer. Destructive")
	ask(t, agent, "diagnose", args{"object": "node/agent-3"}, "scale deployment/pagamentos --replicas=2")
	ask(t, agent, "diagnose", args{"object": "deploy/pagamentos", "namespace": "loja"}, "# Nothing wrong found", "1 × Deployment")
	ask(t, agent, "run_guide", args{"guide": "pod-pending", "target": "carrinho", "namespace": "loja"}, "Something else is wrong", "Pod stuck in Terminating")
	ask(t, agent, "run_guide", args{"guide": "pod-pending", "target": "", "namespace": "loja"}, "Only the symptom", "pod/relatorios")
	ask(t, agent, "run_guide", args{"guide": "pod-pending", "target": "relatorios", "namespace": "loja", "checks": []string{"taints"}, "values": args{"REQUEST": "2"}},
		"cpu: '2'", "### taints: ran", "node.kubernetes.io/unschedulable")
	refused(t, agent, "diagnose", args{"object": "pod/relatorio", "namespace": "loja"}, "Did you mean relatorios?")
	refused(t, agent, "diagnose", args{"object": "widget/a"}, "widget")
	refused(t, agent, "run_guide", args{"guide": "pod-pending", "target": "relatorios"}, "no Pod “relatorios” in the namespace default")
	refused(t, agent, "scan", args{"namespace": "lojaa"}, "Did you mean loja?")

	for _, lang := range []string{"en", "pt", "es", "ru"} {
		agent := labtest.Connect(t, lab.Docs(t, lab.Reader, "mcp", "--lang", lang, "-n", "loja"))
		for tool, arguments := range map[string]args{"diagnose": {"object": "pod/relatorios"}, "run_guide": {"guide": "pod-pending", "target": "relatorios"}} {
			answer := ask(t, agent, tool, arguments, "(insufficient-resources)", ": 16;", "patch pod relatorios")
			if t.Logf("%s in %s: %d bytes", tool, lang, answer.Bytes); answer.Bytes >= 4000 {
				t.Errorf("that is not under 4 KB:\n%s", answer.Text)
			}
		}
	}

	requests, err := lab.ReaderRequests()
	if err != nil || len(requests) == 0 {
		t.Errorf("the audit log holds %d requests: %v", len(requests), err)
	}
	sitetest.Must(t, lab.Audit())
}

func TestTheManualShowsTheAnswer(t *testing.T) {
	lab := shared.Get(t)
	lab.Stage(t, labtest.Repo(t), "pod-pending/story")
	got := ask(t, labtest.Connect(t, lab.Docs(t, lab.Reader, "mcp")), "diagnose", pendingPod).Text + "\n"
	const opening, closing = "````text\n", "````\n"
	name := filepath.Join(labtest.Repo(t), "docs", "use", "agents.md")
	page, err := os.ReadFile(name)
	sitetest.Must(t, err)
	before, rest, _ := strings.Cut(string(page), opening)
	shown, after, _ := strings.Cut(rest, closing)
	varying := regexp.MustCompile(`server v.*`)
	if *update {
		sitetest.Must(t, os.WriteFile(name, []byte(before+opening+got+closing+after), 0o644))
	} else if varying.ReplaceAllString(shown, "") != varying.ReplaceAllString(got, "") {
		t.Errorf("agents.md shows another answer; `make record` puts in this one:\n%s", got)
	}
}

func TestEachAnswerFromASnapshotSaysSo(t *testing.T) {
	lab := shared.Get(t)
	lab.Stage(t, labtest.Repo(t), "pod-pending/story")
	file := filepath.Join(t.TempDir(), "loja.zip")
	sitetest.Must(t, lab.Docs(t, lab.Reader, "snapshot", "-n", "loja", "--out", file).Run())
	saved := labtest.Decode[struct{ Time time.Time }](t, labtest.Run(t, exec.Command(labtest.DocsBinary(t), "check", "--snapshot", file, "-o", "json")))
	said := "This is a snapshot from " + saved.Time.Format(time.DateTime)

	agent := labtest.Connect(t, alone(t, "--snapshot", file))
	for tool, arguments := range map[string]args{"scan": nil, "diagnose": pendingPod, "run_guide": {"guide": "pod-pending", "target": "relatorios"}} {
		labtest.Holds(t, unmarked(ask(t, agent, tool, arguments)), said, "(insufficient-resources)")
	}
	ask(t, agent, "scan", args{"namespace": "other"}, said, "# Could not check", "Not in the snapshot")
	refused(t, agent, "diagnose", args{"object": "pod/relatorio"}, said)
}

func TestWhatCouldNotBeCheckedIsSaid(t *testing.T) {
	lab := shared.Get(t)
	lab.Stage(t, labtest.Repo(t), "pod-pending/story")
	user := lab.AddUser(t, stage.Grant{Name: "only-pods", Rules: []rbacv1.PolicyRule{stage.Read("", "pods")}})
	agent := labtest.Connect(t, lab.Docs(t, user, "mcp"))
	ask(t, agent, "diagnose", pendingPod, "Not everything could be checked", "Could not be checked\ndata| Forbidden", "nodes")
	ask(t, agent, "run_guide", args{"guide": "pod-pending", "target": "relatorios", "namespace": "loja"}, "## Could not be checked", "nodes", "The events could not be read")
	ask(t, agent, "scan", args{"namespace": "loja"}, "Not everything could be checked", "deployments")
	labtest.Lacks(t, ask(t, agent, "scan", nil, "# Could not check", "deployments").Text, "Nothing wrong")
	ask(t, agent, "diagnose", args{"object": "node/agent-0"}, "# Could not check", "Forbidden")
}

func TestALongScanIsPagedFromOneReading(t *testing.T) {
	const count = 90
	lab := shared.Get(t)
	var manifests strings.Builder
	for i := range count {
		fmt.Fprintf(&manifests, "---\n{apiVersion: v1, kind: Pod, metadata: {name: p%d}, spec: {schedulingGates: [{name: a.example/g}], containers: [{name: a, image: a}]}}\n", i)
	}
	lab.Apply(t, "many", manifests.String())
	site := sitetest.Folder(t, `
-- content/en/g.md --
---
title: Gated
target: POD
vars: {NAMESPACE: {kind: namespace}, POD: {kind: pod}}
---
## Held {#held}
-- checks/g/causes.yaml --
version: 1
symptom: has(target.spec.schedulingGates)
causes: [{id: held, when: "true", evidence: "target.spec.schedulingGates.map(g, g.name + ' holds this Pod back')"}]
`)
	agent := labtest.Connect(t, lab.Docs(t, lab.Reader, "mcp", "--source", site.Dir))
	pages := []string{ask(t, agent, "scan", args{"namespace": "many"}, "Page 1 of").Text}
	lab.Kubectl(t, "delete", "--raw", "/api/v1/namespaces/many/pods")
	head, _, _ := strings.Cut(pages[0], "\n\n")
	labtest.Holds(t, head, fmt.Sprintf("# %d problems found", count))
	for next := regexp.MustCompile(`cursor "(.*)"\.$`); next.MatchString(pages[len(pages)-1]); {
		cursor := next.FindStringSubmatch(pages[len(pages)-1])[1]
		pages = append(pages, ask(t, agent, "scan", args{"namespace": "many", "cursor": cursor}, head).Text)
	}
	for i := range count {
		if times := strings.Count(strings.Join(pages, ""), fmt.Sprintf("data| pod/p%d in", i)); times != 1 {
			t.Errorf("p%d is listed %d times", i, times)
		}
	}
	ask(t, agent, "scan", args{"namespace": "many"}, "# Nothing wrong found")
}

func TestClusterTextIsMaskedAndMarked(t *testing.T) {
	lab := shared.Get(t)
	// Each FOREIGN follows what could end a line or a block.
	const text = `"FOREIGN\n# FOREIGN\rFOREIGN\u2028FOREIGN\u0085FOREIGN\n\x60\x60\x60\nFOREIGN\n\ndata| \nFOREIGN\U000E0041"`
	lab.Apply(t, "odd", `
apiVersion: v1
kind: Pod
metadata:
  name: app
  annotations: {note: `+text+`}
spec:
  schedulingGates: [{name: a.example/g}]
  containers: [{name: app, image: a, args: [--db-password=CANARYarg4417], env: [{name: REGION, value: CANARY-south-7}]}]`)
	lab.Steps(t, "odd", `- event: {object: pod/app, reason: Failed, message: `+text+`}`)
	site := sitetest.Folder(t, `
-- content/en/g.md --
---
title: Noted
target: POD
vars: {NAMESPACE: {kind: namespace}, POD: {kind: pod}, NOTE: {kind: text}}
---
'''sh check id=note
kubectl -n "$NAMESPACE" get pod "$POD" -o jsonpath={.metadata.annotations.note}
'''

'''sh check id=whole
kubectl -n "$NAMESPACE" get pod "$POD" -o yaml
'''

## Seen {#seen}

'''sh fix id=say
kubectl -n "$NAMESPACE" annotate pod "$POD" "was=$NOTE"
'''
-- checks/g/causes.yaml --
version: 1
symptom: has(target.metadata.annotations.note)
vars: {NOTE: target.metadata.annotations.note}
causes:
  - id: seen
    when: "true"
    evidence: "[dyn(target.metadata.annotations.note), dyn(target.spec.containers[0].args[0]), dyn({'pod': 'app', 'log': target.metadata.annotations.note})]"
`)
	agent := labtest.Connect(t, lab.Docs(t, lab.Reader, "mcp", "--source", site.Dir, "-n", "odd"))
	for tool, arguments := range map[string]args{
		"scan": nil, "diagnose": {"object": "pod/app"}, "run_guide": {"guide": "g", "target": "app", "checks": []string{"note", "whole"}},
	} {
		answer := ask(t, agent, tool, arguments, "FOREIGN", "--db-password=<redacted>")
		labtest.Lacks(t, unmarked(answer), "FOREIGN")
		labtest.Lacks(t, answer.Text, "CANARY", "\r", "\u2028", "\u0085", "\U000E0041")
		if tool == "run_guide" {
			labtest.Holds(t, answer.Text, "name: REGION", "Failed: FOREIGN", "Fill in first: NOTE")
		}
	}
}
