package diagnose

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"kubepier-docs/internal/diagnose/result"
	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/guide/cause"
	"kubepier-docs/internal/guide/source"
)

// Guide is a page as a reader of Lang gets it, with its causes.
type Guide struct {
	*guide.Page
	Lang  string       // the reader's; the page may be in its source language
	Rules *cause.Rules // nil when it has no causes.yaml
	// Builtin holds the guides that the page's Backers name.
	Builtin []Backer

	// With a mistake it has lost a check or a cause, and could come out clear for the wrong reason. Guides sets this.
	mistakes source.Problems
}

// Library is where guides come from: a site.
type Library interface {
	Pages(lang string) []*guide.Page
	Page(lang, id string) *guide.Page
	Rules(id string) *cause.Rules
	MistakesByGuide(lang string) map[string]source.Problems
	IsInherited(id string) bool
	BuiltinGuide(lang, id string) (*guide.Page, *cause.Rules)
	AlertPage(name string) (id string, ok bool)
	Alerts() []string
}

// Guides lists the pages of a library that have something to run.
func Guides(library Library, lang string) []Guide {
	var guides []Guide
	mistakes := library.MistakesByGuide(lang)
	for _, page := range library.Pages(lang) {
		if g := NewGuide(library, page, lang); page.IsGuide() || g.Rules != nil {
			g.mistakes = mistakes[g.ID]
			guides = append(guides, g)
		}
	}
	return guides
}

// NewGuide joins one of a library's pages with its causes.
func NewGuide(library Library, page *guide.Page, lang string) Guide {
	g := Guide{Page: page, Lang: lang, Rules: library.Rules(page.ID), Builtin: backersOf(library, page, lang)}
	if page.Inherited { // in a preview, a draft may have its id
		_, g.Rules = library.BuiltinGuide(lang, page.ID)
	}
	return g
}

// HasSymptom reports whether causes.yaml says when the guide applies.
func (g Guide) HasSymptom() bool { return g.Rules != nil && g.Rules.Symptom != nil }

// TargetVar is the variable that the guide is about. It is the zero one if there is none.
func (g Guide) TargetVar() guide.Var {
	v, _ := g.Var(g.Target)
	return v
}

// TargetKinds lists the resources that the guide is about. It is empty when that is no object.
func (g Guide) TargetKinds() []string { return g.TargetVar().Kinds() }

// LacksTarget reports whether a run found nothing because the reader has yet to name its target.
func (g Guide) LacksTarget(res *result.Result) bool {
	return g.Target != "" && res.Vars[g.Target] == "" && res.Reason == result.NeedsInput
}

// CheckIDs lists the guide's checks.
func (g Guide) CheckIDs() (ids []string) {
	for _, check := range g.Checks {
		ids = append(ids, check.ID)
	}
	return ids
}

// HasWork reports whether running the guide would read or judge anything.
func (g Guide) HasWork() bool {
	return len(g.Checks)+len(g.Builtin) > 0 || g.HasSymptom() || g.Rules != nil && len(g.Rules.Causes) > 0
}

// Scannable reports whether objects can be searched for the guide's symptom.
func (g Guide) Scannable() bool { return g.HasSymptom() && len(g.TargetKinds()) > 0 }

// Validate refuses a reader's values if one names no variable of the guide, or is not valid for its kind.
func (g Guide) Validate(values map[string]string) error {
	for _, v := range g.Vars {
		if own, aliased := values[v.Name], values[v.Alias]; own != "" && aliased != "" && v.Canonical(own) != v.Canonical(aliased) {
			return fmt.Errorf("%s is given twice, as %q and as %s=%s", v.Name, own, v.Alias, aliased)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		v, ok := g.varGivenAs(name)
		if !ok && len(g.Vars) == 0 {
			return fmt.Errorf("%s has no variables, so %s cannot be set", g.ID, name)
		}
		if !ok {
			return fmt.Errorf("%s has no variable %s: %s", g.ID, name, source.Suggest(name, g.VarNames()))
		}
		if err := v.Validate(values[name]); err != nil {
			return err
		}
	}
	return nil
}

// varGivenAs finds a variable by its name or its alias.
func (g Guide) varGivenAs(name string) (guide.Var, bool) {
	if i := slices.IndexFunc(g.Vars, func(v guide.Var) bool { return v.Alias != "" && v.Alias == name }); i >= 0 {
		return g.Vars[i], true
	}
	return g.Var(name)
}

// Given has a reader's values under their variables' own names, as commands take them, and without the empty ones.
func (g Guide) Given(values map[string]string) map[string]string {
	given := map[string]string{}
	for _, v := range g.Vars {
		if value := cmp.Or(values[v.Name], values[v.Alias]); value != "" {
			given[v.Name] = v.Canonical(value)
		}
	}
	return given
}

// labelIndex is past the end for a key that has no label.
func (g Guide) labelIndex(key string) int {
	if i := slices.IndexFunc(g.Labels, func(label guide.Label) bool { return label.Key == key }); i >= 0 {
		return i
	}
	return len(g.Labels)
}
