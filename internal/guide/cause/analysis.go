package cause

import (
	"slices"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"

	"kubepier-docs/internal/guide/source"
	"kubepier-docs/internal/kube/kinds"
)

// analysis follows each value from the cluster through the expressions, to learn which fields they read of what.
type analysis struct {
	rules    *Rules
	names    map[string]shape // the variables, the related entries, and the lets so far
	lets     map[string]*Expression
	programs map[*Expression]func() (cel.Program, error)

	mu     sync.Mutex // lazy rules are analyzed as they run
	shapes map[*Expression]shape
	guards map[*Expression]map[int64]*guard

	warnings    source.Problems
	vars, words []Mention
}

// Mention is a name that the rules take from their page.
type Mention struct {
	Name string
	at   place
}

// Line is where the name is written.
func (m Mention) Line() int { return m.at.line() }

// About returns the rules for a target that is of one of these kinds, as kubectl spells them. Without it nothing is
// known of the target's fields.
func (r *Rules) About(targetKinds ...string) *Rules {
	about := *r
	about.analysis = sync.OnceValue(func() *analysis { return analyze(&about, targetKinds) })
	return &about
}

// Warnings are the mistakes that compile: a field that nothing can have, for one.
func (r *Rules) Warnings() source.Problems { return r.analysis().warnings }

// VarsRead lists each X of vars.X.
func (r *Rules) VarsRead() []Mention { return r.analysis().whole().vars }

// Words lists each key that is written out in a call of word.
func (r *Rules) Words() []Mention { return r.analysis().whole().words }

// whole analyzes what lazy rules have yet to run.
func (a *analysis) whole() *analysis {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.rules != nil && a.rules.isLazy { // stripped rules have none
		for _, expression := range a.rules.expressions {
			a.shapeOf(expression)
		}
	}
	return a
}

func analyze(r *Rules, targetKinds []string) *analysis {
	a := &analysis{
		rules: r, lets: map[string]*Expression{}, shapes: map[*Expression]shape{}, guards: map[*Expression]map[int64]*guard{},
		programs: map[*Expression]func() (cel.Program, error){},
		names:    map[string]shape{eventsName: listShape(fromAPI(kinds.TypeOf("events"))), varsName: {{form: kinds.Map, isVars: true}}},
	}
	for _, kind := range targetKinds {
		a.names[targetName] = union(a.names[targetName], fromAPI(kinds.TypeOf(kind)))
	}
	for _, related := range r.Related {
		a.names[related.Name] = listShape(fromAPI(kinds.TypeOf(related.Resource)))
	}
	for _, let := range r.Lets {
		a.lets[let.Name] = let.Value
	}
	for _, expression := range r.expressions {
		if !r.isLazy {
			a.shapeOf(expression)
		}
		// Planned on first use: a build compiles every expression and runs none.
		a.programs[expression] = sync.OnceValues(func() (cel.Program, error) { return a.plan(expression) })
	}
	return a
}

func (a *analysis) plan(expression *Expression) (cel.Program, error) {
	if a.rules.isLazy {
		if err := expression.compile(); err != nil {
			return nil, err
		}
	}
	a.mu.Lock()
	a.shapeOf(expression)
	guards := a.guards[expression]
	a.mu.Unlock()
	return expression.plan(guards)
}

func (a *analysis) shapeOf(expression *Expression) shape {
	if known, ok := a.shapes[expression]; ok {
		return known
	}
	a.shapes[expression] = anything // for a let that needs itself, which Parse has reported
	if a.rules.isLazy && expression.compile() != nil {
		return anything
	}
	w := &walk{analysis: a, expression: expression, guards: map[int64]*guard{}, uses: map[int64]use{}}
	a.shapes[expression] = w.visit(expression.tree.Expr())
	w.keepComparedNulls()
	a.guards[expression] = w.guards
	return a.shapes[expression]
}

// walk is the analysis of one expression.
type walk struct {
	*analysis
	expression *Expression
	locals     []local // the innermost last
	guards     map[int64]*guard
	uses       map[int64]use
	nullable   []string // the fields that it compares with null
}

type local struct {
	name  string
	shape shape
}

func (w *walk) visit(expr ast.Expr) shape {
	switch expr.Kind() {
	case ast.IdentKind:
		return w.lookUp(expr.AsIdent())
	case ast.SelectKind:
		selection := expr.AsSelect()
		field := w.field(expr, selection.Operand(), w.visit(selection.Operand()), selection.FieldName())
		if selection.IsTestOnly() {
			w.guardNull(expr, selection.FieldName(), field, presenceGuard)
			return w.checked(expr)
		}
		return w.read(expr, field, false)
	case ast.CallKind:
		return w.call(expr)
	case ast.ListKind:
		var items shape
		for _, item := range expr.AsList().Elements() {
			items = union(items, w.visit(item))
		}
		return listShape(items)
	case ast.MapKind:
		return w.record(expr.AsMap())
	case ast.ComprehensionKind:
		return w.loop(expr.AsComprehension())
	case ast.StructKind:
		for _, field := range expr.AsStruct().Fields() {
			w.visit(field.AsStructField().Value())
		}
	}
	return w.checked(expr)
}

