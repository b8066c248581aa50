package diagnose

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"kubepier-docs/internal/diagnose/result"
	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/guide/cause"
	"kubepier-docs/internal/guide/script"
	"kubepier-docs/internal/kube/cluster"
)

// begin readies the rules, if they have what they are about.
func (r *run) begin() {
	if r.guide.Rules != nil && r.noTarget == nil {
		subject := cause.Subject{Target: r.result.object, IsNamed: r.isNamed, Namespace: r.namespace, Vars: r.result.Vars, Now: r.now, Tally: r.evidence, Decodings: r.decodings}
		r.evaluation = r.guide.Rules.Begin(r.ctx, host{r}, subject)
	}
}

// judge works out the symptom and the status and evidence of each cause.
func (r *run) judge() {
	r.result.Causes = []result.Cause{}
	if r.guide.Rules == nil {
		return
	}
	r.result.Causes = make([]result.Cause, 0, len(r.guide.Rules.Causes))
	blocked := r.noTarget
	if blocked == nil && r.guide.HasSymptom() {
		var err error
		r.result.symptom, err = r.evaluation.Symptom()
		r.symptomErr = reported(failureOf(err))
		blocked = r.symptomErr
		r.note(failureOf(err))
	}
	switch {
	case blocked != nil:
		r.judgeAll(result.CauseUnknown, *blocked)
	case r.guide.HasSymptom() && !r.result.symptom:
		r.judgeAll(result.CauseSkipped, result.Failure{})
	default:
		for _, finding := range r.evaluation.Causes() {
			r.result.Causes = append(r.result.Causes, r.causeOf(finding))
		}
	}
	r.distrustAltered()
}

func (r *run) judgeAll(status result.CauseStatus, failure result.Failure) {
	for _, c := range r.guide.Rules.Causes {
		r.result.Causes = append(r.result.Causes, result.Cause{ID: c.ID, Severity: result.Severity(c.Severity), Status: status, Failure: failure, Evidence: []any{}})
	}
}

func (r *run) causeOf(finding cause.Finding) result.Cause {
	c := result.Cause{ID: finding.Cause.ID, Severity: result.Severity(finding.Cause.Severity), Status: result.CauseStatus(finding.Status), Evidence: []any{}}
	c.Withheld = finding.Unsuited
	if failure := failureOf(finding.Err); failure != nil {
		c.Failure = *reported(failure)
		r.note(failure)
	}
	c.Evidence = append(c.Evidence, finding.Evidence[:min(len(finding.Evidence), cause.ShownEvidence)]...)
	c.MoreEvidence = len(finding.Evidence) - len(c.Evidence)
	if len(finding.Objects) > cause.ShownEvidence {
		r.note(&cluster.Failure{Reason: cluster.TooLarge, Detail: fmt.Sprintf("a cause names at most %d objects that explain it", cause.ShownEvidence)})
	}
	for _, object := range finding.Objects[:min(len(finding.Objects), cause.ShownEvidence)] {
		c.Objects = append(c.Objects, r.refTo(object))
	}
	keys := map[string]bool{}
	for _, item := range c.Evidence {
		record, _ := item.(map[string]string)
		for key := range record {
			keys[key] = true
		}
	}
	for _, key := range slices.SortedFunc(maps.Keys(keys), func(a, b string) int {
		return cmp.Or(cmp.Compare(r.guide.labelIndex(a), r.guide.labelIndex(b)), cmp.Compare(a, b))
	}) {
		c.Columns = append(c.Columns, result.Column{Key: key, Title: r.guide.Label(key)})
	}
	return c
}

// refTo completes a reference as Kubernetes does an owner's: it is in the target's namespace, if its kind is in any.
func (r *run) refTo(object cause.Object) result.Ref {
	ref := result.Ref(object)
	if resource, failure := r.resolve(strings.ToLower(ref.Kind)); failure == nil {
		ref.Kind, ref.Namespace = resource.Kind, ""
		if resource.Namespaced {
			ref.Namespace = cmp.Or(object.Namespace, r.namespace)
		}
	}
	return ref
}

