package snapshot_test

import (
	"fmt"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"

	"kubepier-docs/internal/testutil/sitetest"
	"kubepier-docs/lab/kubelet/behavior"
	"kubepier-docs/lab/labtest"
	"kubepier-docs/lab/stage"
)

// runbook returns a site whose guide "asked" has each command as a check, and finds a problem in every Pod named "wanted".
func runbook(t *testing.T, commands ...string) string {
	t.Helper()
	var checks strings.Builder
	for i, command := range commands {
		fmt.Fprintf(&checks, "```sh check id=c%d\n%s\n```\n\n", i, command)
	}
	return sitetest.Folder(t, `
-- kubepier.yaml --
title: Runbooks
-- content/en/asked.md --
---
title: Asked
target: POD
vars:
  POD: {kind: pod}
---

`+checks.String()+`
-- checks/asked/causes.yaml --
version: 1
symptom: target.metadata.name == 'wanted'
`).Dir
}

// passing is what differs between two readings of a cluster at rest.
var passing = regexp.MustCompile(`\b(\d+m)?\d+[sm]\b| +`)

func sameOutput(t *testing.T, command string, want, got check) {
	t.Helper()
	for _, c := range []*check{&want, &got} {
		c.Stdout = passing.ReplaceAllString(c.Stdout, "")
	}
	if got != want {
		t.Errorf("%s\nthe cluster: %+v\nthe snapshot: %+v", command, want, got)
	}
}

const shop = `
apiVersion: v1
kind: Pod
metadata: {name: wanted, labels: {app: web, tier: front}}
spec: {nodeName: n1, containers: [{name: app, image: registry.example/app:1}]}
---
apiVersion: v1
kind: Pod
metadata: {name: cache, labels: {app: cache}}
spec: {nodeName: n2, containers: [{name: app, image: registry.example/app:1}]}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {selector: {app: web}, ports: [{port: 80}]}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: read}
data: {colour: blue}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: unread}
data: {colour: never-asked-for}
`

func stageShop(t *testing.T) *labtest.Lab {
	t.Helper()
	lab := shared.Get(t)
	lab.AddNodes(t, stage.Node{Name: "n1"}, stage.Node{Name: "n2"})
	lab.Apply(t, "shop", shop)
	lab.Apply(t, "shop-2", shop)
	lab.Kubectl(t, "cordon", "n2")
	lab.Kubectl(t, "wait", "--for=condition=Ready", "pods", "--all", "-A")
	return lab
}

func TestASnapshotAnswersNarrowerQuestionsAsTheClusterDoes(t *testing.T) {
	lab := stageShop(t)
	read := []string{
		"kubectl get configmap read", "kubectl get configmap absent", "kubectl get nodes --field-selector spec.unschedulable=false",
		"kubectl get pods --field-selector spec.nonsense=1,status.phase=Running", "kubectl get endpoints", "kubectl get services", "kubectl get --raw '/readyz?verbose' | tail -n 1",
		"kubectl get namespace shop --subresource status",
	}
	file, _ := take(t, lab, lab.Reader, "-n", "shop", "--source", runbook(t, read...))

	answered := append(read,
		"kubectl get pods", "kubectl get pods -o wide --show-labels", "kubectl get pods -o yaml", "kubectl get pod wanted -o json --show-managed-fields",
		"kubectl get pods -l 'app in (web,db),tier'", "kubectl get pods -l '!tier' -o name", "kubectl get pods -l app=none",
		"kubectl get pods --field-selector spec.nodeName!=n1,status.phase=Running", "kubectl get pods --field-selector metadata.name=cache",
		"kubectl get pods --field-selector status.phase=Running,spec.nonsense=1",
		"kubectl get pods --sort-by .spec.nodeName", "kubectl get pods --chunk-size 1", "kubectl get pods,services", "kubectl get pod absent",
		"kubectl get deployments", "kubectl get deployments -o yaml", "kubectl describe pod cache", "kubectl events --for pod/wanted",
		"kubectl get nodes --field-selector spec.unschedulable=false -l kubernetes.io/hostname=n1", "kubectl get node n1",
		"kubectl get configmap read -o yaml", "kubectl get configmaps --field-selector metadata.name=read",
		"kubectl api-resources", "kubectl version", "kubectl get gadgets", "kubectl config current-context",
	)
	site := runbook(t, answered...)
	want := live[result](t, lab, lab.Reader, "asked", "wanted", "-n", "shop", "--source", site)
	got := saved[result](t, file, "asked", "wanted", "--source", site)
	for i, command := range answered {
		sameOutput(t, command, want.Checks[i], got.Checks[i])
	}

	unsaved := []string{
		"kubectl get pods -A", "kubectl get pods -n shop-2", "kubectl get pod wanted -n shop-2", "kubectl get pod absent -n shop-2 --ignore-not-found",
		"kubectl get pods -n no-such-namespace", "kubectl get configmaps", "kubectl get configmap unread", "kubectl get nodes", "kubectl get node n2",
		"kubectl get nodes --field-selector spec.unschedulable=true", "kubectl get pods --field-selector spec.hostNetwork=false",
		"kubectl get storageclasses", "kubectl logs cache", "kubectl describe node n1", "kubectl get --raw /livez",
	}
	for i, c := range saved[result](t, file, "asked", "wanted", "--source", runbook(t, unsaved...)).Checks {
		if c.Status != "unknown" || c.Reason != "not-captured" || c.Stderr != "" {
			t.Errorf("%s: %+v", unsaved[i], c)
		}
	}
	other := saved[scan](t, file, "-n", "shop-2")
	if len(other.Results) > 0 || len(other.Unchecked) == 0 {
		t.Errorf("another namespace: %+v", other)
	}
	for _, entry := range other.Unchecked {
		if entry.Reason != "not-captured" {
			t.Errorf("another namespace: %+v", entry)
		}
	}
	for name, text := range unpacked(t, file) {
		if strings.Contains(text, "never-asked-for") || strings.Contains(text, "shop-2") {
			t.Errorf("%s holds what nothing read", name)
		}
	}
}