// checked is what the type checker knows of a value that holds no other.
func (w *walk) checked(expr ast.Expr) shape {
	switch w.expression.tree.GetType(expr.ID()).Kind() {
	case types.NullTypeKind:
		return nil
	case types.StringKind:
		return shape{{form: kinds.Text}}
	case types.BoolKind:
		return shape{{form: kinds.Bool}}
	case types.IntKind, types.UintKind, types.DoubleKind:
		return shape{{form: kinds.Number}}
	default:
		return anything
	}
}

func (w *walk) lookUp(name string) shape {
	for _, each := range slices.Backward(w.locals) {
		if each.name == name {
			return each.shape
		}
	}
	if let := w.lets[name]; let != nil {
		return w.shapeOf(let)
	}
	if known, ok := w.names[name]; ok {
		return known
	}
	return anything
}

func (w *walk) record(literal ast.MapExpr) shape {
	record, open := &built{fields: map[string]shape{}}, false
	for _, each := range literal.Entries() {
		entry := each.AsMapEntry()
		w.visit(entry.Key())
		value := w.visit(entry.Value())
		key, isText := textLiteral(entry.Key())
		record.items, record.fields[key], open = union(record.items, value), value, open || !isText
	}
	if open {
		record.fields = nil
	}
	return shape{{form: kinds.Map, built: record}}
}

// loop follows any macro, cel.bind and optMap too: each is a comprehension by now.
func (w *walk) loop(loop ast.ComprehensionExpr) shape {
	w.uses[loop.IterRange().ID()] = asItems
	over, start, outer := w.visit(loop.IterRange()), w.visit(loop.AccuInit()), len(w.locals)
	defer func() { w.locals = w.locals[:outer] }()

	first := over.each(func(v variant) shape {
		switch {
		case v.form != kinds.List:
			return anything // a key
		case loop.HasIterVar2():
			return shape{{form: kinds.Number}}
		default:
			return shape{v}.items()
		}
	})
	w.locals = append(w.locals, local{loop.AccuVar(), start}, local{loop.IterVar(), first}, local{loop.IterVar2(), over.items()})
	w.visit(loop.LoopCondition())
	end := union(start, w.visit(loop.LoopStep()))
	w.locals = append(w.locals[:outer], local{loop.AccuVar(), end})
	return w.visit(loop.Result())
}

func (w *walk) call(expr ast.Expr) shape {
	name, operands := expr.AsCall().FunctionName(), operandsOf(expr.AsCall())
	w.noteUses(name, operands)
	shapes := make([]shape, len(operands))
	for i, operand := range operands {
		shapes[i] = w.visit(operand)
	}
	w.checkCall(expr, name, operands, shapes)
	if result, ok := ownFunctions[name].result.(described); ok {
		return result.shape(shapes)
	}

	switch name {
	case operators.Index, operators.OptIndex, operators.OptSelect:
		value := shapes[0].items()
		if key, isText := textLiteral(operands[1]); isText {
			value = w.field(expr, operands[0], shapes[0], key)
		}
		return w.read(expr, value, name != operators.Index)
	case operators.In:
		if key, isText := textLiteral(operands[0]); isText && shapes[1].canBe(kinds.Object) && !shapes[1].canBe(kinds.List, kinds.Any) {
			w.guardNull(expr, key, w.field(expr, operands[1], shapes[1], key), presenceGuard)
		} else if isText && shapes[1].isVars() {
			w.field(expr, operands[1], shapes[1], key)
		}
	case operators.Equals, operators.NotEquals:
		w.noteNullComparison(operands, shapes)
	case operators.Conditional:
		return union(shapes[1], shapes[2])
	case operators.Add, appendFunction:
		if both := union(shapes...); both.canBe(kinds.List) {
			return listShape(both.items())
		}
	case "or", "orValue", "optional.none":
		return union(shapes...)
	case "dyn", "value", "optional.of", "optional.ofNonZeroValue", "optional.unwrap", "unwrapOpt", optionalFunction,
		"slice", "reverse", "distinct", "sort", "@sortByAssociatedKeys":
		return shapes[0]
	case "first", "last":
		return shapes[0].items()
	case "flatten":
		if len(shapes) == 1 {
			return listShape(flattened(shapes[0].items()))
		}
	case "cel.@mapInsert":
		if len(shapes) == 2 {
			return mapShape(shapes[1].items())
		}
		return mapShape(shapes[2])
	}
	return w.checked(expr)
}

func flattened(items shape) shape {
	return items.each(func(v variant) shape {
		if v.form == kinds.List {
			return shape{v}.items()
		}
		return shape{v}
	})
}

// operandsOf lists a call's receiver, if it has one, and then its arguments.
func operandsOf(call ast.CallExpr) []ast.Expr {
	if call.IsMemberFunction() {
		return append([]ast.Expr{call.Target()}, call.Args()...)
	}
	return call.Args()
}

func textLiteral(expr ast.Expr) (string, bool) {
	literal, ok := expr.AsLiteral().(types.String)
	return string(literal), ok
}
