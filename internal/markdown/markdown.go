// Package markdown parses the site's dialect: GitHub's Markdown with footnotes, heading ids, callouts and
// ::: containers. It knows nothing of checks, and writes no HTML.
package markdown

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
	"golang.org/x/net/html"
)

var dialect = sync.OnceValue(func() parser.Parser {
	return goldmark.New(goldmark.WithExtensions(extension.GFM, extension.Footnote), goldmark.WithParserOptions(
		parser.WithBlockParsers(util.Prioritized(nestingLimit{}, 0), util.Prioritized(lineLimit{}, 1), util.Prioritized(containerParser{}, 750)),
		parser.WithParagraphTransformers(util.Prioritized(blockLimit{}, 0), util.Prioritized(markupLimit{}, 1000)),
		parser.WithASTTransformers(util.Prioritized(alerts{}, 100), util.Prioritized(headingIDs{}, 200)),
	)).Parser()
})

// Document is a parsed text.
type Document struct {
	Root   ast.Node
	Source []byte
	// Refusal is set when the text passes a limit; the tree then lacks the part that does.
	Refusal *Refusal

	firstLine  int
	lineStarts []int
}

// Parse reads Markdown that starts on firstLine of its file.
func Parse(body string, firstLine int) *Document {
	d := &Document{Source: []byte(body), firstLine: firstLine}
	context := parser.NewContext()
	context.Set(tallyKey, new(tally))
	d.Root = dialect().Parse(text.NewReader(d.Source), parser.WithContext(context))
	d.Refusal, _ = context.Get(refusalKey).(*Refusal)
	offset := 0
	for line := range bytes.Lines(d.Source) {
		d.lineStarts = append(d.lineStarts, offset)
		offset += len(line)
	}
	return d
}

// Walk calls visit for each node, parents first.
func Walk(root ast.Node, visit func(ast.Node)) {
	visit(root)
	for child := root.FirstChild(); child != nil; child = child.NextSibling() {
		Walk(child, visit)
	}
}

// Headings returns the headings in the order of Walk.
func (d *Document) Headings() (headings []*ast.Heading) {
	Walk(d.Root, func(node ast.Node) {
		if heading, ok := node.(*ast.Heading); ok {
			headings = append(headings, heading)
		}
	})
	return headings
}

// LineAt returns the file's line that holds a byte of Source.
func (d *Document) LineAt(offset int) int {
	after, _ := slices.BinarySearch(d.lineStarts, offset+1)
	return d.firstLine + max(after-1, 0)
}

// Line returns the file's line on which a node starts.
func (d *Document) Line(node ast.Node) int {
	for node.Pos() < 0 && node.Parent() != nil {
		node = node.Parent()
	}
	return d.LineAt(node.Pos())
}

// Info returns what follows the backticks of a fence, as written.
func (d *Document) Info(fence *ast.FencedCodeBlock) string {
	if fence.Info == nil {
		return ""
	}
	return string(fence.Info.Segment.Value(d.Source))
}

// Lines returns the body of a code block.
func (d *Document) Lines(block ast.Node) string { return string(block.Lines().Value(d.Source)) }

// ClosingLine returns the line of the backticks that end a fence, or 0 when there are none.
func (d *Document) ClosingLine(fence *ast.FencedCodeBlock) int {
	line := d.Line(fence) + fence.Lines().Len() + 1
	if line-d.firstLine >= len(d.lineStarts) {
		return 0
	}
	closing, _, _ := bytes.Cut(d.Source[d.lineStarts[line-d.firstLine]:], []byte("\n"))
	closing = bytes.Trim(closing, "> \t")
	if len(closing) < 3 || len(bytes.Trim(closing, "`~")) > 0 {
		return 0
	}
	return line
}

// PlainText returns the words of a node's inline content, without their markup.
func PlainText(node ast.Node, source []byte) string {
	var words strings.Builder
	Walk(node, func(n ast.Node) {
		switch n := n.(type) {
		case *ast.Text:
			if value := n.Segment.Value(source); n.IsRaw() || bytes.IndexByte(value, '\\') < 0 && bytes.IndexByte(value, '&') < 0 {
				words.Write(value)
			} else {
				words.WriteString(Unescape(value))
			}
			if n.SoftLineBreak() || n.HardLineBreak() {
				words.WriteByte(' ')
			}
		case *ast.String:
			words.Write(n.Value)
		case *ast.AutoLink:
			words.Write(n.Label(source))
		case *ast.RawHTML:
			if raw := RawHTML(n, source); IsPlaceholder(raw) {
				words.WriteString(raw)
			}
		}
	})
	return strings.TrimSpace(words.String())
}

// Unescape resolves the backslash escapes and character references of Markdown text.
func Unescape(value []byte) string {
	return html.UnescapeString(string(util.UnescapePunctuations(value)))
}

// Destination returns the address of a link or an image, and false for any other node.
func Destination(node ast.Node) (string, bool) {
	var raw []byte
	switch n := node.(type) {
	case *ast.Link:
		raw = n.Destination
	case *ast.Image:
		raw = n.Destination
	default:
		return "", false
	}
	return string(util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(raw)))), true
}
