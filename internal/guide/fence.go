package guide

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"

	"kubepier-docs/internal/guide/script"
	"kubepier-docs/internal/guide/source"
)

var (
	blockNames   = []string{"check", "fix", "output"}
	identifier   = regexp.MustCompile(`^[\pL\pN][\pL\pN_.-]*$`)
	ownAttribute = regexp.MustCompile(`(^|\s)(id|risk|shows|scenario|columns|contains|matches)=`)
)

// block is a check, fix or output fence.
type block struct {
	line, endLine int
	language      string
	attributes    attributes
	body          string
}

func (p *parser) fence(node *ast.FencedCodeBlock) {
	info, hidden := plainInfo(p.document.Info(node))
	language, afterLanguage := cutWord(info)
	name, rest := cutWord(afterLanguage)
	if name == "" && language != "check" && language != "fix" {
		return
	}
	line := p.document.Line(node)
	if !slices.Contains(blockNames, name) {
		p.misspeltFence(line, language, name, afterLanguage)
		return
	}
	p.anyFences = true
	before := len(p.problems.Errors())
	if hidden != nil {
		p.errorf(line, "the fence line has %s", hidden)
	}
	b := block{line, p.document.ClosingLine(node), language, p.attributes(line, name, rest), p.document.Lines(node)}
	if b.endLine == 0 {
		p.errorf(line, "this %s block never ends: close it with a fence like the one that opens it", name)
	}
	switch name {
	case "check":
		if check, allDeclared := p.check(b); allDeclared && len(p.problems.Errors()) == before {
			p.page.Checks = append(p.page.Checks, check)
		}
	case "fix":
		if fix := p.fix(b); len(p.problems.Errors()) == before {
			p.page.Fixes = append(p.page.Fixes, fix)
		}
	default:
		p.output(b)
	}
}

// plainInfo returns a fence line as it looks: any kind of space is a plain one, and what is invisible is taken out.
// It also returns the first character that was.
func plainInfo(info string) (string, *source.Invisible) {
	info = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Zs, r) {
			return ' '
		}
		return r
	}, info)
	hidden := source.Invisibles(info)
	if hidden == nil {
		return info, nil
	}
	return strings.TrimSpace(source.Visible(info)), &hidden[0]
}

func cutWord(text string) (word, rest string) {
	end := strings.IndexAny(text+" ", " \t")
	return text[:end], strings.TrimSpace(text[end:])
}

// misspeltFence reports a fence that was surely meant as one of ours, and would otherwise pass as plain code.
func (p *parser) misspeltFence(line int, language, name, afterLanguage string) {
	near := source.Nearest(name, blockNames)
	switch {
	case !ownAttribute.MatchString(afterLanguage):
		return
	case slices.Contains(blockNames, language):
		example := "sh"
		if language == "output" {
			example = "text"
		}
		p.errorf(line, "the language comes first on the fence line: write ```%s %s %s", example, language, afterLanguage)
	case near != "":
		p.errorf(line, "unknown block %q: did you mean %q?", name, near)
	default:
		return
	}
	p.anyFences, p.outputs, p.afterFix = true, new([]*Output), false
}

func (p *parser) id(name string, b block) string {
	id := b.attributes["id"]
	first, repeated := p.commands[name+" "+id]
	switch {
	case !b.attributes.has("id"):
		p.errorf(b.line, "this %s has no id: write ```%s %s id=NAME", name, b.language, name)
	case id == "":
	case !identifier.MatchString(id):
		p.errorf(b.line, "%q cannot be an id: use letters, digits and -", id)
	case repeated:
		p.errorf(b.line, "the %s on line %d already has the id %q: give this one another", name, first, id)
	default:
		p.commands[name+" "+id] = b.line
	}
	return id
}

func (p *parser) scriptErrors(b block, errs []script.Error) {
	for _, err := range errs {
		p.errorf(b.line+err.Line, "%s", err.Message)
	}
}

func (p *parser) check(b block) (check *Check, allDeclared bool) {
	check = &Check{ID: p.id("check", b), Line: b.line, Language: b.language, Manual: b.attributes.has("manual"), Within: p.within()}
	p.outputs, p.afterFix = &check.Outputs, false
	if !script.IsShell(b.language) {
		p.errorf(b.line, "a check is a shell pipeline, not %s: write ```sh check", b.language)
		return check, false
	}
	check.Script, allDeclared = p.parseCheck(b)
	if first, isSet := p.page.SetterOf(check.Script.Sets); isSet {
		p.errorf(b.line, "the check on line %d already sets %s, and a page has one value for it: set another variable here", first.Line, first.Script.Sets)
	}
	return check, allDeclared
}

func (p *parser) fix(b block) *Fix {
	risk := b.attributes["risk"]
	fix := &Fix{ID: p.id("fix", b), Line: b.line, Language: b.language, Destructive: risk == "destructive", Within: p.within()}
	p.outputs, p.afterFix = &fix.Outputs, true
	if risk != "" && !fix.Destructive {
		p.errorf(b.line, "unknown risk %q: write risk=destructive, or leave it out", risk)
	}
	if strings.TrimSpace(b.body) == "" {
		p.errorf(b.line, "this fix is empty: write the change that the reader should copy")
		return fix
	}
	fix.Text = p.parseFix(b)
	return fix
}

func (p *parser) output(b block) {
	if p.outputs == nil {
		p.errorf(b.line, "this output has no check or fix above it: add one, or take the word output off the fence")
		return
	}
	output := &Output{Line: b.line, EndLine: b.endLine, Language: b.language, Text: b.body, Scenario: b.attributes["scenario"]}
	*p.outputs = append(*p.outputs, output)
	if output.Scenario != "" && !identifier.MatchString(output.Scenario) {
		p.errorf(b.line, "%q cannot name a scenario: use letters, digits and -", output.Scenario)
	}
	if output.Rule = p.rule(b); output.Rule == nil {
		return
	}
	if err := output.Rule.learn(output.Text); err != nil {
		problem := source.Errorf(p.page.File, b.line, "%v", err)
		problem.Recordable = true
		p.problems = append(p.problems, problem)
	}
}

func (p *parser) rule(b block) *Rule {
	var kinds []string
	for _, kind := range []RuleKind{RuleColumns, RuleContains, RuleMatches, RuleEmpty} {
		if b.attributes.has(string(kind)) {
			kinds = append(kinds, string(kind))
		}
	}
	shows := b.attributes["shows"]
	if shows != "" && shows != "problem" && shows != "healthy" {
		p.errorf(b.line, "unknown value shows=%s: %s", shows, source.Suggest(shows, []string{"problem", "healthy"}))
	}
	switch {
	case len(kinds) == 0 && shows != "":
		p.problems = append(p.problems, source.Warningf(p.page.File, b.line,
			"shows=%s does nothing without a rule: add columns=, contains=, matches= or empty", shows))
	case len(kinds) == 0:
	case p.afterFix:
		p.errorf(b.line, "a fix never runs, so its output cannot have a rule: remove %s", kinds[0])
	case len(kinds) > 1:
		p.errorf(b.line, "an output has one rule, and this has %s: keep one, or write one output for each", strings.Join(kinds, " and "))
	case kinds[0] != string(RuleEmpty) && b.attributes[kinds[0]] == "": // reported with the attributes
	default:
		rule, err := newRule(RuleKind(kinds[0]), b.attributes[kinds[0]], shows == "healthy")
		if err != nil {
			p.errorf(b.line, "%v", err)
		}
		return rule
	}
	return nil
}
