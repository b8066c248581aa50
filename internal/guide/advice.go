package guide

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"

	"kubepier-docs/internal/guide/markdown"
)

// Advice is a section's words, for a reader who does not have the page.
type Advice []adviceLine

// adviceLine is a paragraph, a list item or a table's row.
type adviceLine struct {
	text string
	// The command that it introduces, if it ends with a colon just above one.
	check, fix string

	lead      string // the bold words that an item starts with
	isListed  bool   // it is in a list or a table
	isCallout bool
	isNested  bool // it is a subsection's
}

// Advice parses the page again, and returns the words of each section by its id. A section holds its subsections, and
// the id "" what stands before the first.
func (p *Page) Advice() map[string]Advice {
	reader := adviceReader{page: p, document: p.Document(), advice: map[string]Advice{}}
	reader.blocks(reader.document.Root, "")
	return reader.advice
}

// Text has a line for each paragraph, and one that starts with "- " for each item or row. A sentence that introduces a
// command names it by its id, or is left out with a fix that is not offered.
func (a Advice) Text(isOffered func(fix string) bool) string {
	var lines []string
	for _, line := range a {
		if text := line.words(isOffered); text != "" {
			lines = append(lines, text)
		}
	}
	return strings.Join(lines, "\n")
}

func (line adviceLine) words(isOffered func(fix string) bool) string {
	switch {
	case line.check != "":
		return line.text + " [" + line.check + "]"
	case line.fix != "" && isOffered(line.fix):
		return line.text + " [" + line.fix + "]"
	case line.fix != "":
		return line.text[:strings.LastIndex(line.text, ". ")+1]
	default:
		return line.text
	}
}

type adviceReader struct {
	page     *Page
	document *markdown.Document
	advice   map[string]Advice
	open     []*ast.Heading
}

func (r *adviceReader) blocks(parent ast.Node, marker string) {
	for node := parent.FirstChild(); node != nil; node, marker = node.NextSibling(), "" {
		switch n := node.(type) {
		case *ast.Heading:
			for len(r.open) > 0 && r.open[len(r.open)-1].Level >= n.Level {
				r.open = r.open[:len(r.open)-1]
			}
			r.add(adviceLine{text: r.text(n), isNested: true}, n)
			r.open = append(r.open, n)
		case *ast.Paragraph, *ast.TextBlock:
			r.paragraph(n, marker)
		case *ast.ListItem:
			r.blocks(n, "- ")
		case *east.TableRow:
			var cells []string
			for cell := n.FirstChild(); cell != nil; cell = cell.NextSibling() {
				cells = append(cells, r.text(cell))
			}
			r.add(adviceLine{text: "- " + strings.Join(cells, " — ")}, n)
		case *east.TableHeader, *east.FootnoteList:
		default:
			r.blocks(n, "")
		}
	}
}

func (r *adviceReader) paragraph(node ast.Node, marker string) {
	line := adviceLine{text: marker + r.text(node)}
	if bold, ok := node.FirstChild().(*ast.Emphasis); ok && bold.Level == 2 && marker != "" {
		line.lead = strings.TrimRight(r.text(bold), ".:")
	}
	if fence, ok := node.NextSibling().(*ast.FencedCodeBlock); ok && strings.HasSuffix(line.text, ":") {
		at := r.document.Line(fence)
		if check, ok := find(r.page.Checks, func(c *Check) bool { return c.Line == at }); ok {
			line.check = check.ID
		} else if fix, ok := find(r.page.Fixes, func(f *Fix) bool { return f.Line == at }); ok {
			line.fix = fix.ID
		} else {
			line.text = strings.TrimSuffix(line.text, ":") + "."
		}
	}
	r.add(line, node)
}

func (r *adviceReader) text(node ast.Node) string { return markdown.PlainText(node, r.document.Source) }

func (r *adviceReader) add(line adviceLine, node ast.Node) {
	for ; node != nil; node = node.Parent() {
		line.isListed = line.isListed || node.Kind() == ast.KindList || node.Kind() == east.KindTable
		line.isCallout = line.isCallout || node.Kind() == markdown.KindContainer || node.Kind() == ast.KindBlockquote
	}
	if len(r.open) == 0 && !line.isNested {
		r.advice[""] = append(r.advice[""], line)
	}
	for _, heading := range slices.Backward(r.open) {
		id := markdown.HeadingID(heading)
		r.advice[id] = append(r.advice[id], line)
		line.isNested = true
	}
}
