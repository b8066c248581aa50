package report

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"golang.org/x/net/html"

	md "kubepier-docs/internal/guide/markdown"
	"kubepier-docs/internal/guide/source"
)

// span is some of a guide's words in one style.
type span struct{ text, style string }

// inline reads the words inside a node. Stress is never lost, since it marks a warning.
func (w *guideWriter) inline(parent ast.Node, style string) []span {
	var spans []span
	add := func(text string) { spans = append(spans, span{text, style}) }
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch n := node.(type) {
		case *ast.CodeSpan:
			add("`" + md.PlainText(n, w.document.Source) + "`")
		case *ast.Emphasis:
			mark := span{text: "*"}
			if w.out.Color {
				mark.text = ""
			}
			spans = append(append(append(spans, mark), w.inline(n, "1")...), mark)
		case *east.Strikethrough:
			add("~~" + md.PlainText(n, w.document.Source) + "~~")
		case *ast.Link, *ast.Image:
			spans = append(spans, w.inline(n, style)...)
			address, _ := md.Destination(n)
			if address = w.Refer(address); address != md.PlainText(n, w.document.Source) {
				spans = append(spans, span{" (" + address + ")", colors[quiet]})
			}
		case *east.FootnoteLink:
			add("[" + strconv.Itoa(n.Index) + "]")
			w.notes = append(w.notes, n.Index)
		case *east.TaskCheckBox:
			add(map[bool]string{true: "[x] ", false: "[ ] "}[n.IsChecked])
		case *ast.RawHTML:
			add(htmlText(md.RawHTML(n, w.document.Source)))
		default:
			add(string(md.AppendPlainText(nil, n, w.document.Source)))
		}
	}
	return spans
}

// htmlText is what a browser would show of raw HTML, and what only looks like a tag.
func htmlText(raw string) string {
	var text strings.Builder
	isCode := false
	for token := range md.Tokens(raw) {
		switch {
		case token.Type == html.TextToken && !isCode:
			text.WriteString(token.Data)
		case !token.IsTag():
		case !md.IsElement(token.Data):
			text.WriteString(token.Raw)
		case token.Data == "script", token.Data == "style":
			isCode = token.Type == html.StartTagToken
		case strings.Contains(" br p div li td th summary ", " "+token.Data+" "):
			text.WriteString(" ")
		}
	}
	return text.String()
}

// prose is hanging for words of several styles.
func (w *guideWriter) prose(marker string, spans []span) {
	words := [][]span{nil}
	for _, s := range spans {
		for text := source.Printable(s.text); text != ""; {
			end := strings.IndexFunc(text, unicode.IsSpace)
			if end < 0 {
				end = len(text)
			}
			last := len(words) - 1
			if end > 0 {
				words[last] = append(words[last], span{text[:end], s.style})
			}
			if end < len(text) && words[last] != nil {
				words = append(words, nil)
			}
			text = strings.TrimLeftFunc(text[end:], unicode.IsSpace)
		}
	}
	room, used := w.out.room(width(marker)), 0
	w.out.WriteString(marker)
	for _, word := range words {
		size := 0
		for _, s := range word {
			size += width(s.text)
		}
		switch {
		case used == 0, size == 0:
		case room > 0 && used+1+size > room:
			w.out.WriteString("\n" + strings.Repeat(" ", width(marker)))
			used = 0
		default:
			w.out.WriteString(" ")
			used++
		}
		for _, s := range word {
			w.out.WriteString(w.out.styled(s.style, s.text))
		}
		used += size
	}
	w.out.WriteString("\n")
}
