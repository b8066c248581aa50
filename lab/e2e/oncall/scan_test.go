package oncall_test

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"

	"kubepier-docs/lab/controlplane"
	"kubepier-docs/lab/labtest"
	"kubepier-docs/lab/stage"
)

const noPods = "---\n{apiVersion: v1, kind: ResourceQuota, metadata: {name: none}, spec: {hard: {pods: 0}}}\n"

// requests counts what one scan for Pending Pods asks of the API server.
func (p person) requests(t *testing.T, line string) (addresses []string, results int) {
	t.Helper()
	soFar := func() []controlplane.Request {
		return slices.DeleteFunc(must(p.lab.ReaderRequests()), func(r controlplane.Request) bool { return r.User.Username != p.user.Name })
	}
	before := len(soFar())
	got := labtest.Decode[scan](t, p.run(t, 1, "check pod-pending -o json "+line))
	for _, request := range soFar()[before:] {
		addresses = append(addresses, request.RequestURI)
	}
	return addresses, len(got.Results)
}

func TestFiveFaultsAmongTwoHundredHealthyPods(t *testing.T) {
	lab := shared.Get(t)
	lab.AddNodes(t, stage.Node{Count: 3}, stage.Node{Name: "dead", Taints: []string{"spare=yes:NoSchedule"}})
	lab.Apply(t, "capped", noPods)
	lab.Steps(t, "capped", `[wait: {object: quota/none, until: has(object.status.hard)}]`)
	lab.Apply(t, "capped", workload("Deployment", "refused", "", fits))
	lab.Apply(t, "calm", workload("Deployment", "fine", "replicas: 200", fits))
	lab.Steps(t, "calm", `[wait: {object: deploy/fine, until: "object.status.?readyReplicas.orValue(0) == 200", timeout: 3m}]`)
	// These come last, because the slow Pod is only starting for its first two minutes.
	lab.Apply(t, "loja", workload("Deployment", "big", "replicas: 3", tooBig)+pod("picky", nowhere)+
		"---\n{apiVersion: v1, kind: Pod, metadata: {name: held, finalizers: [example.com/hold]}, spec: {"+fits+"}}\n"+
		"---\n{apiVersion: v1, kind: Pod, metadata: {name: slow, annotations: {kubepier-lab/hold: 'true'}}, spec: {"+fits+"}}\n"+
		pod("leaving", "terminationGracePeriodSeconds: 3600, "+fits))
	lab.Steps(t, "loja", `
- wait: {object: pod/held, phase: Running}
- wait: {object: pod/leaving, phase: Running}
- hold: pod/leaving
- kubectl: delete pod held leaving --wait=false
- age: {object: pod/held, by: 10m}
- nodeOff: dead`)
	me := reader(lab)
	big := strings.Repeat("big: problem insufficient-resources\n", 3)
	me.settle(t, big+"dead: problem unplanned-not-ready\nheld: problem finalizer\npicky: problem node-selector\nrefused: problem quota-exceeded", "-A")

	text := me.run(t, 1, "check -A --verbose").Stdout
	labtest.Holds(t, text, "5 problems found", "Deployment loja/big: 3 × Pod", "kubepier-docs check pod-pending picky -n loja", "207 × Pod, searched for “Pod stuck in Pending” (1 in a normal")
	equal(t, "rows", strings.Count(text, "\n✗ "), 5)
	labtest.Holds(t, me.run(t, 0, "check -n calm").Stdout, "Nothing wrong found", "200 × Pod")
	if got := me.scan(t, 1, strings.TrimSpace(big), "-n loja -l app=big"); got.Results[0].Checks != nil {
		t.Error("a scan's result has checks")
	}

	tenant := person{lab, lab.AddUser(t, stage.Grant{Name: "tenant", Namespace: "loja", Rules: []rbacv1.PolicyRule{stage.Read("", "pods")}})}
	few, _ := me.requests(t, "-A")
	fewRefused, _ := tenant.requests(t, "-n loja")
	for i := range 10 {
		lab.Apply(t, "loja", workload("Deployment", fmt.Sprint("more", i), "replicas: 4", tooBig))
	}
	labtest.Eventually(t, func(context.Context) error {
		if got := lab.Kubectl(t, "get", "pods", "-n", "loja", "-o", "jsonpath={..conditions[*].reason}"); strings.Count(got, "Unschedulable") < 44 {
			return fmt.Errorf("not all Pods are refused yet: %s", got)
		}
		return nil
	})
	many, results := me.requests(t, "-A")
	manyRefused, _ := tenant.requests(t, "-n loja")
	// Pods are judged side by side, so each processor may ask once before the first refusal is known.
	if results != 44 || len(many) > len(few) || len(manyRefused) >= len(fewRefused)+runtime.GOMAXPROCS(0) {
		t.Errorf("%d broken Pods took\n%q\nand 4 took\n%q\nWith few rights:\n%q\n%q", results, many, few, manyRefused, fewRefused)
	}
}