func failureOf(err error) *cluster.Failure {
	if errors.Is(err, cause.ErrTooCostly) {
		return &cluster.Failure{Reason: cluster.TooLarge, Detail: err.Error()}
	}
	return cluster.AsFailure(err)
}

// describe adds what the page has for a reader: each cause's title, advice and fixes, and the target's owner.
func (r *run) describe() {
	byID := map[string]*result.Cause{}
	for i := range r.result.Causes {
		c := &r.result.Causes[i]
		section, _ := r.guide.Section(c.ID)
		c.Title, c.Fixes = cmp.Or(section.Title, c.ID), []result.Fix{}
		byID[c.ID] = c
	}
	for _, fix := range r.guide.Fixes {
		fixes := &r.result.Fixes
		for _, section := range fix.Within {
			if c, ok := byID[section]; ok && !slices.Contains(c.Withheld, fix.ID) {
				fixes = &c.Fixes
			}
		}
		*fixes = append(*fixes, r.fixOf(fix))
	}
	for _, c := range byID {
		slices.SortStableFunc(c.Fixes, func(a, b result.Fix) int { return cmp.Compare(a.Risk, b.Risk) })
		if c.Status == result.CauseFound {
			r.advise(c)
		}
	}
	if len(r.result.Causes) == 0 {
		r.result.FixSections = r.fixSections()
	}
	if r.result.object != nil {
		if chain, _ := r.controllers(r.result.object); len(chain) > 0 {
			r.result.Target.Owner = &chain[len(chain)-1].Ref
		}
	}
}

func (r *run) advise(c *result.Cause) {
	var offered []string
	for _, fix := range r.guide.Fixes {
		if slices.Contains(fix.Within, c.ID) && !slices.Contains(c.Withheld, fix.ID) {
			offered = append(offered, fix.ID)
		}
	}
	advice := r.adviceOf(r.guide)[c.ID]
	c.Advice = advice.Text(func(fix string) bool { return slices.Contains(offered, fix) })
	c.ShortAdvice = r.guide.ShortAdvice(advice, offered, slices.AppendSeq(c.Rows(), slices.Chunk(c.Facts(), 1)))
}

// fixSections puts each fix with the words of the widest section below the page's title, any of which may be its warning.
func (r *run) fixSections() []result.Cause {
	var sections []result.Cause
	for _, fix := range r.guide.Fixes {
		var section guide.Section
		for _, id := range fix.Within {
			if section.Level < 2 {
				section, _ = r.guide.Section(id)
			}
		}
		if len(sections) == 0 || sections[len(sections)-1].ID != section.ID {
			advice := r.adviceOf(r.guide)[section.ID].Text(func(string) bool { return true })
			sections = append(sections, result.Cause{ID: section.ID, Title: cmp.Or(section.Title, r.guide.Title), Advice: advice, ShortAdvice: advice})
		}
		last := &sections[len(sections)-1]
		last.Fixes = append(last.Fixes, r.fixOf(fix))
	}
	return sections
}

// adviceOf parses a page once, however many objects a scan finds.
func (view *clusterView) adviceOf(g Guide) map[string]guide.Advice {
	parse, _ := view.advice.LoadOrStore(g.Page, sync.OnceValue(g.Advice))
	return parse.(func() map[string]guide.Advice)()
}

func (r *run) fixOf(fix *guide.Fix) result.Fix {
	filled := result.Fix{ID: fix.ID, Text: r.fill(fix.Text), Language: fix.Language, Needs: r.unset(fix.Text)}
	if name := r.guide.NamespaceVar(); r.lacksNamespace(fix.Text) {
		filled.Text = r.fillWith(fix.Text, script.Fill{UnsetNamespace: name})
		if !slices.Contains(filled.Needs, name) {
			filled.Needs = append(filled.Needs, name)
		}
	}
	if fix.Destructive {
		filled.Risk = result.RiskDestructive
	}
	return filled
}
