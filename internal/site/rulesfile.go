package site

import (
	"slices"
	"sync"

	"kubepier-docs/internal/guide/cause"
	"kubepier-docs/internal/guide/source"
	"kubepier-docs/internal/site/parallel"
)

// rulesFile is a causes.yaml. It is compiled once the pages are read, since the fields that it may name depend on their target.
type rulesFile struct {
	name, text string

	mu   sync.Mutex
	last *compiledRules // a reload shares it, unless the target has changed
}

type compiledRules struct {
	targetKinds []string
	rules       *cause.Rules
	problems    source.Problems
}

func (f *rulesFile) compile(targetKinds []string, purpose purpose) *compiledRules {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.last == nil || !slices.Equal(f.last.targetKinds, targetKinds) {
		parse := cause.Parse
		if purpose == toRunProven {
			parse = cause.ParseProven
		}
		parsed, problems := parse(f.name, f.text)
		rules := parsed.About(targetKinds...)
		_ = rules.Warnings() // worked out here, on all cores
		if purpose == toPublish {
			rules.Strip()
		}
		f.last = &compiledRules{targetKinds, rules, problems}
	}
	return f.last
}

// compileRules compiles the files on all cores, and holds each against its page.
func (s *Site) compileRules(files []*file) {
	files = slices.DeleteFunc(slices.Clone(files), func(f *file) bool { return f.rules == nil })
	compile := func(f *file) *compiledRules {
		return f.rules.compile(targetKinds(s.Versions(guideOf(f.name))), s.purpose)
	}
	parallel.All(files, func(f *file) { compile(f) })
	for _, f := range files {
		compiled := compile(f)
		s.Problems = append(s.Problems, compiled.problems...)
		s.addRules(compiled.rules)
	}
}
