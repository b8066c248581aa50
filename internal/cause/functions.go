package cause

import (
	"errors"
	"fmt"
	"reflect"
	"sync"
	"time"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/ext"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/duration"

	"kubepier-docs/internal/event"
)

// The variables that every expression sees.
const (
	targetName = "target"
	eventsName = "events"
	nowName    = "now"
	varsName   = "vars"
	hostName   = "@host" // no author can type it
)

var (
	builtinNames  = []string{targetName, eventsName, nowName, varsName}
	reservedWords = []string{
		"as", "break", "const", "continue", "else", "false", "for", "function", "if", "import", "in", "let", "loop",
		"namespace", "null", "package", "return", "true", "var", "void", "while",
		"bool", "bytes", "double", "int", "list", "map", "string", "type", "uint",
	}
)

var baseEnv = sync.OnceValues(func() (*cel.Env, error) {
	dyn, text, record := cel.DynType, cel.StringType, cel.MapType(cel.StringType, cel.DynType)
	return cel.NewEnv(
		cel.OptionalTypes(), cel.CrossTypeNumericComparisons(true), cel.DefaultUTCTimeZone(true),
		cel.ASTValidators(cel.ValidateRegexLiterals(), cel.ValidateDurationLiterals(), cel.ValidateTimestampLiterals()),
		ext.Strings(), ext.Lists(), ext.Sets(), ext.Bindings(), ext.Math(), ext.TwoVarComprehensions(), ext.Regex(),

		cel.Variable(targetName, dyn), cel.Variable(eventsName, cel.ListType(dyn)), cel.Variable(nowName, cel.TimestampType),
		cel.Variable(varsName, cel.MapType(text, text)), cel.Variable(hostName, dyn),

		function("quantity", cel.DoubleType, quantity, dyn),
		function("selects", cel.BoolType, selects, dyn, dyn),
		function("selectedBy", cel.ListType(dyn), selectedBy, cel.ListType(dyn), cel.ListType(dyn)),
		function("condition", record, condition, dyn, text),
		function("humanDuration", text, func(args []any) (any, error) { return duration.HumanDuration(args[0].(time.Duration)), nil }, cel.DurationType),
		function("lastSeen", cel.TimestampType, func(args []any) (any, error) { return event.From(object(args[0])).LastSeen, nil }, dyn),
		// Non-strict, so that it is handed the error of a refused fetch in place of failing with it.
		cel.Function("readable", cel.Overload("readable", []*cel.Type{dyn}, cel.BoolType, cel.OverloadIsNonStrict(),
			cel.UnaryBinding(func(value ref.Val) ref.Val { return types.Bool(!types.IsError(value)) }))),
		hostFunction("word", text, func(host Host, args []any) (any, error) { return host.Word(args[0].(string)), nil }, text),
		hostFunction("schedulerMessage", record, func(host Host, args []any) (any, error) { return host.SchedulerMessage(args[0].(string)) }, text),
		hostFunction("fit", record, func(host Host, args []any) (any, error) { return host.Fit(object(args[0]), args[1].(string)) }, dyn, text),
	)
})

// function declares a CEL function on plain Go values. CEL has checked the arguments' types by the time it is called.
func function(name string, result *cel.Type, call func(args []any) (any, error), params ...*cel.Type) cel.EnvOption {
	return cel.Function(name, cel.Overload(name, params, result, cel.FunctionBinding(func(values ...ref.Val) ref.Val {
		args := make([]any, len(values))
		for i, value := range values {
			args[i] = native(value)
		}
		answer, err := call(args)
		if err != nil {
			return types.WrapErr(err)
		}
		return types.DefaultTypeAdapter.NativeToValue(answer)
	})))
}

// hostFunction declares a function that needs the run. A macro passes the run's Host as a hidden first argument,
// so that one compiled program serves every run.
func hostFunction(name string, result *cel.Type, call func(Host, []any) (any, error), params ...*cel.Type) cel.EnvOption {
	declare := function(name, result, func(args []any) (any, error) { return call(args[0].(Host), args[1:]) },
		append([]*cel.Type{cel.DynType}, params...)...)
	pass := cel.Macros(cel.GlobalMacro(name, len(params), func(f cel.MacroExprFactory, _ ast.Expr, args []ast.Expr) (ast.Expr, *common.Error) {
		return f.NewCall(name, append([]ast.Expr{f.NewIdent(hostName)}, args...)...), nil
	}))
	return func(env *cel.Env) (*cel.Env, error) {
		env, err := declare(env)
		if err != nil {
			return nil, err
		}
		return pass(env)
	}
}

// hostValue carries a Host through CEL.
type hostValue struct{ host Host }

var hostType = types.NewOpaqueType("host")

func (h hostValue) ConvertToNative(reflect.Type) (any, error) { return nil, errors.ErrUnsupported }
func (h hostValue) ConvertToType(ref.Type) ref.Val            { return hostType }
func (h hostValue) Equal(ref.Val) ref.Val                     { return types.False }
func (h hostValue) Type() ref.Type                            { return hostType }
func (h hostValue) Value() any                                { return h.host }

func object(value any) map[string]any {
	fields, _ := value.(map[string]any)
	return fields
}

func quantity(args []any) (any, error) {
	parsed, err := resource.ParseQuantity(fmt.Sprint(args[0]))
	if err != nil {
		return nil, fmt.Errorf("%v is not a quantity", args[0])
	}
	return parsed.AsApproximateFloat64(), nil
}

func selects(args []any) (any, error) {
	selector, err := toSelector(args[0])
	if err != nil {
		return nil, err
	}
	set := labels.Set{}
	for key, value := range object(args[1]) {
		set[key] = fmt.Sprint(value)
	}
	return selector.Matches(set), nil
}

// toSelector reads each form that a selector has in Kubernetes: text, a LabelSelector, or a Service's plain map.
func toSelector(value any) (labels.Selector, error) {
	switch value := value.(type) {
	case nil:
		return labels.Nothing(), nil
	case string:
		return labels.Parse(value)
	case map[string]any:
		if value["matchLabels"] == nil && value["matchExpressions"] == nil {
			value = map[string]any{"matchLabels": value}
		}
		var selector metav1.LabelSelector
		if err := runtime.DefaultUnstructuredConverter.FromUnstructured(value, &selector); err != nil {
			return nil, err
		}
		return metav1.LabelSelectorAsSelector(&selector)
	default:
		return nil, fmt.Errorf("%v is not a label selector", value)
	}
}

// condition gives every field a value, because all but the type may be absent, and so may the condition.
func condition(args []any) (any, error) {
	found := map[string]any{"type": args[1], "status": "", "reason": "", "message": "", "lastTransitionTime": ""}
	conditions, _, _ := unstructured.NestedFieldNoCopy(object(args[0]), "status", "conditions")
	list, _ := conditions.([]any)
	for _, entry := range list {
		if object(entry)["type"] != args[1] {
			continue
		}
		for key, value := range object(entry) {
			if value != nil {
				found[key] = value
			}
		}
	}
	return found, nil
}
