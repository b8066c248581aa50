package report

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"

	"kubepier-docs/internal/diagnose/result"
	"kubepier-docs/internal/guide"
	md "kubepier-docs/internal/guide/markdown"
	"kubepier-docs/internal/guide/script"
)

// Reading is a page as one reader asks for it.
type Reading struct {
	Page    *guide.Page
	Section string // "" for all
	Fill    script.Fill
	// Refer says how to reach what a link of the page leads to.
	Refer func(address string) string
}

// GuideText is a guide, or one of its sections, for a terminal. The error is for a section that it lacks.
func (r Report) GuideText(t Terminal, reading Reading) (string, error) {
	page := reading.Page
	from, to, err := page.Span(reading.Section)
	if err != nil {
		return "", err
	}
	w := &guideWriter{
		Report: r, Reading: reading, out: &terminal{Terminal: t}, document: page.Document(), fences: page.Blocks(),
		from: from, to: to, margin: "  ",
	}
	if top, ok := w.document.Root.FirstChild().(*ast.Heading); reading.Section == "" && (!ok || top.Level > 1) {
		w.out.heading(1, plain, page.Title)
		w.out.paragraph(quiet, page.Description)
	}
	w.blocks(w.document.Root)
	return w.out.String(), nil
}

// guideWriter indents prose and never a command, which has to paste as it is.
type guideWriter struct {
	Report
	Reading
	out      *terminal
	document *md.Document
	fences   map[int]guide.Block
	from, to int

	margin  string
	marker  string // takes the margin's place on an item's first line
	isTight bool   // the next block follows with no empty line
	notes   []int  // the footnotes that were referred to
}

func (w *guideWriter) blocks(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		line := w.firstLine(node)
		switch notes, isNotes := node.(*east.FootnoteList); {
		case isNotes:
			w.footnotes(notes)
		case node.Type() != ast.TypeBlock, line >= w.to:
		case line >= w.from:
			w.block(node)
		default: // the section may start inside it
			w.blocks(node)
		}
	}
}

// firstLine looks into a block that the parser made after reading, and so gave no place.
func (w *guideWriter) firstLine(node ast.Node) int {
	for node.Pos() < 0 && node.HasChildren() {
		node = node.FirstChild()
	}
	return w.document.Line(node)
}

func (w *guideWriter) block(node ast.Node) {
	switch n := node.(type) {
	case *ast.Heading:
		w.separate()
		w.prose(strings.Repeat("#", n.Level)+" ", append(w.inline(n, "1"), span{" (#" + md.HeadingID(n) + ")", colors[quiet]}))
	case *ast.Paragraph, *ast.TextBlock:
		w.paragraph(w.inline(n, ""))
	case *ast.HTMLBlock:
		w.paragraph([]span{{text: htmlText(md.RawHTML(n, w.document.Source))}})
	case *ast.List:
		w.list(n)
	case *ast.Blockquote:
		w.indented("> ", n)
	case *md.Container:
		w.container(n)
	case *east.Table:
		w.table(n)
	case *ast.FencedCodeBlock:
		w.code(string(n.Language(w.document.Source)), n)
	case *ast.CodeBlock:
		w.code("", n)
	}
}

func (w *guideWriter) separate() {
	if w.out.Len() > 0 && !w.isTight {
		w.out.gap()
	}
	w.isTight = false
}

func (w *guideWriter) paragraph(spans []span) {
	if slices.ContainsFunc(spans, func(s span) bool { return strings.TrimSpace(s.text) != "" }) {
		w.separate()
		w.prose(cmp.Or(w.marker, w.margin), spans)
		w.marker = ""
	}
}

func (w *guideWriter) indented(marker string, parent ast.Node) {
	outer := w.margin
	w.marker, w.margin = cmp.Or(w.marker, outer)+marker, outer+strings.Repeat(" ", width(marker))
	w.blocks(parent)
	w.marker, w.margin = "", outer
}

func (w *guideWriter) list(list *ast.List) {
	number := list.Start
	for item := list.FirstChild(); item != nil; item, number = item.NextSibling(), number+1 {
		marker := "- "
		if list.IsOrdered() {
			marker = strconv.Itoa(number) + ". "
		}
		w.isTight = w.isTight || list.IsTight && (item != list.FirstChild() || list.Parent().Kind() == ast.KindListItem)
		w.indented(marker, item)
	}
	w.isTight = false
}

var calloutTones = map[string]tone{"important": doubtful, "warning": doubtful, "caution": bad, "danger": bad}

func (w *guideWriter) container(c *md.Container) {
	title := c.Title
	if key := "callout." + c.Name; w.Has(key) {
		title = strings.TrimSuffix(w.T(key)+": "+title, ": ")
	}
	if title == "" {
		w.blocks(c)
		return
	}
	w.paragraph([]span{{"▌ " + title, "1;" + colors[calloutTones[c.Name]]}})
	w.isTight = true
	w.indented("  ", c)
	w.isTight = false
}

func (w *guideWriter) table(table *east.Table) {
	var rows [][]string
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		var cells []string
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			cells = append(cells, strings.Join(names(w.inline(cell, ""), func(s span) string { return s.text }), ""))
		}
		rows = append(rows, cells)
	}
	if len(rows) == 1 {
		rows = append(rows, make([]string, len(rows[0])))
	}
	w.separate()
	w.out.table(rows[0], rows[1:])
}

func (w *guideWriter) code(language string, node ast.Node) {
	w.separate()
	if w.marker != "" {
		w.out.line("", w.marker)
		w.marker = ""
	}
	block := w.fences[w.document.Line(node)]
	command := strings.TrimRight(block.Command().Fill(w.Fill), "\n")
	needs := slices.DeleteFunc(block.Command().Vars(), func(name string) bool { return w.Fill.Values[name] != "" })
	switch {
	case block.Check != nil:
		w.out.paragraph(quiet, w.T("guide.check")+": "+block.Check.ID)
		w.out.command(language, command)
	case block.Fix != nil:
		fix := result.Fix{ID: block.Fix.ID, Text: command, Language: language, Needs: needs}
		if block.Fix.Destructive {
			fix.Risk = result.RiskDestructive
		}
		w.fix(w.out, fix)
	case block.Output != nil:
		w.out.output(w.T(outputCaption(block.Output)), cmp.Or(block.Output.Text, w.T("guide.output_empty")))
	default:
		w.out.command(language, strings.TrimRight(w.document.Lines(node), "\n"))
	}
}

func outputCaption(output *guide.Output) string {
	switch {
	case output.Rule == nil:
		return "guide.output"
	case output.Rule.Healthy:
		return "guide.output_healthy"
	default:
		return "guide.output_problem"
	}
}

// footnotes writes those of the section, wherever on the page they stand.
func (w *guideWriter) footnotes(list *east.FootnoteList) {
	w.from, w.to = 0, math.MaxInt
	for node := list.FirstChild(); node != nil; node = node.NextSibling() {
		if note, ok := node.(*east.Footnote); ok && slices.Contains(w.notes, note.Index) {
			w.indented("["+strconv.Itoa(note.Index)+"] ", note)
		}
	}
}
