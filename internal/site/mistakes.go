package site

import (
	"fmt"
	"maps"
	"slices"

	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/guide/cause"
	"kubepier-docs/internal/guide/source"
)

// targetKinds lists what the target of a guide can be, in any of its languages.
func targetKinds(versions []*guide.Page) (kinds []string) {
	for _, page := range versions {
		target, _ := page.Var(page.Target)
		kinds = append(kinds, target.Kinds()...)
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}

func misspeltResources(rules *cause.Rules) (problems source.Problems) {
	for _, related := range rules.Related {
		if mistake := guide.MisspeltResource(related.Resource); mistake != "" {
			problems = append(problems, source.Warningf(rules.File, related.ResourceLine, "%s", mistake))
		}
	}
	return problems
}

// unknownToPage warns of each variable and word that the rules name and the page lacks. A translation is not blamed for
// what its source lacks too.
func unknownToPage(rules *cause.Rules, page, original *guide.Page) (problems source.Problems) {
	for _, each := range []struct {
		mentions        []cause.Mention
		names           func(*guide.Page) []string
		mistake, advice string
	}{
		{rules.VarsRead(), (*guide.Page).VarNames, "the variable %s is not declared in %s", "add it under vars there"},
		{rules.Words(), labelKeys, "the word %q has no label in %s", "add it under labels there"},
	} {
		known, inSource := each.names(page), each.names(original)
		for _, mention := range each.mentions {
			if slices.Contains(known, mention.Name) || page != original && !slices.Contains(inSource, mention.Name) || len(problems) >= cause.MaxWarnings {
				continue
			}
			advice := each.advice
			if near := source.Nearest(mention.Name, known); near != "" && page == original {
				advice = fmt.Sprintf("did you mean %q?", near)
			}
			problems = append(problems, source.Warningf(rules.File, mention.Line(), each.mistake+": %s", mention.Name, page.File, advice))
		}
	}
	return problems
}

func labelKeys(page *guide.Page) (keys []string) {
	for _, label := range page.Labels {
		keys = append(keys, label.Key)
	}
	return append(keys, slices.Sorted(maps.Keys(page.ThemeLabels))...)
}

// MistakesByGuide sorts the errors in what a reader of lang would run by the id of their page.
func (s *Site) MistakesByGuide(lang string) map[string]source.Problems {
	mistakes := map[string]source.Problems{}
	for _, problem := range s.Problems.Errors() {
		switch f := s.files[problem.File]; {
		case f == nil:
		case f.role == roleCauses:
			mistakes[guideOf(f.name)] = append(mistakes[guideOf(f.name)], problem)
		case s.isPage(f) && s.Page(lang, f.page.ID).Lang == f.page.Lang:
			mistakes[f.page.ID] = append(mistakes[f.page.ID], problem)
		}
	}
	return mistakes
}

// SharedMistakes are the errors that are no one guide's, such as those of the configuration.
func (s *Site) SharedMistakes() source.Problems {
	return s.Problems.Errors().Where(func(problem source.Problem) bool {
		f := s.files[problem.File]
		return f == nil || f.role != roleCauses && !s.isPage(f)
	})
}

func (s *Site) isPage(f *file) bool { return f.page != nil && s.pages[f.page.Lang][f.page.ID] != nil }
