package diagnose

import (
	"cmp"

	"kubepier-docs/internal/diagnose/result"
	"kubepier-docs/internal/kube/cluster"
)

// isRoot reports whether an object is the one that the reader named.
func (s *scanner) isRoot(object result.Ref) bool {
	return s.scan.Workload != nil && s.scan.Workload.Ref == object
}

func (s *scanner) judge(g Guide, object cluster.Object) *finding {
	return s.judgeObject(g, object, s.request.Values, s.isRoot(refOf(object)))
}

// judgeObject applies a guide's rules to an object that is already at hand.
func (view *clusterView) judgeObject(g Guide, object cluster.Object, given map[string]string, isNamed bool) *finding {
	r := view.runOn(g, object, given)
	r.isNamed = isNamed
	if r.begin(); r.lacksSymptom() {
		r.result.Verdict = result.VerdictClear
		return r.result
	}
	r.judge()
	if r.conclude(); r.result.Verdict != result.VerdictClear {
		if len(given) == 0 && !isNamed && !r.hasConsulted {
			r.keepOpinion()
		}
		r.fillVars()
		r.describe()
		r.conclude()
	}
	return r.result
}

// lacksSymptom reports whether the run is sure to come out clear, as nearly all of a scan's do, with no cause to judge.
func (r *run) lacksSymptom() bool {
	if _, masking := r.alteration(); masking != nil || !r.guide.HasSymptom() || len(r.guide.Builtin) > 0 {
		return false
	}
	shows, err := r.evaluation.Symptom()
	return !shows && err == nil && r.unconsulted == nil
}

func (view *clusterView) runOn(g Guide, object cluster.Object, given map[string]string) *run {
	ref := refOf(object)
	values := view.valuesFor(g, ref, given)
	r := view.newRun(g, values)
	r.awaitSetters(values)
	r.namespace = cmp.Or(ref.Namespace, r.namespace)
	r.result.Target, r.result.object = &result.Target{Ref: ref, Value: r.result.Vars[g.Target], Found: true}, object
	return r
}

// valuesFor aims the reader's values at an object.
func (view *clusterView) valuesFor(g Guide, object result.Ref, given map[string]string) map[string]string {
	values := g.Given(given)
	if name := g.NamespaceVar(); name != "" && object.Namespace != "" {
		values[name] = object.Namespace
	}
	values[g.Target] = object.Name
	if target := g.TargetVar(); target.HasSeveralKinds() {
		kind, _ := view.targetKindOf(g, object)
		values[g.Target] = target.ValueFor(kind, object.Name)
	}
	return values
}

// targetKindOf finds which of a guide's kinds an object is of. It is "" for none.
func (view *clusterView) targetKindOf(g Guide, object result.Ref) (string, cluster.Resource) {
	for _, kind := range g.TargetKinds() {
		if resource, failure := view.resolve(kind); failure == nil && resource.Kind == object.Kind {
			return kind, resource
		}
	}
	return "", cluster.Resource{}
}
