// Package rbac works out the least role that lets a site's guides read all that they ask for.
package rbac

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"kubepier-docs/internal/diagnose"
	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/script"
)

const (
	get  = "get"
	list = "list"
)

// The places of a need, besides a namespace's name.
const (
	here       = ""  // the run's namespace
	everywhere = "*" // every namespace
)

// need is one right that a guide uses.
type need struct {
	name        string // of the resource, as it was typed
	subresource string
	verb        string
	place       string
	origin      string // the file that asks for it, with the line if there is one
}

// standIn is the value of a variable that only the reader can give. It is valid as a name, a number and a pattern.
const standIn = "90210"

// collector gathers the needs of one guide.
type collector struct {
	guide  diagnose.Guide
	origin string
	needs  []need
}

func needsOf(g diagnose.Guide) []need {
	c := &collector{guide: g, origin: g.File}
	c.variables()
	c.target()
	for _, check := range g.Checks {
		c.origin = fmt.Sprintf("%s:%d", g.File, check.Line)
		c.check(check)
	}
	if g.Rules != nil {
		c.rules()
	}
	return c.needs
}

func (c *collector) add(place, name string, verbs ...string) {
	name, subresource, _ := strings.Cut(name, "/")
	for _, verb := range verbs {
		c.needs = append(c.needs, need{name, subresource, verb, place, c.origin})
	}
}

// variables need their pickers' lists.
func (c *collector) variables() {
	c.add(here, "namespaces", get, list) // get tells a mistyped namespace from an empty one
	for _, v := range c.guide.Vars {
		if c.origin = fmt.Sprintf("%s:%d", c.guide.File, v.Line); v.Kind != guide.KindText {
			c.add(here, v.Kind, list)
		}
	}
}

// target needs the object, its events, and the owners that KIND/NAME and --wait climb through.
func (c *collector) target() {
	kind := c.guide.TargetKind()
	if kind == "" {
		return
	}
	v, _ := c.guide.Var(c.guide.Target)
	c.origin = fmt.Sprintf("%s:%d", c.guide.File, v.Line)
	c.add(here, kind, get, list)
	c.events(here, kind)
	for _, owner := range diagnose.OwnerKinds(func(owned string) bool { return Same(owned, kind) }) {
		c.add(here, owner, get, list)
	}
}

// Same reports whether two names are spellings of one of Kubernetes' own resources.
func Same(a, b string) bool {
	first, known := Builtin(a)
	second, _ := Builtin(b)
	return known && first == second
}

// events of an object that has no namespace are looked for in all.
func (c *collector) events(place, of string) {
	if resource, _ := Builtin(of); resource.ClusterScoped {
		place = everywhere
	}
	c.add(place, "events", list)
}

func (c *collector) rules() {
	rules := c.guide.Rules
	for _, related := range rules.Related {
		c.origin = fmt.Sprintf("%s:%d", rules.File, related.Line)
		switch {
		case related.AllNamespaces:
			c.add(everywhere, related.Resource, list)
		case related.Names != nil:
			c.add(here, related.Resource, get, list) // a scan lists them once
		default:
			c.add(here, related.Resource, list)
		}
	}
	if c.origin = rules.File; rules.Uses("fit()") {
		for _, resource := range diagnose.FitResources {
			if resource.Resource == "persistentvolumeclaims" {
				c.add(here, resource.Resource, list)
			} else {
				c.add(everywhere, resource.GroupResource().String(), list)
			}
		}
	}
}

func (c *collector) check(check *guide.Check) {
	asWritten := c.expand(check, func(v guide.Var) string { return v.Default })
	// Where a text variable stands for a resource, its example is the one that is known to be meant.
	byExample := c.expand(check, func(v guide.Var) string {
		if v.Kind == guide.KindText {
			return cmp.Or(v.Example, v.Default)
		}
		return v.Default
	})
	for i, pipeline := range byExample {
		if i < len(asWritten) {
			pipeline.Kubectl.Namespace = asWritten[i].Kubectl.Namespace // an example's namespace is nobody's
		}
		c.command(pipeline.Kubectl)
	}
	for _, pipeline := range asWritten {
		c.command(pipeline.Kubectl)
	}
}

func (c *collector) expand(check *guide.Check, known func(guide.Var) string) []script.Pipeline {
	values := map[string]string{}
	for _, v := range c.guide.Vars {
		if values[v.Name] = known(v); values[v.Name] == "" || v.Name == c.guide.NamespaceVar() {
			values[v.Name] = standIn
		}
	}
	pipelines, err := check.Script.Expand(values)
	if err != nil {
		c.add(here, standIn, get)
	}
	return pipelines
}

// alsoDescribed is what kubectl describe lists besides an object and its events. It leaves out a node's lease and
// resource slices, which a check does without.
var alsoDescribed = map[string][]string{
	"namespaces":             {"resourcequotas", "limitranges"},
	"nodes":                  {"pods"},
	"persistentvolumeclaims": {"pods"},
	"replicationcontrollers": {"pods"},
	"replicasets":            {"pods"},
	"daemonsets":             {"pods"},
	"statefulsets":           {"pods"},
	"deployments":            {"replicasets"},
	"services":               {"endpointslices"},
	"ingresses":              {"endpointslices"},
}

func (c *collector) command(k script.Kubectl) {
	place, verb := k.Namespace, list
	if k.Flag("all-namespaces") == "true" {
		place = everywhere
	} else if strings.Contains(place, standIn) {
		place = here
	}
	if len(k.Args) > 1 || len(k.Args) == 1 && (strings.Contains(k.Args[0], "/") || k.Verb != "get" && k.Verb != "describe") {
		verb = get
	}
	switch k.Verb {
	case "get":
		for _, name := range expandAll(k.Resources()) {
			c.add(place, name+"/"+k.Flag("subresource"), verb)
		}
	case "describe":
		for _, name := range expandAll(k.Resources()) {
			c.describe(place, name, k.Flag("show-events") != "false")
		}
	case "events":
		c.add(place, "events", list)
	case "logs":
		c.logs(place, verb, k.Resources())
	case "top pod":
		c.add(place, "pods.metrics.k8s.io", verb)
		c.add(place, "pods", verb) // to say why there are no metrics
	case "top node":
		c.add(place, "nodes.metrics.k8s.io", verb)
		c.add(place, "nodes", verb)
	}
}

func expandAll(names []string) []string {
	if i := slices.Index(names, "all"); i >= 0 {
		return slices.Concat(names[:i], categoryAll, names[i+1:])
	}
	return names
}

func (c *collector) describe(place, name string, withEvents bool) {
	c.add(place, name, get, list) // it gets each object that it lists, and lists when a name is not found
	if withEvents {
		c.events(place, name)
	}
	resource, _ := Builtin(name)
	if resource.ClusterScoped {
		place = everywhere
	}
	for _, other := range alsoDescribed[resource.Resource] {
		c.add(place, other, list)
	}
	if resource.Resource == "ingresses" {
		c.add(place, "services", get)
	}
}

// logs reads a Pod that is named, or that a selector or a workload leads to.
func (c *collector) logs(place, verb string, kinds []string) {
	c.add(place, "pods/log", get)
	c.add(place, "pods", verb)
	for _, kind := range kinds {
		if !Same(kind, "pods") {
			c.add(place, kind, get)
			c.add(place, "pods", list)
		}
	}
}