func TestASnapshotAnswersForTheEndOfALog(t *testing.T) {
	lab := shared.Get(t)
	lab.AddNodes(t, stage.Node{Name: "real", Kubelet: true})
	var lines []string
	for i := range 150 {
		lines = append(lines, fmt.Sprint("line ", i))
	}
	wide := append(slices.Clone(lines[:98]), strings.Repeat("wide ", 20_000), "end") // the kubelet counts it as 106 lines
	lab.SetImages(t, map[string]behavior.Image{"wide:1": {Logs: wide}, "long:1": {Logs: lines}, "short:1": {Logs: lines[:3]}})
	lab.Apply(t, "shop", `
apiVersion: v1
kind: Pod
metadata: {name: wanted}
spec: {containers: [{name: long, image: "long:1"}, {name: short, image: "short:1"}, {name: wide, image: "wide:1"}]}`)
	lab.Kubectl(t, "wait", "--for=condition=Ready", "pod/wanted", "-n", "shop")
	read := []string{"kubectl logs wanted -c long --tail 20", "kubectl logs wanted -c short --tail 1", "kubectl logs wanted -c short --previous", "kubectl logs wanted -c wide --tail 1"}
	file, _ := take(t, lab, lab.Reader, "pod/wanted", "-n", "shop", "--source", runbook(t, read...))

	answered := append(read, "kubectl logs wanted -c long --tail 100", "kubectl logs wanted -c long --tail 2 --timestamps", "kubectl logs wanted -c short",
		"kubectl logs wanted -c short --since 1h", "kubectl logs wanted -c short --limit-bytes 9", "kubectl logs wanted --all-containers --tail 1 --prefix | sort",
		"kubectl logs wanted -c wide | head -n 1")
	unsaved := []string{"kubectl logs wanted -c long", "kubectl logs wanted -c long --tail 101", "kubectl logs wanted -c long --since 1h", "kubectl logs wanted -c long --previous"}
	site := runbook(t, append(answered, unsaved...)...)
	want := live[result](t, lab, lab.Reader, "asked", "wanted", "-n", "shop", "--source", site)
	for i, got := range saved[result](t, file, "asked", "wanted", "--source", site).Checks {
		if i < len(answered) {
			sameOutput(t, answered[i], want.Checks[i], got)
		} else if got.Reason != "not-captured" {
			t.Errorf("%s: %+v", unsaved[i-len(answered)], got)
		}
	}
}

func TestWhatTheUserMayNotReadStaysForbidden(t *testing.T) {
	lab := shared.Get(t)
	target := lab.Stage(t, labtest.Repo(t), "pod-pending/story")
	user := lab.AddUser(t, stage.Grant{Name: "developer", Namespace: "loja", Rules: []rbacv1.PolicyRule{stage.Read("", "pods", "events")}})
	file, summary := take(t, lab, user, "-n", "loja")
	labtest.Holds(t, summary, "What could not be read", "Forbidden: list nodes")

	want, got := live[result](t, lab, user, "pod-pending", target, "-n", "loja"), saved[result](t, file, "pod-pending", target)
	if want.Complete || !reflect.DeepEqual(got.Causes, want.Causes) || !reflect.DeepEqual(got.Unread, want.Unread) {
		t.Errorf("the cluster: %+v\nthe snapshot: %+v", want, got)
	}
}

func TestNothingIsSavedOfWhatIsNotThere(t *testing.T) {
	lab := stageShop(t)
	for reason, args := range map[string][]string{"Did you mean wanted?": {"pod/wantde", "-n", "shop"}, "no namespace “shoq”": {"-n", "shoq"}} {
		command := lab.Docs(t, lab.Reader, append([]string{"snapshot", "--out", "taken.zip"}, args...)...)
		printed := labtest.Run(t, command)
		labtest.Holds(t, printed.Stderr, reason, "Nothing was saved.")
		if left := sitetest.Files(t, os.DirFS(command.Dir)); printed.ExitCode != 3 || len(left) > 0 {
			t.Errorf("%q: exit code %d, and %d files", args, printed.ExitCode, len(left))
		}
	}
}

func TestANamedObjectIsSavedWithItsGuidesThoughItIsHealthy(t *testing.T) {
	lab := stageShop(t)
	for object, guide := range map[string]string{"pod/cache": "pod-crashing", "node/n1": "node-lifecycle"} {
		file, summary := take(t, lab, lab.Reader, object, "-n", "shop")
		labtest.Holds(t, summary, "Nothing wrong found")
		_, name, _ := strings.Cut(object, "/")
		got := saved[result](t, file, guide, name)
		labtest.Lacks(t, fmt.Sprint(got), "not-captured")
		if got.Verdict != "clear" {
			t.Errorf("%s: %+v", object, got)
		}
	}
}
