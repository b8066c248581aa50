package guide

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"kubepier-docs/internal/guide/markdown"
	"kubepier-docs/internal/guide/script"
	"kubepier-docs/internal/guide/source"
)

// Fill is what the page's commands carry where no cluster is read: the reader's values, which the caller has validated, then
// the namespace, if any, and the variables' defaults. flags follow each kubectl.
func (p *Page) Fill(values map[string]string, namespace string, flags []string) script.Fill {
	own := p.NamespaceVar()
	fill := script.Fill{Values: map[string]string{}, Flags: flags, Namespace: cmp.Or(values[own], namespace)}
	for _, v := range p.Vars {
		fill.Values[v.Name] = cmp.Or(values[v.Name], v.Default)
		if v.Name == own {
			fill.Namespace = cmp.Or(fill.Namespace, v.Default)
			fill.Values[own] = fill.Namespace
		}
	}
	return fill
}

// Span returns the first line of a section, with its subsections, and the line after its last. The id "" is the whole page.
func (p *Page) Span(id string) (from, to int, err error) {
	from, to = p.BodyLine, p.BodyLine+strings.Count(p.Body, "\n")+1
	if id == "" {
		return from, to, nil
	}
	i := slices.IndexFunc(p.Sections, func(s Section) bool { return s.ID == id })
	if i < 0 && len(p.Sections) == 0 {
		return 0, 0, fmt.Errorf("%s has no sections, so leave out %q", p.ID, id)
	}
	if i < 0 {
		return 0, 0, fmt.Errorf("%s has no section %q: %s", p.ID, id, source.Suggest(id, p.SectionIDs()))
	}
	if next, ok := find(p.Sections[i+1:], func(s Section) bool { return s.Level <= p.Sections[i].Level }); ok {
		to = next.Line
	}
	return p.Sections[i].Line, to, nil
}

// SectionIDs lists the headings.
func (p *Page) SectionIDs() []string {
	ids := make([]string, len(p.Sections))
	for i, section := range p.Sections {
		ids[i] = section.ID
	}
	return ids
}

// Block is what a fence of the page is: one of the three, or plain code.
type Block struct {
	Check  *Check
	Fix    *Fix
	Output *Output
}

// Blocks returns the checks, fixes and outputs by the line of their fence.
func (p *Page) Blocks() map[int]Block {
	blocks := map[int]Block{}
	var outputs []*Output
	for _, check := range p.Checks {
		blocks[check.Line], outputs = Block{Check: check}, append(outputs, check.Outputs...)
	}
	for _, fix := range p.Fixes {
		blocks[fix.Line], outputs = Block{Fix: fix}, append(outputs, fix.Outputs...)
	}
	for _, output := range outputs {
		blocks[output.Line] = Block{Output: output}
	}
	return blocks
}

// Command is the text of a check or a fix, and nil for any other block.
func (b Block) Command() script.Template {
	switch {
	case b.Check != nil:
		return b.Check.Script.Text
	case b.Fix != nil:
		return b.Fix.Text
	default:
		return nil
	}
}

// Markdown is a section as its author wrote it, or the whole body for the id "", with each check and fix filled in.
func (p *Page) Markdown(section string, fill script.Fill) (string, error) {
	from, to, err := p.Span(section)
	if err != nil {
		return "", err
	}
	document, blocks := p.Document(), p.Blocks()
	lines := strings.SplitAfter(p.Body, "\n")
	markdown.WalkBlocks(document.Root, func(node ast.Node) {
		fence, ok := node.(*ast.FencedCodeBlock)
		if !ok {
			return
		}
		if command := blocks[document.Line(fence)].Command(); command != nil {
			refill(lines[document.Line(fence)-p.BodyLine:document.ClosingLine(fence)-p.BodyLine+1], command.Fill(fill))
		}
	})
	return strings.TrimSpace(strings.Join(lines[from-p.BodyLine:to-p.BodyLine], "")) + "\n", nil
}

// refill puts text between the first and the last of a block's lines, in the same list or quote, and in a fence that it cannot close.
func refill(block []string, text string) {
	closing := block[len(block)-1]
	start := strings.IndexAny(closing, "`~")
	margin, mark := closing[:start], closing[start:start+1]
	fence := strings.TrimSpace(closing[start:])
	for strings.Contains(text, fence) {
		fence += mark
	}
	before, info, _ := strings.Cut(block[0], mark)
	var filled strings.Builder
	filled.WriteString(before + fence + strings.TrimLeft(info, mark))
	for line := range strings.Lines(strings.TrimRight(text, "\n") + "\n") {
		filled.WriteString(margin + line)
	}
	clear(block)
	block[0] = filled.String() + margin + fence + "\n"
}
