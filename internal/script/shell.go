package script

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// MaxLength is the longest check or shell fix, in bytes. It also bounds how deep the shell parser can recurse.
const MaxLength = 32 << 10

// Error is a mistake in a block.
type Error struct {
	Line    int // 1 is the block's first line
	Message string
}

func (e Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

func errorAt(pos syntax.Pos, format string, args ...any) Error {
	return Error{Line: int(pos.Line()), Message: fmt.Sprintf(format, args...)}
}

func parseShell(text string) (*syntax.File, []Error) {
	if len(text) > MaxLength {
		return nil, []Error{{1, fmt.Sprintf("the block is longer than %d KiB; split it", MaxLength>>10)}}
	}
	file, err := syntax.NewParser(syntax.Variant(syntax.LangBash)).Parse(strings.NewReader(text), "")
	if err == nil {
		return file, nil
	}
	line, message := 1, err.Error()
	if parseErr, ok := errors.AsType[syntax.ParseError](err); ok {
		line, message = int(parseErr.Pos.Line()), parseErr.Text
	}
	message = "not valid shell: " + message
	if strings.Contains(text, "<") && strings.Contains(text, ">") {
		message += `; for a placeholder such as <pod>, declare a variable under vars and write "$POD"`
	}
	return nil, []Error{{max(line, 1), message}}
}

// withoutPrompt returns a command's words after the "$" that people paste along with it.
func withoutPrompt(call *syntax.CallExpr) []*syntax.Word {
	if len(call.Args) > 1 && call.Args[0].Lit() == "$" {
		return call.Args[1:]
	}
	return call.Args
}

func isKubectl(word string) bool { return word == "kubectl" || word == "k" }

// isPlain reports whether an expansion is $NAME or ${NAME}, with no default, slice or other operator.
func isPlain(text string, param *syntax.ParamExp) bool {
	if param.Param == nil {
		return false
	}
	source := text[param.Pos().Offset():param.End().Offset()]
	return source == "$"+param.Param.Value || source == "${"+param.Param.Value+"}"
}

// templater finds the places in shell text that a reader's values and flags go into.
type templater struct {
	text     string
	declared []string
	slots    []slot
	errs     []Error
}

type slot struct {
	start, end uint
	segment    Segment
}

// unquotable stands for places, such as arithmetic, where the shell evaluates even quoted text.
const unquotable Quoting = -1

func shellTemplate(text string, file *syntax.File, declared []string) (Template, []Error) {
	t := &templater{text: text, declared: declared}
	t.walk(file, Unquoted)
	return cut(text, t.slots), t.errs
}

func (t *templater) walk(root syntax.Node, quoting Quoting) {
	// within walks parts under another quoting, which cannot make an unquotable place safe again.
	within := func(inner Quoting, node syntax.Node) {
		if quoting == unquotable {
			inner = unquotable
		}
		t.walk(node, inner)
	}
	syntax.Walk(root, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.CallExpr:
			t.call(node)
		case *syntax.ParamExp:
			if t.variable(node, node, quoting) || node == root {
				return true
			}
			t.walk(node, unquotable)
			return false
		case *syntax.DblQuoted:
			if len(node.Parts) == 1 {
				if param, ok := node.Parts[0].(*syntax.ParamExp); ok && t.variable(param, node, quoting) {
					return false
				}
			}
			for _, part := range node.Parts {
				within(DoubleQuoted, &syntax.Word{Parts: []syntax.WordPart{part}})
			}
			return false
		case *syntax.Redirect:
			if node.Hdoc != nil {
				within(Heredoc, node.Hdoc)
				return false
			}
		case *syntax.CmdSubst:
			inner := Unquoted
			if node.Backquotes {
				inner = unquotable
			}
			for _, stmt := range node.Stmts {
				within(inner, stmt)
			}
			return false
		case *syntax.ArithmExp, *syntax.ArithmCmd, *syntax.LetClause, *syntax.CStyleLoop, *syntax.TestClause:
			if node != root {
				t.walk(node, unquotable)
				return false
			}
		}
		return true
	})
}

// variable reports whether param names a declared variable, and then makes extent its slot.
func (t *templater) variable(param *syntax.ParamExp, extent syntax.Node, quoting Quoting) bool {
	if param.Param == nil || !slices.Contains(t.declared, param.Param.Value) {
		return false
	}
	name := param.Param.Value
	switch {
	case !isPlain(t.text, param):
		t.errs = append(t.errs, errorAt(param.Pos(), "only $%s and ${%[1]s} are filled in; give it a default under vars instead", name))
	case quoting == unquotable:
		t.errs = append(t.errs, errorAt(param.Pos(),
			"$%s cannot be quoted safely inside backquotes, arithmetic, [[ ]] or another ${…}; use $(…), [ ] or a plain argument", name))
	default:
		t.slots = append(t.slots, slot{extent.Pos().Offset(), extent.End().Offset(), Segment{Kind: Variable, Var: name, Quoting: quoting}})
	}
	return true
}

// wrappers run the command that follows their own flags.
var wrappers = []string{"xargs", "watch", "sudo", "env", "timeout", "command", "exec", "nohup"}

func (t *templater) call(call *syntax.CallExpr) {
	words := withoutPrompt(call)
	if len(words) < len(call.Args) {
		t.slots = append(t.slots, slot{call.Args[0].Pos().Offset(), words[0].Pos().Offset(), Segment{Kind: Prompt}})
	}
	if len(words) > 0 && slices.Contains(wrappers, words[0].Lit()) {
		words = words[max(0, slices.IndexFunc(words, func(w *syntax.Word) bool { return w.Lit() == "kubectl" })):]
	}
	if len(words) > 0 && isKubectl(words[0].Lit()) {
		segment := Segment{Kind: Program, ChoosesNamespace: t.choosesNamespace(words[1:])}
		t.slots = append(t.slots, slot{words[0].Pos().Offset(), words[0].End().Offset(), segment})
	}
}

func (t *templater) choosesNamespace(args []*syntax.Word) bool {
	for _, arg := range args {
		source := strings.TrimLeft(t.text[arg.Pos().Offset():arg.End().Offset()], `"'`)
		if source == "--" {
			break
		}
		if strings.HasSuffix(source, "=false") {
			continue
		}
		for _, flag := range []string{"-n", "-A", "--namespace", "--all-namespaces"} {
			if rest, ok := strings.CutPrefix(source, flag); ok && !strings.HasPrefix(flag+rest, "--namespaced") {
				return true
			}
		}
	}
	return false
}

func cut(text string, slots []slot) Template {
	slices.SortFunc(slots, func(a, b slot) int { return cmp.Compare(a.start, b.start) })
	var template Template
	var done uint
	for _, s := range slots {
		if s.start > done {
			template = append(template, Segment{Source: text[done:s.start]})
		}
		s.segment.Source = text[s.start:s.end]
		template = append(template, s.segment)
		done = s.end
	}
	if rest := text[done:]; rest != "" {
		template = append(template, Segment{Source: rest})
	}
	return template
}
