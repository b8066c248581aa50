package search

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"golang.org/x/net/html"

	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/guide/markdown"
)

// section is the text under one heading, or before the first.
type section struct {
	id, title   string
	prose, code []byte
	cells       []byte // of tables, and the titles of tabs and callouts, which do not read as sentences
	keywords    []string
	paragraphs  []ast.Node // and any other blocks of inline content

	folded []byte
}

// readEach fills the section with each one of a document in turn, and calls visit.
func (s *section) readEach(document *markdown.Document, pageTitle string, visit func(*section)) {
	start := func(id, title string) {
		clear(s.paragraphs)
		s.id, s.title, s.prose, s.code, s.paragraphs = id, title, s.prose[:0], s.code[:0], s.paragraphs[:0]
		s.cells, s.keywords = s.cells[:0], nil
	}
	start("", "")
	markdown.WalkBlocks(document.Root, func(node ast.Node) {
		switch n := node.(type) {
		case *ast.Heading:
			if title := markdown.PlainText(n, document.Source); n.Level > 1 || !strings.EqualFold(title, pageTitle) {
				visit(s)
				start(markdown.HeadingID(n), title)
			}
			s.paragraphs = append(s.paragraphs, n)
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			s.code = document.AppendLines(s.code, n)
		case *ast.HTMLBlock:
			if n.HTMLBlockType == ast.HTMLBlockType1 { // a script or a style
				return
			}
			for token := range markdown.Tokens(markdown.RawHTML(n, document.Source)) {
				if token.Type == html.TextToken {
					s.prose = append(append(s.prose, token.Data...), ' ')
				} else if list, ok := strings.CutPrefix(strings.TrimSpace(token.Data), "keywords:"); ok && token.Type == html.CommentToken {
					s.keywords = append(s.keywords, guide.SplitKeywords(list)...)
				}
			}
		case *markdown.Container:
			s.cells = append(append(s.cells, n.Title...), ' ')
		case *east.TableCell:
			s.cells, s.paragraphs = append(markdown.AppendPlainText(s.cells, n, document.Source), ' '), append(s.paragraphs, n)
		default:
			if n.HasChildren() && n.FirstChild().Type() == ast.TypeInline {
				s.prose, s.paragraphs = append(markdown.AppendPlainText(s.prose, n, document.Source), ' '), append(s.paragraphs, n)
			}
		}
	})
	visit(s)
}

// quotedName is the object's name in a message, which differs from the reader's. The browser drops it too.
var quotedName = regexp.MustCompile(`"[^"\s]*"`)

// varying is a part of a message that differs from one to the next: an ellipsis, or a name with its namespace.
var varying = regexp.MustCompile(`…|\b[a-z0-9-]+/[a-z0-9-]+(?::|\s|$)`)

// signs returns the messages that a cause's section quotes, folded: a reader who pastes one is looking for it.
func (s *section) signs(source []byte) (signs []string) {
	for _, paragraph := range s.paragraphs {
		markdown.Walk(paragraph, func(node ast.Node) {
			if node.Kind() == ast.KindCodeSpan {
				signs = append(signs, signsOf(markdown.PlainText(node, source))...)
			}
		})
	}
	return signs
}

func signsOf(quoted string) (signs []string) {
	if !strings.Contains(quoted, " ") { // a name, such as default-scheduler
		return nil
	}
	for _, part := range varying.Split(quotedName.ReplaceAllString(quoted, " "), -1) {
		sign := slices.DeleteFunc(slices.Collect(words([]byte(fold(part)))), func(word []byte) bool { return len(word) < 2 })
		if len(sign) > 1 && string(sign[0]) != "kubectl" {
			signs = append(signs, string(bytes.Join(sign[:min(len(sign), maxSignWords)], []byte(" "))))
		}
	}
	return signs
}

// text returns what snippets are cut from.
func (s *section) text() string {
	text := s.folded[:0]
	for i := 0; i < len(s.prose) && len(text) < maxTextBytes; i++ {
		if s.prose[i] > ' ' {
			text = append(text, s.prose[i])
		} else if len(text) > 0 && text[len(text)-1] != ' ' {
			text = append(text, ' ')
		}
	}
	if s.folded = text; len(text) == maxTextBytes { // the last letter may be cut in two
		return strings.ToValidUTF8(string(text), "")
	}
	return strings.TrimSuffix(string(text), " ")
}
