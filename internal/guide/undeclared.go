package guide

import (
	"fmt"
	"slices"

	"kubepier-docs/internal/guide/script"
	"kubepier-docs/internal/guide/source"
)

// environment is what a shell sets itself, and so is no misspelling of POD or HOST.
var environment = []string{"PWD", "HOME", "PATH", "USER", "UID", "PID", "PPID", "HOST", "HOSTNAME", "SHELL", "TERM", "LANG", "KUBECONFIG"}

// use is a place that names a variable which is not under vars.
type use struct {
	name    string
	problem source.Problem
}

// reportUndeclared reports each name once, however many commands use it, and none when a mistake in the front matter
// explains them. It runs last, when it is known whether the page is a guide.
func (p *parser) reportUndeclared() {
	if p.varsUnread || !p.anyFences {
		return
	}
	if len(p.uses) > 0 && len(p.strayVars) > 0 {
		// What was only worth a warning is now the cause of an error.
		p.problems = p.problems.Where(func(problem source.Problem) bool { return problem.Line != p.strayVars[0].Line })
		p.problems = append(p.problems, p.strayVars[0])
		return
	}
	reported := map[string]bool{}
	for _, each := range slices.Concat(p.uses, p.usesInFixes) {
		if !reported[each.name] {
			p.problems = append(p.problems, each.problem)
		}
		reported[each.name] = true
	}
}

// parseCheck reports whether the check uses only declared variables, beside its other mistakes.
func (p *parser) parseCheck(b block) (check *script.Check, allDeclared bool) {
	declared := p.page.VarNames()
	parsed := p.shared.script(true, b, declared)
	for _, reference := range parsed.undeclared {
		advice := "add it under vars in the front matter, or use single quotes if it is meant for a filter"
		if near := source.Slip(reference.Name, declared); near != "" {
			advice = fmt.Sprintf("did you mean $%s?", near)
		}
		problem := source.Errorf(p.page.File, b.line+reference.Line, "the variable $%s is not declared; %s", reference.Name, advice)
		p.uses = append(p.uses, use{reference.Name, problem})
	}
	p.scriptErrors(b, parsed.errs)
	return parsed.check, len(parsed.undeclared) == 0
}

// parseFix warns of a variable that is a near miss. Any other name in a fix is the reader's own.
func (p *parser) parseFix(b block) script.Template {
	declared := p.page.VarNames()
	parsed := p.shared.script(false, b, declared)
	p.scriptErrors(b, parsed.errs)
	for _, reference := range parsed.undeclared {
		if near := source.Slip(reference.Name, declared); near != "" && !slices.Contains(environment, reference.Name) {
			problem := source.Warningf(p.page.File, b.line+reference.Line,
				"the variable $%s is not declared, and will not be filled in: did you mean $%s?", reference.Name, near)
			p.usesInFixes = append(p.usesInFixes, use{reference.Name, problem})
		}
	}
	return parsed.fix
}
