package markdown

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

var explicitID = regexp.MustCompile(`\s*\{\s*#([\pL\pM\pN_.-]+)\s*\}\s*$`)

// HeadingID returns the id that Parse gave a heading.
func HeadingID(heading *ast.Heading) string {
	id, _ := heading.AttributeString("id")
	return id.(string)
}

// HeadingSlug returns what a heading's id is generated from, and "" when the heading states its own.
func HeadingSlug(heading *ast.Heading, source []byte) string {
	if lines := heading.Lines(); lines.Len() > 0 {
		if last := lines.At(lines.Len() - 1); explicitID.Match(source[last.Start:last.Stop]) {
			return ""
		}
	}
	return cmp.Or(Slug(PlainText(heading, source)), "section")
}

// Slug returns the id that GitHub gives a heading with this text.
func Slug(title string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-', unicode.In(r, unicode.Letter, unicode.Mark, unicode.Nd, unicode.Nl, unicode.Pc):
			return unicode.ToLower(r)
		}
		return -1
	}, title)
}

// headingIDs gives each heading its {#id}, or else a slug that no other heading has.
type headingIDs struct{}

func (headingIDs) Transform(root *ast.Document, reader text.Reader, _ parser.Context) {
	var unnamed []*ast.Heading
	taken := map[string]bool{}
	Walk(root, func(node ast.Node) {
		heading, ok := node.(*ast.Heading)
		if !ok {
			return
		}
		if id := cutExplicitID(heading, reader.Source()); id != "" {
			heading.SetAttributeString("id", id)
			taken[id] = true
		} else {
			unnamed = append(unnamed, heading)
		}
	})
	repeats := map[string]int{}
	for _, heading := range unnamed {
		slug := HeadingSlug(heading, reader.Source())
		id := slug
		for taken[id] {
			repeats[slug]++
			id = slug + "-" + strconv.Itoa(repeats[slug])
		}
		taken[id] = true
		heading.SetAttributeString("id", id)
	}
}

func cutExplicitID(heading *ast.Heading, source []byte) string {
	if heading.Lines().Len() == 0 {
		return ""
	}
	line := heading.Lines().At(heading.Lines().Len() - 1)
	match := explicitID.FindSubmatchIndex(source[line.Start:line.Stop])
	if match == nil {
		return ""
	}
	cut := line.Start + match[0]
	for heading.HasChildren() && heading.LastChild().Pos() >= cut {
		heading.RemoveChild(heading, heading.LastChild())
	}
	if last, ok := heading.LastChild().(*ast.Text); ok {
		last.Segment.Stop = min(last.Segment.Stop, cut)
	}
	return string(source[line.Start+match[2] : line.Start+match[3]])
}
