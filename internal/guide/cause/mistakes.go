package cause

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"

	"kubepier-docs/internal/guide/source"
	"kubepier-docs/internal/kube/kinds"
)

// MaxWarnings bounds the warnings of one kind in a file. Finding each one's line and nearest name takes time.
const MaxWarnings = 100

// place is where a node of an expression is written.
type place struct {
	written source.Scalar
	offset  int
}

func (p place) line() int { return p.written.LineAt(p.offset) }

func (w *walk) placeOf(expr ast.Expr) place {
	at, _ := w.expression.tree.SourceInfo().GetOffsetRange(expr.ID())
	return place{w.expression.written, int(at.Start)}
}

func (w *walk) warnf(expr ast.Expr, format string, args ...any) {
	if len(w.warnings) < MaxWarnings {
		w.warnings = append(w.warnings, source.Warningf(w.rules.File, w.placeOf(expr).line(), format, args...))
	}
}

// field returns the shape of a field that expr reads from operand. One that cannot be there is reported, and fails a run.
func (w *walk) field(expr, operand ast.Expr, of shape, name string) shape {
	if of.isVars() {
		w.vars = append(w.vars, Mention{name, w.placeOf(expr)})
	}
	if field, possible := of.field(name); possible {
		return field
	}
	if mistake := w.checkField(expr, nameOf(operand), of, name); mistake != "" {
		g := w.guardOf(operand)
		g.field, g.mistake = name, mistake
	}
	return anything
}

// checkField warns of a field that the subject cannot have, and returns the warning if the subject is the cluster's.
func (w *walk) checkField(at ast.Expr, subject string, of shape, name string) (mistake string) {
	if _, possible := of.field(name); possible || len(of) == 0 {
		return ""
	}
	switch fromCluster := of.ofCluster(); {
	case fromCluster.canBe(kinds.Object):
		mistake = fmt.Sprintf("%s has no field %q: %s", cmp.Or(typeNames(fromCluster), subject), name, w.adviseOnField(name, of))
	case len(fromCluster) > 0:
		mistake = withoutFields(subject, fromCluster, name)
	case !of.canBe(kinds.Map):
		w.warnf(at, "%s", withoutFields(subject, of, name))
	default:
		// The rules may ask a map of their own for a key that it lacks, and mean it.
		if near := w.nearest(name, of); near != "" {
			w.warnf(at, "this map has no key %q: did you mean %q?", name, near)
		}
	}
	if mistake != "" {
		w.warnf(at, "%s", mistake)
	}
	return mistake
}

func (w *walk) nearest(name string, of shape) string {
	if len(w.warnings) >= MaxWarnings || len(name) > longestName {
		return ""
	}
	return source.Nearest(name, of.fieldNames())
}

func typeNames(of shape) string {
	var names []string
	for _, v := range of {
		if v.form == kinds.Object && v.built == nil {
			names = append(names, v.api.Name())
		}
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), " or ")
}

func (w *walk) adviseOnField(name string, of shape) string {
	if len(w.warnings) < MaxWarnings {
		// A step left out, as in target.labels, is likelier than a spelling that is far off.
		if path := pathTo(name, of); path != "" && source.Slip(name, of.fieldNames()) == "" {
			return fmt.Sprintf("did you mean %q?", path)
		}
	}
	if near := w.nearest(name, of); near != "" {
		return fmt.Sprintf("did you mean %q?", near)
	}
	names := of.fieldNames()
	stem := strings.TrimSuffix(strings.ToLower(name), "s")
	longer := slices.DeleteFunc(slices.Clone(names), func(field string) bool { return !strings.Contains(strings.ToLower(field), stem) })
	const few = 12
	switch {
	case len(longer) > 0 && len(longer) <= 3:
		return `did you mean "` + strings.Join(longer, `" or "`) + `"?`
	case len(names) > 0 && len(names) <= few:
		return "it has " + strings.Join(names, ", ")
	default:
		return "kubectl explain lists its fields"
	}
}

// pathTo finds a field a few steps further in, such as template.spec.containers in a Deployment's spec.
func pathTo(name string, of shape) string {
	type step struct {
		path  string
		shape shape
	}
	const deepest = 3
	level := []step{{"", of.ofCluster()}}
	for range deepest {
		var next []step
		for _, from := range level {
			for _, field := range from.shape.fieldNames() {
				inner, _ := from.shape.field(field)
				if !inner.canBe(kinds.Object) || inner.canBe(kinds.Any, kinds.Map) {
					continue
				}
				if _, found := inner.field(name); found {
					return from.path + field + "." + name
				}
				next = append(next, step{from.path + field + ".", inner})
			}
		}
		level = next
	}
	return ""
}

var formNames = map[kinds.Form]string{
	kinds.Object: "an object", kinds.Map: "a map", kinds.List: "a list",
	kinds.Text: "text", kinds.Number: "a number", kinds.Bool: "true or false", kinds.TextOrNumber: "text or a number",
}

func withoutFields(subject string, of shape, name string) string {
	switch {
	case name == "length" || name == "size" || name == "count":
		return fmt.Sprintf("%s has no field %q: write size(…) around it", subject, name)
	case of.canBe(kinds.List):
		return fmt.Sprintf("%s is a list, and has no field %q: take one item with [0], or test each with .exists(x, …)", subject, name)
	default:
		return fmt.Sprintf("%s is %s, and has no field %q: put a key that holds dots in brackets, as in ['example.com/key']",
			subject, formNames[of[0].form], name)
	}
}

// nameOf is the last name in a path.
func nameOf(expr ast.Expr) string {
	switch call := expr.AsCall(); {
	case expr.Kind() == ast.IdentKind:
		return expr.AsIdent()
	case expr.Kind() == ast.SelectKind:
		return expr.AsSelect().FieldName()
	case slices.Contains([]string{operators.OptSelect, operators.Index, operators.OptIndex}, call.FunctionName()):
		if key, isText := textLiteral(call.Args()[1]); isText {
			return key
		}
		return nameOf(call.Args()[0]) + "[…]"
	case call.FunctionName() == "orValue":
		return nameOf(call.Target())
	case identifier.MatchString(call.FunctionName()) && !strings.HasPrefix(call.FunctionName(), "_"):
		return call.FunctionName() + "(…)"
	default:
		return "this value"
	}
}
