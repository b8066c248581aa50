package search

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"golang.org/x/net/html"

	"kubepier-docs/internal/markdown"
)

// section is the text under one heading, or before the first.
type section struct {
	id, title   string
	prose, code strings.Builder
	quoted      []string // its inline code
}

func sections(document *markdown.Document, pageTitle string) []*section {
	current := &section{}
	all := []*section{current}
	markdown.Walk(document.Root, func(node ast.Node) {
		switch n := node.(type) {
		case *ast.Heading:
			if title := markdown.PlainText(n, document.Source); n.Level > 1 || !strings.EqualFold(title, pageTitle) {
				current = &section{id: markdown.HeadingID(n), title: title}
				all = append(all, current)
			}
		case *ast.CodeSpan:
			current.quoted = append(current.quoted, markdown.PlainText(n, document.Source))
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			current.code.WriteString(document.Lines(n))
		case *ast.HTMLBlock:
			if n.HTMLBlockType == ast.HTMLBlockType1 { // a script or a style
				return
			}
			for token := range markdown.Tokens(markdown.RawHTML(n, document.Source)) {
				if token.Type == html.TextToken {
					current.prose.WriteString(token.Data + " ")
				}
			}
		default:
			if n.Type() == ast.TypeBlock && n.HasChildren() && n.FirstChild().Type() == ast.TypeInline {
				current.prose.WriteString(markdown.PlainText(n, document.Source) + " ")
			}
		}
	})
	return all
}

// quotedName is the object's name in a message, which differs from the reader's. The browser drops it too.
var quotedName = regexp.MustCompile(`"[^"\s]*"`)

// signs returns the messages that a cause's section quotes, folded: a reader who pastes one is looking for it.
func (s *section) signs() []string {
	var signs []string
	for _, quoted := range s.quoted {
		if !strings.Contains(quoted, " ") { // a name, such as default-scheduler
			continue
		}
		// An ellipsis stands for the part of a message that varies.
		for part := range strings.SplitSeq(quotedName.ReplaceAllString(quoted, " "), "…") {
			sign := slices.DeleteFunc(slices.Collect(words(fold(part))), func(word string) bool { return len(word) < 2 })
			if len(sign) > 1 && sign[0] != "kubectl" {
				signs = append(signs, strings.Join(sign[:min(len(sign), maxSignWords)], " "))
			}
		}
	}
	return signs
}

// text returns what snippets are cut from.
func (s *section) text() string {
	text := make([]byte, 0, min(s.prose.Len()+s.code.Len(), maxTextBytes))
	for _, source := range []string{s.prose.String(), s.code.String()} {
		for i := 0; i < len(source) && len(text) < maxTextBytes; i++ {
			if source[i] > ' ' {
				text = append(text, source[i])
			} else if len(text) > 0 && text[len(text)-1] != ' ' {
				text = append(text, ' ')
			}
		}
	}
	if len(text) == maxTextBytes { // the last letter may be cut in two
		return strings.ToValidUTF8(string(text), "")
	}
	return strings.TrimSuffix(string(text), " ")
}
