package guide

import (
	"path"
	"strings"

	"github.com/yuin/goldmark/ast"

	"kubepier-docs/internal/guide/markdown"
	"kubepier-docs/internal/guide/source"
)

// parser is the state of one Parse.
type parser struct {
	shared   *Parser
	page     *Page
	document *markdown.Document
	problems source.Problems

	// foreign are mistakes under keys that other generators use too: they count only on a page with commands.
	foreign   source.Problems
	open      []Section // the headings that hold the current block
	headings  map[string]int
	commands  map[string]int // the line of each "check ID" and "fix ID"
	outputs   *[]*Output     // of the nearest check or fix above
	afterFix  bool
	anyFences bool

	uses        []use           // of variables that are not declared
	usesInFixes []use           // the same in fixes, where only a near miss is a mistake
	varsUnread  bool            // a mistake in the front matter hides some of the variables
	strayVars   source.Problems // keys that look like variables, and are not under vars
}

// Parse reads a page from its decoded text. It always returns a page, with as much as could be understood;
// a check or fix with a mistake is left out of it.
func Parse(file, lang, id, text string) (*Page, source.Problems) {
	return new(Parser).Parse(file, lang, id, text)
}

// Parse is the package's Parse, for one of many pages.
func (shared *Parser) Parse(file, lang, id, text string) (*Page, source.Problems) {
	p := &parser{shared: shared, page: &Page{ID: id, Lang: lang, File: file}, headings: map[string]int{}, commands: map[string]int{}}
	p.frontMatter(text)
	p.document = markdown.Outline(p.page.Body, p.page.BodyLine)
	if refusal := p.document.Refusal; refusal != nil {
		p.errorf(p.document.LineAt(refusal.Offset), "%s", refusal.Message)
	}
	markdown.Walk(p.document.Root, p.visit)
	if p.anyFences {
		p.problems = append(p.problems, p.foreign...)
	}
	p.reportUndeclared()
	if _, declared := p.page.Var(p.page.Target); !declared {
		p.page.Target = ""
	}
	if p.page.Title == "" {
		p.page.Title = p.fallbackTitle()
	}
	return p.page, p.problems
}

func (p *parser) errorf(line int, format string, args ...any) {
	p.problems = append(p.problems, source.Errorf(p.page.File, line, format, args...))
}

func (p *parser) visit(node ast.Node) {
	switch n := node.(type) {
	case *ast.Heading:
		p.heading(n)
	case *ast.FencedCodeBlock:
		p.fence(n)
	case *ast.Link, *ast.Image:
		address, _ := markdown.Destination(n)
		p.page.Links = append(p.page.Links, Link{Address: address, Line: p.document.Line(n)})
	case *ast.RawHTML, *ast.HTMLBlock:
		p.rawHTML(markdown.RawHTML(n, p.document.Source), p.document.Line(n))
	}
}

func (p *parser) heading(node *ast.Heading) {
	section := Section{
		ID: markdown.HeadingID(node), Title: markdown.PlainText(node, p.document.Source),
		Level: node.Level, Line: p.document.Line(node),
	}
	if first, repeated := p.headings[section.ID]; repeated {
		p.errorf(section.Line, "the heading on line %d already has the id %q: give this one another", first, section.ID)
	}
	p.headings[section.ID] = section.Line
	for len(p.open) > 0 && p.open[len(p.open)-1].Level >= section.Level {
		p.open = p.open[:len(p.open)-1]
	}
	p.open = append(p.open, section)
	p.page.Sections = append(p.page.Sections, section)
}

func (p *parser) within() []string {
	var ids []string
	for _, section := range p.open {
		ids = append(ids, section.ID)
	}
	return ids
}

func (p *parser) rawHTML(raw string, line int) {
	for token := range markdown.Tokens(raw) {
		if markdown.IsElement(token.Data) {
			p.tag(token, line)
		}
		line += strings.Count(token.Raw, "\n")
	}
}

func (p *parser) tag(tag markdown.Token, line int) {
	tag.MapAddresses(func(address string) string {
		p.page.Links = append(p.page.Links, Link{Address: address, Line: line})
		return address
	})
	for _, attribute := range tag.Attr {
		if attribute.Key == "id" || attribute.Key == "name" && tag.Data == "a" {
			p.page.Anchors = append(p.page.Anchors, attribute.Val)
		}
	}
}

func (p *parser) fallbackTitle() string {
	if sections := p.page.Sections; len(sections) > 0 && sections[0].Level == 1 && sections[0].Title != "" {
		return sections[0].Title
	}
	return TitleOf(p.page.ID)
}

// TitleOf makes a title for a page or a folder that has none: "chart_tips" gives "Chart tips".
func TitleOf(id string) string {
	if id == "" {
		return ""
	}
	name := []rune(strings.NewReplacer("_", " ", "-", " ").Replace(path.Base(id)))
	return strings.ToUpper(string(name[:1])) + string(name[1:])
}
