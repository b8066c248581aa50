package site

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/guide/cause"
	"kubepier-docs/internal/guide/source"
)

// addRules holds a causes.yaml against its page. What is an error in the source is a warning in a translation.
func (s *Site) addRules(rules *cause.Rules) {
	id := guideOf(rules.File)
	versions := s.Versions(id)
	if len(versions) == 0 {
		s.errorf(rules.File, 1, "these causes belong to no page: %s", s.adviseOnOrphan(id))
		return
	}
	s.rules[id] = rules
	if s.purpose == toRunProven {
		return
	}
	s.Problems = append(append(s.Problems, misspeltResources(rules)...), rules.Warnings()...)
	for i, page := range versions {
		if !s.sound(page) {
			continue
		}
		for _, problem := range missingFromPage(rules, page) {
			problem.Warning = i > 0
			s.Problems = append(s.Problems, problem)
		}
		s.Problems = append(s.Problems, unknownToPage(rules, page, versions[0])...)
	}
}

// guideOf returns the id of the page that a file in a folder of checks/ belongs to.
func guideOf(name string) string {
	return norm.NFC.String(parentID(strings.TrimPrefix(name, "checks/")))
}

func (s *Site) adviseOnOrphan(id string) string {
	if near := source.Nearest(id, s.ids); near != "" {
		return "did you mean checks/" + near + "/?"
	}
	return "write content/" + s.DefaultLanguage + "/" + id + ".md, or rename this folder"
}

// pastedInCauses refuses invisible characters outside comments: 'Pending' with one in it is valid CEL, and never true.
func pastedInCauses(name, text string) (problems source.Problems) {
	number := 0
	for line := range strings.Lines(text) {
		number++
		if hidden := source.Invisibles(line); hidden != nil && !strings.HasPrefix(strings.TrimLeft(line, " "), "#") {
			problems = append(problems, source.Errorf(name, number, "this line has %s", hidden[0]))
		}
	}
	return problems
}

func missingFromPage(rules *cause.Rules, page *guide.Page) (problems source.Problems) {
	for _, c := range rules.Causes {
		if _, ok := page.Section(c.ID); !ok {
			problems = append(problems, source.Errorf(rules.File, c.Line,
				"the cause %q has no section in %s: end a heading there with {#%s}", c.ID, page.File, c.ID))
		}
		for _, named := range c.Fixes {
			if fix, ok := page.Fix(named.Name); !ok || !slices.Contains(fix.Within, c.ID) {
				problems = append(problems, source.Errorf(rules.File, named.Line,
					"the section of %q in %s has no fix %q: name one of its fixes", c.ID, page.File, named.Name))
			}
		}
	}
	for _, v := range rules.Vars {
		if _, ok := page.Var(v.Name); !ok {
			problems = append(problems, source.Errorf(rules.File, v.Line,
				"the variable %s is not declared in %s: add it under vars there", v.Name, page.File))
		}
	}
	if rules.NeedsTarget() && page.Target == "" {
		problems = append(problems, source.Errorf(rules.File, 1,
			"these causes read a target, and %s has none: name its variable there, as in `target: POD`", page.File))
	}
	return problems
}
