package diagnose

import (
	"fmt"
	"hash/maphash"

	"kubepier-docs/internal/diagnose/result"
	"kubepier-docs/internal/guide/cause"
	"kubepier-docs/internal/kube/cluster"
)

// Diagnose asks the site's other guides about an object. They are told nothing by yet others, so none can ask in a circle.
func (h host) Diagnose(object cluster.Object) (said cause.Diagnosis) {
	h.hasConsulted = true
	for _, g := range h.guides {
		if h.isConsulted || g.ID == h.guide.ID || !g.Scannable() && g.mistakes == nil {
			continue
		}
		if kind, _ := h.targetKindOf(g, refOf(object)); kind == "" {
			continue
		}
		if g.mistakes != nil {
			h.unconsulted = &result.Failure{Reason: result.Failed, Detail: g.mistakes.Error()}
			h.noteReported(h.unconsulted)
			continue
		}
		switch opinion := h.consult(g, object); {
		case opinion.IsProblem:
			return opinion
		case opinion.IsHarmless:
			said.IsHarmless = true
		}
	}
	return said
}

// opinionKey goes by all that is in an object, since one that is a rule's own work may have the UID of a real one.
type opinionKey struct {
	guide  string
	object uint64
}

var seed = maphash.MakeSeed()

// fingerprint is a hash of a decoded value, whatever the order of its keys.
func fingerprint(value any) (sum uint64) {
	switch value := value.(type) {
	case string:
		return maphash.String(seed, value)
	case map[string]any:
		for key, item := range value {
			sum += maphash.Comparable(seed, [2]uint64{maphash.String(seed, key), fingerprint(item)})
		}
		return sum + 1
	case []any:
		for _, item := range value {
			sum = maphash.Comparable(seed, [2]uint64{sum, fingerprint(item)})
		}
		return sum + 2
	default:
		return maphash.String(seed, fmt.Sprintf("%T\x00%#[1]v", value))
	}
}

// consult does not judge again what the scan has found: a Service and a workload both ask about each Pod of theirs.
func (view *clusterView) consult(g Guide, object cluster.Object) cause.Diagnosis {
	r := view.runOn(g, object, nil)
	r.isConsulted = true
	if r.begin(); r.lacksSymptom() {
		return cause.Diagnosis{}
	}
	if known, ok := view.judged.opinions.Load(opinionKey{g.ID, fingerprint(object)}); ok {
		return known.(cause.Diagnosis)
	}
	r.judge()
	r.conclude()
	return r.opinion()
}

func (r *run) opinion() cause.Diagnosis {
	if r.result.Verdict != result.VerdictProblem {
		return cause.Diagnosis{IsHarmless: r.result.Verdict == result.VerdictClear && r.result.symptom}
	}
	said := cause.Diagnosis{IsProblem: true, Guide: r.guide.ID, Title: r.guide.Title}
	if found := r.result.CausesThatAre(result.CauseFound); len(found) > 0 {
		section, _ := r.guide.Section(found[0].ID)
		said.Cause, said.Title = found[0].ID, section.Title
	}
	return said
}

// keepOpinion is for a run that a consultation would only repeat.
func (r *run) keepOpinion() {
	r.judged.opinions.Store(opinionKey{r.guide.ID, fingerprint(r.result.object)}, r.opinion())
}
