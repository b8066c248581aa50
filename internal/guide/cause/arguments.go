package cause

import (
	"slices"
	"strings"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"k8s.io/apimachinery/pkg/api/resource"

	"kubepier-docs/internal/guide/source"
	"kubepier-docs/internal/kube/kinds"
)

// takeOneObject are the functions whose first argument is a whole object. Of anything else most would say that all is well.
var takeOneObject = []string{
	"condition", "conditionEvidence", "phase", "label", "annotation", "namespacedName", "controller", "workload", "deletion",
	"podState", "containers", "largestRequest", "startupWarnings", "fit", "fitEvidence", "nodeState", "toleratesByName",
	"health", "diagnosis", "templateChanges",
	"createError", "lastSeen", "drainState", "capacity", "podGroup",
}

// checkCall reports the arguments that compile, and cannot be meant.
func (w *walk) checkCall(expr ast.Expr, name string, operands []ast.Expr, shapes []shape) {
	if slices.Contains(takeOneObject, name) {
		w.checkWholeObject(name, operands[0], shapes[0])
	}
	switch name {
	case "word":
		for _, key := range textLiterals(operands[0]) {
			w.words = append(w.words, Mention{text(key.AsLiteral()), w.placeOf(key)})
		}
	case "fit":
		for _, literal := range textLiterals(operands[len(operands)-1]) {
			if constraint := text(literal.AsLiteral()); !slices.Contains(Constraints(), constraint) {
				w.warnf(literal, "fit has no constraint %q: %s", constraint, source.Suggest(constraint, Constraints()))
			}
		}
	case "column":
		for _, key := range textLiterals(operands[1]) {
			w.checkField(key, "a row", shapes[0].items(), text(key.AsLiteral()))
		}
	case "readable":
		if w.isPathFromTarget(operands[0]) {
			w.warnf(expr, "readable tells whether events or a related entry could be fetched: for a field of the target, write has(…)")
		}
	case operators.Subtract, operators.Less, operators.LessEquals, operators.Greater, operators.GreaterEquals:
		for i, operand := range operands {
			w.checkArithmetic(operand, shapes[i], operands[1-i])
		}
	case operators.Equals, operators.NotEquals:
		for i, literal := range operands {
			w.checkComparison(nameOf(operands[1-i]), shapes[1-i], literal)
		}
	case operators.In:
		for _, literal := range operands[1].AsList().Elements() {
			w.checkComparison(nameOf(operands[0]), shapes[0], literal)
		}
		if shapes[1].isOnly(kinds.List) {
			w.checkComparison("an item of "+nameOf(operands[1]), shapes[1].items(), operands[0])
		}
	}
}

func (w *walk) checkWholeObject(function string, argument ast.Expr, is shape) {
	switch _, hasMetadata := is.field("metadata"); {
	case is.isOnly(kinds.List):
		w.warnf(argument, "%s takes one object, and %s is a list: take one item with [0], or test each with .exists(x, …)", function, nameOf(argument))
	case !hasMetadata && is.isOnly(kinds.Object):
		w.warnf(argument, "%s takes a whole object, such as target, and %s is not one", function, nameOf(argument))
	}
}

// checkComparison reports a field that is compared with a literal which it never equals. CEL calls values of two types unequal.
func (w *walk) checkComparison(field string, is shape, literal ast.Expr) {
	if literal.Kind() != ast.LiteralKind || len(is.ofCluster()) == 0 {
		return
	}
	if value, _ := textLiteral(literal); field == "status" && is.isOnly(kinds.Text) {
		for _, status := range []string{"True", "False", "Unknown"} {
			if value != status && strings.EqualFold(value, status) {
				w.warnf(literal, "a condition's status is never '%s': write '%s'", value, status)
			}
		}
	}
	other := w.checked(literal)
	if len(other) == 0 || other.canBe(kinds.Any) || is.canBe(other[0].form, kinds.Any, kinds.TextOrNumber) {
		return
	}
	form, advice := is.ofCluster()[0].form, "compare something inside it"
	switch {
	case form == kinds.Text && field == "status":
		advice = "a condition's status is 'True' or 'False', in quotes"
	case form == kinds.Text && other.canBe(kinds.Bool):
		advice = "put the value in quotes"
	case form == kinds.Text:
		advice = "put the value in quotes, or read an amount with quantity(…)"
	case form == kinds.Bool:
		advice = "write true or false, without quotes"
	case form == kinds.Number:
		advice = "write a number, without quotes"
	}
	w.warnf(literal, "%s is %s, and never equals this value: %s", field, formNames[form], advice)
}

// checkArithmetic reports a time or an amount that is used as the text which the API sends.
func (w *walk) checkArithmetic(field ast.Expr, is shape, other ast.Expr) {
	if len(is.ofCluster()) == 0 || !is.isOnly(kinds.Text) {
		return
	}
	switch w.expression.tree.GetType(other.ID()).Kind() {
	case types.TimestampKind, types.DurationKind:
		w.warnf(field, "%s is text: write timestamp(…) around it", nameOf(field))
	case types.IntKind, types.DoubleKind:
		w.warnf(field, "%s is text: write quantity(…) around it", nameOf(field))
	case types.StringKind:
		if is[0].api == kinds.For[resource.Quantity]() {
			w.warnf(field, "%s would be compared letter by letter: write quantity(…) around both sides", nameOf(field))
		}
	}
}

// textLiterals lists the texts that are written out as an expression's value, on either side of its conditions.
func textLiterals(expr ast.Expr) []ast.Expr {
	if _, isText := textLiteral(expr); isText {
		return []ast.Expr{expr}
	}
	if call := expr.AsCall(); call.FunctionName() == operators.Conditional {
		return append(textLiterals(call.Args()[1]), textLiterals(call.Args()[2])...)
	}
	return nil
}

func (w *walk) isPathFromTarget(expr ast.Expr) bool {
	for expr.Kind() == ast.SelectKind {
		expr = expr.AsSelect().Operand()
	}
	return expr.AsIdent() == targetName && !slices.ContainsFunc(w.locals, func(l local) bool { return l.name == targetName })
}
