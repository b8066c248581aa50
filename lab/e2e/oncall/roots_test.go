package oncall_test

import (
	"slices"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/yaml"

	"kubepier-docs/lab/controlplane"
	"kubepier-docs/lab/labtest"
	"kubepier-docs/lab/stage"
)

// roots returns the guides of the results that nothing explains. It fails unless they come first, and the others name problems of the same scan.
func roots(t *testing.T, s scan) string {
	t.Helper()
	var guides []string
	for i, r := range s.Results {
		if len(r.ExplainedBy) == 0 {
			equal(t, "the place of a root", i, len(guides))
			guides = append(guides, r.Guide)
		}
		for _, by := range r.ExplainedBy {
			if !slices.ContainsFunc(s.Results, func(other result) bool {
				return other.Verdict == "problem" && by == problem{other.Guide, other.Target.Kind, other.Target.Namespace, other.Target.Name}
			}) {
				t.Errorf("%s is explained by %v, which is no problem of this scan", r.Target.Name, by)
			}
		}
	}
	return strings.Join(slices.Compact(guides), " ")
}

func TestACrashLoopIsOneRowWithItsLog(t *testing.T) {
	lab := shared.Get(t)
	lab.Steps(t, "loja", `[images: {broken: {exit: {code: 1, logs: ["cannot reach postgres://app:correct-horse@db/shop"]}}}]`)
	addKubelet(t, lab)
	lab.Apply(t, "loja", service("web", "selector: {app: web}")+
		workload("Deployment", "web", "replicas: 3", onKubelet+"containers: [{name: app, image: broken, readinessProbe: {tcpSocket: {port: 80}}}]"))
	me := reader(lab)
	want := strings.TrimSpace(strings.Repeat("web: problem app-error\n", 3))
	lab.Steps(t, "loja", `[wait: {object: pods, count: 3, until: "object.status.?containerStatuses.orValue([]).exists(c, c.restartCount >= 2)"}]`)

	logsRead := func() int {
		return len(slices.DeleteFunc(must(lab.ReaderRequests()), func(r controlplane.Request) bool { return r.ObjectRef.Subresource != "log" }))
	}
	before := logsRead()
	all := me.scan(t, 1, want, "-A")
	equal(t, "roots", roots(t, all), "pod-crashing")
	equal(t, "results", all.whole(), want+"\nweb: problem pods-failing\nweb: problem pods-not-ready")
	if read := logsRead() - before; read == 0 || read >= 3 {
		t.Errorf("a scan of three like Pods asked for %d logs", read)
	}
	text := me.run(t, 1, "check -A").Stdout
	equal(t, "rows of\n"+text, strings.Count(text, "\n✗ "), 1)
	labtest.Holds(t, text, "1 problem found", "Deployment loja/web: 3 × Pod", "Service loja/web")
	text = me.run(t, 1, "check deploy/web -n loja").Stdout
	labtest.Holds(t, text, "Same causes in Deployment loja/web: 3 × Pod", "It also explains", "(app-error)", "status: ran")
	labtest.Lacks(t, text, "correct-horse", "kubepier-docs check")
	equal(t, "from the Service", roots(t, labtest.Decode[scan](t, me.run(t, 1, "check svc/web -n loja -o json"))), "pod-crashing")

	text = me.run(t, 1, "check deploy/web -n loja -o json").Stdout
	labtest.Holds(t, text, "cannot reach postgres://app:")
	labtest.Lacks(t, text, "correct-horse")

	var role rbacv1.ClusterRole
	if err := yaml.Unmarshal([]byte(me.run(t, 0, "rbac").Stdout), &role); err != nil {
		t.Fatal(err)
	}
	for i, rule := range role.Rules {
		role.Rules[i].Resources = slices.DeleteFunc(rule.Resources, func(resource string) bool { return resource == "pods/log" })
	}
	rules := slices.DeleteFunc(role.Rules, func(rule rbacv1.PolicyRule) bool { return len(rule.Resources) == 0 })
	person{lab, lab.AddUser(t, stage.Grant{Name: "no-logs", Rules: rules})}.scan(t, 1, want, "-A")
}

func TestADeadNodeIsOneRow(t *testing.T) {
	lab := shared.Get(t)
	lab.AddNodes(t, stage.Node{Name: "dead"})
	lab.Apply(t, "loja", service("web", "selector: {app: web}")+workload("Deployment", "web", "replicas: 2", fits)+
		workload("StatefulSet", "db", "", fits)+pod("leaving", fits))
	lab.Steps(t, "loja", `
- wait: {object: pods, condition: Ready, count: 4}
- age: {object: pods, by: 1h}
- nodeOff: dead
- wait: {object: pods, condition: Ready=False, count: 4}
- wait: {object: endpointslices -l kubernetes.io/service-name=web, until: "object.endpoints.filter(e, !e.conditions.ready).size() == 2"}
- wait: {object: deploy/web, condition: Available=False}
- kubectl: delete pod leaving --wait=false
- age: {object: pods, by: 2m}`)
	me := reader(lab)
	want := "db: problem node-not-ready\ndb: problem pods-failing\ndead: problem unplanned-not-ready\nleaving: problem node-unreachable\n" +
		"web: problem node-not-ready\nweb: problem node-not-ready\nweb: problem pods-failing\nweb: problem pods-not-ready"
	const root = "dead: problem unplanned-not-ready"
	me.settle(t, root, "-A")
	// A scan of the namespace follows the Pods to their node.
	for _, scope := range []string{"-A", "-n loja"} {
		all := me.scan(t, 1, root, scope)
		equal(t, "roots of "+scope, roots(t, all), "node-lifecycle")
		equal(t, "results of "+scope, all.whole(), want)
		text := me.run(t, 1, "check "+scope).Stdout
		equal(t, "rows of\n"+text, strings.Count(text, "\n✗ "), 1)
	}
}
