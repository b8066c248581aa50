// Package translation tells whether a translation has fallen behind its source. It hashes the source section by
// section, and keeps in translations.lock the hashes that each translation was made from.
package translation

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	extension "github.com/yuin/goldmark/extension/ast"

	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/markdown"
)

// The parts of a page that stand under no heading. Every other section is named "#" and its heading's id.
const (
	FrontMatter  = "front-matter"
	Introduction = "introduction"
)

// hashLength is in hexadecimal digits. A hash is only ever compared with the other hashes of its page.
const hashLength = 12

// Hashes stand for a section's text. They are apart so that a section is known again under a new heading.
type Hashes struct{ Heading, Body string }

// Section is a heading and what follows it, up to the next heading of any level.
type Section struct {
	Name  string
	Title string
	Line  int
	Hashes
}

// outline is what gets hashed: a text made of the author's own characters and of the words in this file, and of
// nothing that the Markdown library names or renders. Any change to it needs a new Version of the lock.
type outline struct{ strings.Builder }

func (o *outline) add(kind string, texts ...string) {
	o.WriteString(kind)
	for _, text := range texts {
		o.WriteString("\x00" + text) // a page cannot hold a NUL
	}
	o.WriteString("\x00\x00")
}

func (o *outline) hash() string {
	sum := sha256.Sum256([]byte(o.String()))
	return hex.EncodeToString(sum[:])[:hashLength]
}

// Sections hashes a page, in reading order. Line breaks in prose and the bodies of output blocks are left out.
func Sections(page *guide.Page) []Section {
	bodies, nothing := bodies(page), new(outline).hash()
	sections := []Section{
		{Name: FrontMatter, Line: 1, Hashes: Hashes{nothing, frontMatter(page).hash()}},
		{Name: Introduction, Line: page.BodyLine, Hashes: Hashes{nothing, bodies[0].hash()}},
	}
	for i, section := range page.Sections {
		var heading outline
		heading.add("heading", strconv.Itoa(section.Level), unwrap(section.Title))
		sections = append(sections, Section{"#" + section.ID, section.Title, section.Line, Hashes{heading.hash(), bodies[i+1].hash()}})
	}
	return sections
}

// frontMatter leaves out what each language chooses for itself: the weight, aliases and example values.
func frontMatter(page *guide.Page) *outline {
	o, title := new(outline), page.Title
	if len(page.Sections) > 0 && page.Sections[0].Level == 1 && page.Sections[0].Title == title {
		title = "" // that heading's section holds it
	}
	o.add("page", unwrap(title), unwrap(page.Description), unwrap(page.SidebarLabel), page.Target)
	for _, v := range page.Vars {
		o.add("variable", v.Name, v.Kind, v.Default)
	}
	for _, label := range page.Labels {
		o.add("label", label.Key, unwrap(label.Text))
	}
	return o
}

// bodies returns the outline of the introduction, and then one for each heading.
func bodies(page *guide.Page) []outline {
	document, outlines, current := page.Document(), make([]outline, len(page.Sections)+1), 0
	markdown.Walk(document.Root, func(node ast.Node) {
		switch node.(type) {
		case *ast.Heading, *extension.Footnote: // the tree holds footnotes last, wherever they were written
			line := document.Line(node)
			for current = 0; current < len(page.Sections) && page.Sections[current].Line <= line; {
				current++
			}
		default:
			outlines[current].describe(node, document)
		}
	})
	return outlines
}

func (o *outline) describe(node ast.Node, document *markdown.Document) {
	switch n := node.(type) {
	case *ast.Paragraph, *ast.TextBlock, *extension.TableCell:
		var lines []string
		for i := range n.Lines().Len() {
			line := n.Lines().At(i)
			lines = append(lines, string(document.Source[line.Start:line.Stop]))
		}
		if text := unwrap(strings.Join(lines, " ")); text != "" {
			o.add("text", text)
		}
	case *ast.Link, *ast.Image: // a reference's address is written somewhere else
		address, _ := markdown.Destination(n)
		o.add("link", address)
	case *ast.FencedCodeBlock:
		info := strings.Fields(document.Info(n))
		if o.add("fence", info...); len(info) < 2 || info[1] != "output" {
			o.code(document.Lines(n))
		}
	case *ast.CodeBlock:
		o.code(document.Lines(n))
	case *ast.HTMLBlock:
		o.add("html", unwrap(markdown.RawHTML(n, document.Source)))
	case *markdown.Container:
		o.add("container", n.Name, unwrap(n.Title))
	case *ast.ListItem:
		o.add("item")
	case *ast.Blockquote:
		o.add("quote")
	}
}

func (o *outline) code(text string) {
	for line := range strings.Lines(text) {
		o.add("code", strings.TrimRight(line, " \t\n"))
	}
}

// Chinese and Japanese are wrapped where there is no space.
var spaceByIdeograph = regexp.MustCompile(` ?([\x{3001}-\x{9FFF}\x{FF01}-\x{FF60}]) ?`)

func unwrap(text string) string {
	return spaceByIdeograph.ReplaceAllString(strings.Join(strings.Fields(text), " "), "$1")
}
