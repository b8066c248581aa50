package oncall_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"kubepier-docs/lab/labtest"
	"kubepier-docs/lab/stage"
)

func rulesOf(t *testing.T, got labtest.Printed) []rbacv1.PolicyRule {
	t.Helper()
	var role rbacv1.Role
	if err := yaml.UnmarshalStrict([]byte(got.Stdout), &role); err != nil {
		t.Fatalf("%v\n%s", err, got.Stdout)
	}
	return role.Rules
}

// named lists the resources of rules, each with its group.
func named(rules []rbacv1.PolicyRule) (names []string) {
	for _, rule := range rules {
		for _, resource := range rule.Resources {
			names = append(names, resource+"."+rule.APIGroups[0])
		}
	}
	slices.Sort(names)
	return names
}

// TestRBACKnowsKubernetesWithoutACluster holds the built-in table of names against a real server's discovery.
func TestRBACKnowsKubernetesWithoutACluster(t *testing.T) {
	lab := shared.Get(t)
	page, all, namespaced := "", []string{}, []string{}
	// For a moment, discovery still names the custom resources of earlier tests, or fails over them.
	var lists []*metav1.APIResourceList
	labtest.Eventually(t, func(context.Context) (err error) {
		lists, err = lab.Client.Discovery().ServerPreferredResources()
		return err
	})
	for _, list := range lists {
		group, _, grouped := strings.Cut(list.GroupVersion, "/")
		if !grouped {
			group = ""
		}
		for _, resource := range list.APIResources {
			if !slices.Contains(resource.Verbs, "list") || resource.Name == "secrets" || strings.Contains(group, "example") {
				continue
			}
			for _, name := range slices.Concat(resource.ShortNames, []string{resource.Kind, strings.TrimSuffix(resource.Name+"."+group, ".")}) {
				page += block(fmt.Sprint("c", len(page)), "kubectl get "+name)
			}
			if all = append(all, resource.Name+"."+group); resource.Namespaced {
				namespaced = append(namespaced, resource.Name+"."+group)
			}
		}
	}
	site := writeFiles(t, map[string]string{"content/en/all.md": page})
	for flags, want := range map[string][]string{"": all, "-n loja": namespaced} {
		slices.Sort(want)
		got := reader(lab).run(t, 0, "rbac --kubeconfig absent "+flags+" --source", site)
		equal(t, "rbac "+flags, fmt.Sprint(named(rulesOf(t, got))), fmt.Sprint(want))
	}
}

// TestRBACCoversWhatCommandsReadOnTheSide gives each check a role of its own, so that none lives on another's rights.
func TestRBACCoversWhatCommandsReadOnTheSide(t *testing.T) {
	lab := shared.Get(t)
	lab.AddNodes(t, stage.Node{})
	lab.Apply(t, "loja", widgets+workload("Deployment", "web", "", fits)+workload("StatefulSet", "db", "", fits)+workload("DaemonSet", "logs", "", fits)+`---
{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {ports: [{port: 80}]}}
---
{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: web}, spec: {defaultBackend: {service: {name: web, port: {number: 80}}}}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
`)
	lab.Steps(t, "loja", "[wait: {object: pods, condition: Ready, count: 3}, metrics: true]")
	for i, commands := range []string{
		"describe deploy/web svc/web wg/blue", "describe ing web", "describe sts", "describe ds logs", "describe pvc data",
		"describe node agent-0\nkubectl top node", "describe ns loja\nkubectl top pod\nkubectl logs db-0",
		"logs deploy/web\nkubectl events --for deploy/web\nkubectl get deploy web --subresource scale", "get all",
	} {
		site := writeFiles(t, map[string]string{"content/en/one.md": block("one", "kubectl "+commands)})
		rules := rulesOf(t, reader(lab).run(t, 0, "rbac --source", site))
		user := person{lab, lab.AddUser(t, stage.Grant{Name: fmt.Sprint("least-", i), Rules: rules})}
		if got := user.check(t, 0, "ran", "one -n loja --source", site); !got.Complete {
			t.Errorf("%s: %s", commands, got.Detail)
		}
	}
}

func TestARoleIsEnoughInItsNamespace(t *testing.T) {
	lab := shared.Get(t)
	lab.AddNodes(t, stage.Node{})
	lab.Apply(t, "loja", workload("Deployment", "web", "", tooBig))
	role := reader(lab).run(t, 0, "rbac -n loja --source", labtest.Repo(t))
	labtest.Holds(t, role.Stdout, "# - objects that belong to no namespace:", "nodes")
	lab.Apply(t, "loja", role.Stdout)
	tenant := person{lab, lab.AddUser(t, stage.Grant{Name: "tenant", Namespace: "loja", Rules: rulesOf(t, role)})}
	tenant.settle(t, "web: problem insufficient-resources", "deploy/web -n loja")
}
