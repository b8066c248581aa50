package markdown

import (
	"fmt"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// Past these limits parsing time grows with the square of the text.
const (
	// MaxNesting is how deep lists, quotes and callouts may stand inside each other.
	MaxNesting = 32
	// MaxMarkup is how many brackets, asterisks, underscores and backticks one paragraph may hold.
	MaxMarkup = 5000
)

// Refusal is the first place where a text passes a limit.
type Refusal struct {
	Offset  int
	Message string
}

var refusalKey = parser.NewContextKey()

func refuse(context parser.Context, offset int, message string) {
	if context.Get(refusalKey) == nil {
		context.Set(refusalKey, &Refusal{Offset: offset, Message: message})
	}
}

// nestingLimit is asked before the parsers of containers, and swallows a line that would go too deep.
type nestingLimit struct{}

func (nestingLimit) Trigger() []byte                             { return []byte(">-+*:[0123456789") }
func (nestingLimit) CanInterruptParagraph() bool                 { return true }
func (nestingLimit) CanAcceptIndentedLine() bool                 { return false }
func (nestingLimit) Close(ast.Node, text.Reader, parser.Context) {}

func (nestingLimit) Continue(ast.Node, text.Reader, parser.Context) parser.State { return parser.Close }

func (nestingLimit) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	depth := 0
	for node := parent; node.Parent() != nil; node = node.Parent() {
		if node.Kind() != ast.KindList {
			depth++
		}
	}
	if depth < MaxNesting || parent.Kind() == ast.KindList {
		return nil, parser.NoChildren
	}
	_, position := reader.Position()
	refuse(context, position.Start, fmt.Sprintf("lists, quotes and callouts are nested more than %d deep: flatten them", MaxNesting))
	reader.AdvanceToEOL()
	return ast.NewThematicBreak(), parser.NoChildren
}

// markupLimit drops a paragraph with too much markup before its inline content is parsed.
type markupLimit struct{}

func (markupLimit) Transform(paragraph *ast.Paragraph, reader text.Reader, context parser.Context) {
	lines := paragraph.Lines()
	if lines.Len() == 0 {
		return
	}
	start, marks := lines.At(0).Start, 0
	for _, b := range reader.Source()[start:lines.At(lines.Len()-1).Stop] {
		switch b {
		case '[', ']', '<', '*', '_', '`', '~':
			marks++
		}
	}
	if marks > MaxMarkup {
		refuse(context, start, fmt.Sprintf("this paragraph has more than %d marks of markup: split it, or put it in a code block", MaxMarkup))
		paragraph.Parent().ReplaceChild(paragraph.Parent(), paragraph, ast.NewThematicBreak())
	}
}
