package cause

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"
	"go.yaml.in/yaml/v3"

	"kubepier-docs/internal/guide/source"
)

// The limits of compiling one causes.yaml, beside its size.
const (
	// maxOperations bounds one expression. Checking types takes time by the square of its operations, so a file may
	// have one such expression, or four of half the size, and so on.
	maxOperations = 3000
	// maxPatternSize bounds the regular expressions that are compiled to check them, in instructions.
	maxPatternSize = 500_000
)

// Expression is compiled CEL.
type Expression struct {
	Line    int
	uses    []string // the variables and functions in it
	env     *cel.Env
	tree    *ast.AST
	written source.Scalar
	compile func() error // sets uses and tree, if the rules are lazy
}

// expression compiles a field that may be absent. want is the type that it must have, or nil for any.
func (p *parser) expression(field source.Field, want *cel.Type) *Expression {
	if field.Value == nil {
		return nil
	}
	written := p.source.Scalar(field.Value)
	if written.Tag != "" && written.Tag != "!!str" {
		p.errorf(field.Value.Line, `%s: YAML drops a ! at the start, which would turn the meaning round; put the expression in double quotes, as in %[1]s: "!…"`, field.Key)
		return nil
	}
	text, ok := field.Text()
	if !ok || strings.TrimSpace(text) == "" {
		p.errorf(field.Line, "%s must be a CEL expression; one that starts with [ or { goes in quotes, or on the next line after |", field.Key)
		return nil
	}
	line := field.Value.Line
	if field.Value.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		line++
	}
	expression := &Expression{Line: line, env: p.env, written: written}
	if p.rules.isLazy {
		expression.compile = sync.OnceValue(func() error {
			alone := &parser{rules: p.rules, env: p.env}
			alone.compile(expression, field, text, want)
			return alone.problems.Err()
		})
	} else if p.compile(expression, field, text, want); expression.tree == nil {
		return nil
	}
	p.rules.expressions = append(p.rules.expressions, expression)
	p.rules.uses = append(p.rules.uses, expression.uses...)
	return expression
}

// compile gives an expression its tree, or reports why not.
func (p *parser) compile(x *Expression, field source.Field, text string, want *cel.Type) {
	refuse := func(found typo) { p.errorf(x.written.LineAt(found.offset), "%s: %s", field.Key, found.message) }
	parsed, issues := p.env.Parse(text)
	if len(issues.Errors()) > 0 {
		if (field.Key == "labels" || field.Key == "fields") && bareSelector.MatchString(text) {
			refuse(typo{0, fmt.Sprintf(`this is CEL, so a selector needs its own quotes: write "'%s'"`, text)})
		} else {
			refuse(syntaxTypo(text, typoOf(text, issues.Errors()[0])))
		}
		return
	}
	if !p.afford(field, rewrite(parsed.NativeRep())) {
		return
	}
	switch checked, issues := p.env.Check(parsed); {
	case len(issues.Errors()) > 0:
		refuse(p.checkTypo(text, parsed.NativeRep(), issues.Errors()))
	case acceptable(checked.OutputType(), want):
		x.tree, x.uses = checked.NativeRep(), freeNames(checked.NativeRep())
	case checked.OutputType().TypeName() == types.OptionalType.TypeName():
		refuse(typo{len(text), adviceOnOptional})
	default:
		p.errorf(x.Line, "%s must be of type %s, not %s", field.Key, want, checked.OutputType())
	}
}

// afford counts what checking an expression will take, and reports one that would pass a limit.
func (p *parser) afford(field source.Field, r *rewriter) bool {
	work := times(r.operations, r.operations)
	if work > maxOperations*maxOperations-p.checking {
		p.errorf(field.Line, "%s: with its %d operations the file would take too long to compile; move parts of long expressions under let", field.Key, r.operations)
		return false
	}
	p.checking += work
	for _, pattern := range r.patterns {
		if p.patterns += regexSize(pattern, maxPatternSize-p.patterns); p.patterns > maxPatternSize {
			p.errorf(field.Line, "%s: the file's regular expressions are too large; write them with fewer or smaller repetitions", field.Key)
			return false
		}
	}
	return true
}

func acceptable(got, want *cel.Type) bool {
	if want == nil || got.Kind() == types.DynKind || got.Kind() == want.Kind() {
		return true
	}
	return want.Kind() == types.IntKind && (got.Kind() == types.DoubleKind || got.Kind() == types.UintKind)
}

// freeNames lists an expression's functions, and its variables but for those that a comprehension binds.
func freeNames(checked *ast.AST) []string {
	var names []string
	var visit func(expr ast.NavigableExpr, bound []string)
	visit = func(expr ast.NavigableExpr, bound []string) {
		switch expr.Kind() {
		case ast.IdentKind:
			if !slices.Contains(bound, expr.AsIdent()) {
				names = append(names, expr.AsIdent())
			}
		case ast.CallKind:
			names = append(names, expr.AsCall().FunctionName()+"()")
		}
		for _, child := range expr.Children() {
			inner := bound
			if loop := expr.AsComprehension(); expr.Kind() == ast.ComprehensionKind &&
				child.ID() != loop.IterRange().ID() && child.ID() != loop.AccuInit().ID() {
				inner = slices.Concat(bound, []string{loop.IterVar(), loop.IterVar2(), loop.AccuVar()})
			}
			visit(child, inner)
		}
	}
	visit(ast.NavigateAST(checked), nil)
	slices.Sort(names)
	return slices.Compact(names)
}
