package render

import (
	"fmt"
	"html/template"
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"

	"kubepier-docs/internal/guide/script"
)

const (
	// maxHighlighted is the longest code that gets colours, in bytes.
	maxHighlighted = 64 << 10
	// maxRemembered bounds the highlighted code that is kept, in bytes.
	maxRemembered = 2 << 20
)

// span is a run of code in one colour.
type span struct{ class, text string }

// highlighter remembers its work, because translations of a page repeat its code.
type highlighter struct {
	lexers sync.Map // by language; finding none by an unknown name is slow

	mu   sync.Mutex
	done map[[2]string]string
	size int
}

func (h *highlighter) lexer(language string) chroma.Lexer {
	switch language = strings.ToLower(language); language {
	case "", "text", "txt", "plain", "plaintext", "none":
		return nil
	}
	found, ok := h.lexers.Load(language)
	if !ok {
		found = lexers.Get(language)
		h.lexers.Store(language, found)
	}
	lexer, _ := found.(chroma.Lexer)
	return lexer
}

// html returns code as HTML whose text is exactly that code.
func (h *highlighter) html(language, code string) string {
	lexer := h.lexer(language)
	if lexer == nil {
		return escapeCode(code)
	}
	return h.remembered([2]string{language, code}, func() string { return spansHTML(tokenise(lexer, code)) })
}

// remembered returns what highlight gave for a language and its code, and calls it if that is not known.
func (h *highlighter) remembered(key [2]string, highlight func() string) string {
	h.mu.Lock()
	html, ok := h.done[key]
	h.mu.Unlock()
	if ok {
		return html
	}
	html = highlight()
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.size += len(key[1]) + len(html); h.done == nil || h.size > maxRemembered {
		h.done, h.size = map[[2]string]string{}, 0
	}
	h.done[key] = html
	return html
}

// Shell returns a shell command, highlighted, to put inside a <code> element.
func Shell(command string) template.HTML {
	return template.HTML(spansHTML(tokenise(lexers.Get("bash"), command)))
}

// tokenise cuts the spans from the code itself, so that no lexer can change a byte of it.
func tokenise(lexer chroma.Lexer, code string) []span {
	if lexer == nil || len(code) > maxHighlighted {
		return []span{{text: code}}
	}
	next, err := lexer.Tokenise(&chroma.TokeniseOptions{State: "root"}, code+"\n")
	if err != nil {
		return []span{{text: code}}
	}
	shell := strings.HasPrefix(lexer.Config().Name, "Bash")
	var spans []span
	start, end, class := 0, 0, ""
	for token := next(); token != chroma.EOF && end < len(code); token = next() {
		if c := classOf(token, shell); c != class {
			spans, start, class = append(spans, span{class, code[start:end]}), end, c
		}
		if !strings.HasPrefix(code[end:], token.Value) && code[end:]+"\n" != token.Value {
			break
		}
		end = min(end+len(token.Value), len(code))
	}
	return append(spans, span{class, code[start:end]}, span{text: code[end:]})
}

// classOf folds chroma's many token types into the few that the theme colours, under chroma's own short names.
func classOf(token chroma.Token, shell bool) string {
	switch kind := token.Type; {
	case shell && kind == chroma.Text && token.Value == "kubectl":
		return "nf"
	case shell && kind == chroma.Text && strings.HasPrefix(token.Value, "-"):
		return "nt"
	case kind.InCategory(chroma.Comment):
		return "c"
	case kind.InCategory(chroma.Keyword):
		return "k"
	case kind.InSubCategory(chroma.LiteralString):
		return "s"
	case kind.InSubCategory(chroma.LiteralNumber):
		return "m"
	case kind == chroma.NameTag, kind == chroma.NameAttribute:
		return "nt"
	case kind == chroma.NameFunction, kind == chroma.NameBuiltin, kind == chroma.NameClass, kind == chroma.GenericHeading:
		return "nf"
	case kind == chroma.NameVariable:
		return "nv"
	case kind == chroma.GenericPrompt, kind == chroma.GenericInserted, kind == chroma.GenericDeleted:
		return chroma.StandardTypes[kind]
	}
	return ""
}

var codeEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

func escapeCode(code string) string { return codeEscaper.Replace(code) }

func spansHTML(spans []span) string {
	html := takeBuffer()
	defer returnBuffer(html)
	for _, s := range spans {
		if s.class == "" || s.text == "" {
			html.WriteString(escapeCode(s.text))
		} else {
			writeAll(html, `<span class="`, s.class, `">`, escapeCode(s.text), "</span>")
		}
	}
	return html.String()
}

// quotingNames are how shell.js knows what surrounds a variable.
var quotingNames = map[script.Quoting]string{
	script.Unquoted: "word", script.DoubleQuoted: "double", script.Heredoc: "heredoc", script.Verbatim: "verbatim",
}

// command highlights a check or a fix without its prompts, and marks the places that a reader's values fill.
func (h *highlighter) command(language string, text script.Template) template.HTML {
	var key []byte
	for _, s := range text {
		key = fmt.Appendf(key, "%d %d %t %s %d %s", s.Kind, s.Quoting, s.ChoosesNamespace, s.Var, len(s.Source), s.Source)
	}
	// No language has a space in its name, so this is no key of plain code.
	return template.HTML(h.remembered([2]string{"command " + language, string(key)}, func() string { return h.commandHTML(language, text) }))
}

func (h *highlighter) commandHTML(language string, text script.Template) string {
	var code strings.Builder
	for _, segment := range text {
		if segment.Kind != script.Prompt {
			code.WriteString(segment.Source)
		}
	}
	if script.IsShell(language) {
		language = "bash"
	}
	spans := tokenise(h.lexer(language), strings.TrimSuffix(code.String(), "\n"))
	var html strings.Builder
	for _, segment := range text {
		if segment.Kind == script.Prompt {
			continue
		}
		var own []span
		own, spans = cutSpans(spans, len(segment.Source))
		switch segment.Kind {
		case script.Variable:
			fmt.Fprintf(&html, `<var data-var="%s" data-quoting="%s">%s</var>`, segment.Var, quotingNames[segment.Quoting], escapeCode(segment.Source))
		case script.Program:
			fmt.Fprintf(&html, `<span class="nf" data-program="%s">%s</span>`, programName(segment), escapeCode(segment.Source))
		default:
			html.WriteString(spansHTML(own))
		}
	}
	return html.String()
}

// programName is how commands.js knows which flags follow a program.
func programName(segment script.Segment) string {
	switch {
	case segment.Source == ownCheck:
		return "self"
	case segment.ChoosesNamespace:
		return "kubectl"
	}
	return "kubectl-in-namespace"
}

// Command returns a check or a fix, highlighted, with the places that a reader's values fill.
func (r *Renderer) Command(language string, text script.Template) template.HTML {
	return r.code.command(language, text)
}

const ownCheck = "kubepier-docs check"

// ownCommand finds a guide's variables in a plain block that runs this program. It returns nil for any other block.
func ownCommand(language, code string, declared []string) script.Template {
	if !script.IsShell(language) || !strings.HasPrefix(code, ownCheck+" ") {
		return nil
	}
	text, mistakes := script.ParseFix(language, code, declared)
	if len(mistakes) > 0 || len(text.Vars()) == 0 {
		return nil
	}
	text[0].Source = strings.TrimPrefix(text[0].Source, ownCheck)
	return append(script.Template{{Kind: script.Program, Source: ownCheck}}, text...)
}

func cutSpans(spans []span, length int) (head, tail []span) {
	for len(spans) > 0 && length > 0 {
		if first := spans[0]; len(first.text) > length {
			spans[0].text = first.text[length:]
			return append(head, span{first.class, first.text[:length]}), spans
		}
		head, length, spans = append(head, spans[0]), length-len(spans[0].text), spans[1:]
	}
	return head, spans
}
