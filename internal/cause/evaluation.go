package cause

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/interpreter"
	"k8s.io/apimachinery/pkg/labels"
)

// Host is the run that expressions are evaluated in. Its errors come back, wrapped, from the evaluation.
type Host interface {
	Find(Query) ([]map[string]any, error)
	Events() ([]map[string]any, error) // the target's, newest first
	Word(key string) string            // the page's label for key
	SchedulerMessage(text string) (map[string]any, error)
	Fit(pod map[string]any, constraint string) (map[string]any, error)
}

// Query is a related entry with its expressions worked out.
type Query struct {
	Resource       string
	Namespace      string // "" for all
	Name           string
	Labels, Fields string
}

// Subject is what the rules are asked about.
type Subject struct {
	Target    map[string]any // nil for a guide with no target
	Namespace string
	Vars      map[string]string
	Now       time.Time
}

// ErrTooCostly is the error of an expression that passed CostLimit.
var ErrTooCostly = errors.New("the expression passed its cost limit")

// Evaluation is one look at one subject. It fetches each related entry when it is first needed, and is not
// safe for concurrent use.
type Evaluation struct {
	ctx     context.Context
	rules   *Rules
	host    Host
	subject Subject
	known   map[string]ref.Val
}

// Begin starts an evaluation that ends with ctx.
func (r *Rules) Begin(ctx context.Context, host Host, subject Subject) *Evaluation {
	return &Evaluation{ctx: ctx, rules: r, host: host, subject: subject, known: map[string]ref.Val{}}
}

// Symptom reports whether the guide applies to the subject. The rules must have one.
func (e *Evaluation) Symptom() (bool, error) { return e.truth(e.rules.Symptom) }

// Var works out a variable's value, which is "" when it reads a missing field.
func (e *Evaluation) Var(v Named) (string, error) {
	value, err := e.optional(v.Value)
	if list := asList(value); len(list) == 1 {
		return asText(list[0]), nil
	}
	// Of several values none is the one, so the reader has to choose.
	return "", err
}

func (e *Evaluation) eval(expression *Expression) (ref.Val, error) {
	program, err := expression.program()
	var value ref.Val
	if err == nil {
		value, _, err = program.ContextEval(e.ctx, activation{e})
	}
	if cancelled, ok := errors.AsType[interpreter.EvalCancelledError](err); ok && cancelled.Cause == interpreter.CostLimitExceeded {
		err = ErrTooCostly
	}
	if _, placed := errors.AsType[*placedError](err); err != nil && !placed {
		err = &placedError{e.rules.File, expression.Line, err}
	}
	return value, err
}

// placedError names the innermost expression that failed.
type placedError struct {
	file string
	line int
	err  error
}

func (p *placedError) Error() string { return fmt.Sprintf("%s:%d: %v", p.file, p.line, p.err) }
func (p *placedError) Unwrap() error { return p.err }

// value evaluates an expression that may be absent.
func (e *Evaluation) value(expression *Expression) (any, error) {
	if expression == nil {
		return nil, nil
	}
	value, err := e.eval(expression)
	if err != nil {
		return nil, err
	}
	return native(value), nil
}

// optional is value, but for taking a missing field or item as nothing. CEL has no type for those errors.
func (e *Evaluation) optional(expression *Expression) (any, error) {
	value, err := e.value(expression)
	if placed, ok := errors.AsType[*placedError](err); ok {
		for _, missing := range []string{"no such key", "index out of bounds", "index '"} {
			if strings.HasPrefix(placed.err.Error(), missing) {
				return nil, nil
			}
		}
	}
	return value, err
}

func (e *Evaluation) truth(expression *Expression) (bool, error) {
	value, err := e.value(expression)
	answer, ok := value.(bool)
	if err == nil && !ok {
		err = &placedError{e.rules.File, expression.Line, fmt.Errorf("the result is %q, not true or false", asText(value))}
	}
	return answer, err
}

type activation struct{ *Evaluation }

func (activation) Parent() interpreter.Activation { return nil }

func (a activation) ResolveName(name string) (any, bool) {
	value, ok := a.known[name]
	if !ok {
		resolved, err := a.resolve(name)
		if value = types.DefaultTypeAdapter.NativeToValue(resolved); err != nil {
			value = types.WrapErr(err)
		}
		a.known[name] = value
	}
	return value, true
}

func (e *Evaluation) resolve(name string) (any, error) {
	switch name {
	case targetName:
		return e.subject.Target, nil
	case eventsName:
		return e.host.Events()
	case nowName:
		return e.subject.Now, nil
	case varsName:
		return e.subject.Vars, nil
	case hostName:
		return hostValue{e.host}, nil
	}
	for _, let := range e.rules.Lets {
		if let.Name == name {
			return e.eval(let.Value)
		}
	}
	for _, related := range e.rules.Related {
		if related.Name == name {
			return e.fetch(related)
		}
	}
	return nil, fmt.Errorf("%s is not defined", name)
}

func (e *Evaluation) fetch(related Related) ([]map[string]any, error) {
	names := []any{""}
	if related.Names != nil {
		value, err := e.optional(related.Names)
		if names = asList(value); err != nil || len(names) == 0 {
			return nil, err
		}
	}
	query, selectsAny, err := e.query(related)
	if err != nil || !selectsAny {
		return nil, err
	}
	var objects []map[string]any
	seen := map[string]bool{"": related.Names != nil} // an empty name names nothing
	for _, name := range names {
		if query.Name = asText(name); seen[query.Name] {
			continue
		}
		seen[query.Name] = true
		found, err := e.host.Find(query)
		if err != nil {
			return nil, err
		}
		objects = append(objects, found...)
	}
	return objects, nil
}

func (e *Evaluation) query(related Related) (query Query, selectsAny bool, err error) {
	namespace, namespaceErr := e.value(related.Namespace)
	fields, fieldsErr := e.value(related.Fields)
	selection, labelsErr := e.value(related.Labels)
	if err := errors.Join(namespaceErr, fieldsErr, labelsErr); err != nil {
		return query, false, err
	}
	query = Query{Resource: related.Resource, Namespace: asText(namespace), Fields: asText(fields)}
	if query.Namespace == "" && !related.AllNamespaces {
		query.Namespace = e.subject.Namespace
	}
	selector := labels.Everything()
	if related.Labels != nil {
		if selector, err = toSelector(selection); err != nil {
			return query, false, &placedError{e.rules.File, related.Labels.Line, err}
		}
	}
	query.Labels = selector.String()
	_, selectsAny = selector.Requirements()
	return query, selectsAny, nil
}