const nightly = "---\n{apiVersion: batch/v1, kind: CronJob, metadata: {name: nightly}, spec: {schedule: '@daily', suspend: true, " +
	"jobTemplate: {spec: {template: {spec: {restartPolicy: Never, " + tooBig + "}}}}}}\n"

func TestWorkloads(t *testing.T) {
	lab := shared.Get(t)
	lab.AddNodes(t, stage.Node{})
	lab.Apply(t, "capped", noPods)
	lab.Apply(t, "loja", widgets+workload("Deployment", "web", "replicas: 2", tooBig)+workload("Deployment", "well", "", fits)+
		workload("StatefulSet", "db", "", tooBig)+workload("DaemonSet", "logs", "", tooBig)+job("once", tooBig)+
		nightly+"---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}\n")
	lab.Kubectl(t, "create", "job", "nightly-1", "--from=cronjob/nightly", "-n", "loja")
	uid := lab.Kubectl(t, "get", "widget/blue", "-n", "loja", "-o", "jsonpath={.metadata.uid}")
	lab.Kubectl(t, "patch", "sts/db", "-n", "loja", "-p",
		`{"metadata": {"ownerReferences": [{"apiVersion": "example.com/v1", "kind": "Widget", "name": "blue", "controller": true, "uid": "`+uid+`"}]}}`)
	lab.Steps(t, "capped", `[wait: {object: quota/none, until: has(object.status.hard)}]`)
	lab.Apply(t, "capped", workload("Deployment", "refused", "", fits)+workload("StatefulSet", "unborn", "", fits)+nightly)
	lab.Kubectl(t, "create", "job", "nightly-1", "--from=cronjob/nightly", "-n", "capped")
	lab.Steps(t, "capped", `
- wait: {object: rs, condition: ReplicaFailure}
- wait: {object: job/nightly-1, event: FailedCreate}
- wait: {object: sts/unborn, event: FailedCreate}
- wait: {object: deploy/well -n loja, condition: Available}
- wait: {object: pods -n loja --field-selector status.phase=Pending, condition: PodScheduled=False, count: 6}`)
	// The first refusal may be that the quota's status is not known yet.
	reader(lab).settle(t, "refused: problem quota-exceeded", "deploy/refused -n capped")

	const short = ": problem insufficient-resources"
	for _, test := range []struct {
		line string
		code int
		want string
	}{
		{"deploy/web -n loja", 1, "web" + short + "\nweb" + short},
		{"statefulsets.apps/db -n loja", 1, "db" + short},
		{"ds/logs -n loja", 1, "logs" + short},
		{"job/once -n loja", 1, "once" + short},
		{"cj/nightly -n loja", 1, "nightly" + short},
		{"wg/blue -n loja", 1, "db" + short},
		{"deploy/refused -n capped", 1, "refused: problem quota-exceeded"},
		{"deploy/well -n loja", 0, ""},
		{"node/agent-0", 0, ""},
		{"sts/unborn -n capped", 1, "unborn: problem quota-exceeded"},
		{"cj/nightly -n capped", 1, "nightly: problem quota-exceeded"},
		{"job/nightly-1 -n capped", 1, "nightly: problem quota-exceeded"},
		{"sts/unborn -n capped --source " + smallSite(), 3, "unchecked no-guide"},
		{"cj/nightly -n capped --source " + smallSite(), 3, "unchecked no-guide"},
		{"widget/empty -n loja", 3, "unchecked no-guide"},
		{"cm/settings -n loja", 3, "unchecked no-guide"},
		{"deploy/wbe -n loja", 3, "unchecked not-found"},
		{"gadget/one -n loja", 3, "unchecked unavailable"},
	} {
		reader(lab).scan(t, test.code, test.want, test.line)
	}
	// That Pods are missing shows without the events, whether they are forbidden or gone.
	blind := lab.AddUser(t, stage.Grant{Name: "blind", Rules: []rbacv1.PolicyRule{stage.Read("", "pods"), stage.Read("apps", "statefulsets")}})
	person{lab, blind}.scan(t, 3, "unchecked forbidden", "sts/unborn -n capped --source", smallSite())
	lab.Kubectl(t, "delete", "events", "--all", "-n", "capped")
	reader(lab).scan(t, 3, "unchecked no-guide", "job/nightly-1 -n capped --source", smallSite())
	// Without ReplicaSets nothing tells whose the Pods are.
	tenant := person{lab, lab.AddUser(t, stage.Grant{Name: "tenant", Rules: []rbacv1.PolicyRule{stage.Read("", "pods"), stage.Read("apps", "deployments")}})}
	tenant.scan(t, 3, "unchecked forbidden unplaced", "deploy/web -n loja --source", smallSite())
}
