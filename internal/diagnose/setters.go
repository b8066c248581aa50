package diagnose

import (
	"cmp"
	"slices"

	"kubepier-docs/internal/diagnose/result"
	"kubepier-docs/internal/guide/script"
	"kubepier-docs/internal/kube/cluster"
)

// awaitSetters leaves without a value each variable that a check is to set, and that was not given. A check that is
// manual, comes later or is not run by a scan would otherwise leave it to a default, or to the context's namespace.
func (r *run) awaitSetters(given map[string]string) {
	r.unsettled = map[string]bool{}
	for _, check := range r.guide.Checks {
		name := check.Script.Sets
		if name != "" && given[name] == "" && (name != r.guide.NamespaceVar() || r.askedNamespace+r.Cluster.ChosenNamespace == "") {
			delete(r.result.Vars, name)
			r.unsettled[name] = true
		}
	}
}

// runSetters runs the checks that set a variable, in the page's order and before all else, since anything may need their
// values. It returns them by id.
func (r *run) runSetters(request Request) map[string]result.Check {
	r.awaitSetters(r.guide.Given(request.Values))
	done := map[string]result.Check{}
	for _, check := range r.guide.Checks {
		v, isSetter := r.guide.Var(check.Script.Sets)
		if !isSetter || check.Manual && !slices.Contains(request.Manual, check.ID) {
			continue
		}
		for _, name := range r.unset(check.Script.Text) {
			if needed, _ := r.guide.Var(name); needed.Default != "" && !r.unsettled[name] {
				r.result.Vars[name] = needed.Canonical(needed.Default)
			}
		}
		res := result.Check{ID: check.ID, Command: r.fill(check.Script.Text)}
		r.runCheck(check, &res, true)
		done[check.ID] = res

		value := check.Script.Value(res.Stdout)
		// A credential is shown masked, so a fix that was filled with it would write the mask to the cluster.
		if !r.unsettled[v.Name] || res.Reason != "" || value == "" || v.Validate(value) != nil || shown(r.Engine, r.redactor, value) != value {
			continue
		}
		delete(r.unsettled, v.Name)
		if r.result.Vars[v.Name] = v.Canonical(value); v.Name == r.guide.NamespaceVar() {
			r.namespace = value
		}
	}
	return done
}

// lacksNamespace reports whether a command goes by the run's namespace, for which a check has found no value.
func (r *run) lacksNamespace(text script.Template) bool {
	return r.unsettled[r.guide.NamespaceVar()] && text.TakesNamespace()
}

// strayed reports whether a check has read the context's namespace for want of the one that another should have found.
// Only its requests tell, since one that names no namespace may as well be about Nodes.
func (r *run) strayed(check *script.Check, attempts []cluster.Attempt) bool {
	return check.Sets != r.guide.NamespaceVar() && r.lacksNamespace(check.Text) &&
		slices.ContainsFunc(attempts, func(a cluster.Attempt) bool { return a.Access.Namespace == r.namespace })
}

// unsettledSubject names the target's or the namespace's variable, if a check has left it without a value.
func (r *run) unsettledSubject() (name string) {
	for _, v := range r.guide.Subject() {
		if r.unsettled[v.Name] {
			name = cmp.Or(name, v.Name)
		}
	}
	return name
}
