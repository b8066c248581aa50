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
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"kubepier-docs/internal/guide/cause/k8s"
)

// Host is the run that expressions are evaluated in. Its errors come back, wrapped, from the evaluation.
type Host interface {
	Find(Query) ([]map[string]any, error)
	Events() ([]map[string]any, error) // the target's, newest first
	Word(key string) string            // the page's label for key
	SchedulerMessage(text string) (map[string]any, error)
	Fit(pod map[string]any, constraint string) (map[string]any, error)
	LogTail(pod *corev1.Pod, container k8s.Container) string // "" when it cannot be read
	Remedies(pod map[string]any) (map[string]any, error)
	OtherNodes(pod map[string]any) ([]string, error)
	Controller(object map[string]any) ([]map[string]any, error) // empty when it has none, or that is gone

	Health(object map[string]any) (Health, error)
	Diagnose(object map[string]any) Diagnosis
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
	IsNamed   bool           // the reader asked about the target itself
	Namespace string
	Vars      map[string]string
	Now       time.Time
	Tally     *Tally     // shared by the subjects of one scan; nil for a subject on its own
	Decodings *Decodings // the same
}

// Evaluation is one look at one subject. It fetches each related entry when it is first needed, and is not
// safe for concurrent use.
type Evaluation struct {
	meter   meter
	rules   *Rules
	host    Host
	subject Subject
	known   map[string]ref.Val
	fitted  map[string]bool // the UIDs of the Pods that fit was called on
	printed int             // the size of the evidence so far
	symptom struct {
		isKnown, shows bool
		err            error
	}
}

// Begin starts an evaluation that ends with ctx.
func (r *Rules) Begin(ctx context.Context, host Host, subject Subject) *Evaluation {
	return &Evaluation{meter: meter{ctx: ctx, decodings: subject.Decodings}, rules: r, host: host, subject: subject, known: map[string]ref.Val{}, fitted: map[string]bool{}}
}

// Symptom reports whether the guide applies to the subject. The rules must have one.
func (e *Evaluation) Symptom() (bool, error) {
	if !e.symptom.isKnown {
		e.symptom.shows, e.symptom.err = e.truth(e.rules.Symptom)
		e.symptom.isKnown = true
	}
	return e.symptom.shows, e.symptom.err
}

// Var works out a variable's value, which is "" when it reads a missing field.
func (e *Evaluation) Var(v Named) (string, error) {
	return optional(valueAs(e, v.Value, func(value any) string {
		if list := asList(value); len(list) == 1 {
			return e.shortText(list[0])
		}
		return "" // of several values none is the one, so the reader has to choose
	}))
}

// evaluate runs an expression, and then convert, under the meter. The memory that they took stays counted if the
// result can refer to it.
func evaluate[T any](e *Evaluation, expression *Expression, convert func(ref.Val) (T, error)) (result T, err error) {
	outer := e.meter.own
	e.meter.own = usage{}
	defer func() {
		switch stopped := recover().(type) {
		case nil:
		case interpreter.EvalCancelledError:
			err = stopped
		default:
			panic(stopped)
		}
		if err = e.place(expression, err); err != nil || isScalar(result) {
			e.meter.releaseTo(0)
		}
		e.meter.own = outer
	}()
	program, err := e.rules.analysis().programs[expression]()
	if err != nil {
		return result, err
	}
	value, _, err := program.Eval(activation{e})
	if err != nil {
		return result, err
	}
	return convert(value)
}

func isScalar(value any) bool {
	switch value.(type) {
	case bool, float64, types.Bool, types.Int, types.Double, types.Timestamp, types.Duration:
		return true
	default:
		return false
	}
}

// place gives an error the line of its expression, unless it has that of an inner one.
func (e *Evaluation) place(expression *Expression, err error) error {
	if _, placed := errors.AsType[*placedError](err); err == nil || placed {
		return err
	}
	err = e.meter.reason(err)
	if message := err.Error(); len(message) > maxMessage && !e.fromHost(err) {
		err = errors.New(shortened(message))
	}
	return &placedError{e.rules.File, expression.Line, err}
}

// fromHost reports whether an error is that of a fetch, which the host has to get back as it is.
func (e *Evaluation) fromHost(err error) bool {
	_, ok := errors.AsType[fetchError](err)
	return ok
}

// placedError names the innermost expression that failed.
type placedError struct {
	file string
	line int
	err  error
}

func (p *placedError) Error() string { return fmt.Sprintf("%s:%d: %v", p.file, p.line, p.err) }
func (p *placedError) Unwrap() error { return p.err }

// valueAs evaluates an expression that may be absent, and converts its Go value.
func valueAs[T any](e *Evaluation, expression *Expression, convert func(any) T) (absent T, _ error) {
	if expression == nil {
		return absent, nil
	}
	return evaluate(e, expression, func(value ref.Val) (T, error) { return convert(e.meter.native(value, 0)), nil })
}

// optional takes a missing field or item as nothing. CEL has no type for those errors.
func optional[T any](value T, err error) (T, error) {
	if placed, ok := errors.AsType[*placedError](err); ok {
		for _, missing := range []string{"no such key", "index out of bounds", "index '"} {
			if strings.HasPrefix(placed.err.Error(), missing) {
				return value, nil
			}
		}
	}
	return value, err
}

func (e *Evaluation) truth(expression *Expression) (bool, error) {
	return evaluate(e, expression, func(value ref.Val) (bool, error) {
		result := e.meter.native(value, 0)
		answer, ok := result.(bool)
		if !ok {
			return false, fmt.Errorf("the result is %.*q, not true or false", maxMessage/8, e.meter.text(result))
		}
		return answer, nil
	})
}

type activation struct{ *Evaluation }

func (activation) Parent() interpreter.Activation { return nil }

func (a activation) ResolveName(name string) (any, bool) {
	if name == evaluationName {
		return a.Evaluation, true
	}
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
		return e.fetched(e.host.Events())
	case nowName:
		return e.subject.Now, nil
	case varsName:
		return e.subject.Vars, nil
	}
	for _, let := range e.rules.Lets {
		if let.Name == name {
			return evaluate(e, let.Value, func(value ref.Val) (ref.Val, error) { return value, nil })
		}
	}
	for _, related := range e.rules.Related {
		if related.Name == name {
			return e.fetch(related)
		}
	}
	return nil, fmt.Errorf("%s is not defined", name)
}

func (e *Evaluation) fetched(objects []map[string]any, err error) ([]map[string]any, error) {
	if err != nil {
		return nil, fetchError{err}
	}
	return objects, nil
}

func (e *Evaluation) names(value any) []string {
	var names []string
	for _, name := range asList(value) {
		e.meter.hold(itemBytes)
		names = append(names, e.shortText(name))
	}
	return names
}

func (e *Evaluation) fetch(related Related) ([]map[string]any, error) {
	names := []string{""}
	if related.Names != nil {
		var err error
		if names, err = optional(valueAs(e, related.Names, e.names)); err != nil || len(names) == 0 {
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
		if query.Name = name; seen[query.Name] {
			continue
		}
		seen[query.Name] = true
		found, err := e.fetched(e.host.Find(query))
		if err != nil {
			return nil, err
		}
		e.meter.retain(slotBytes * len(found))
		objects = append(objects, found...)
	}
	return objects, nil
}

func (e *Evaluation) query(related Related) (query Query, selectsAny bool, err error) {
	namespace, namespaceErr := valueAs(e, related.Namespace, e.shortText)
	fields, fieldsErr := valueAs(e, related.Fields, e.shortText)
	selector, labelsErr := labels.Everything(), error(nil)
	if related.Labels != nil {
		selector, labelsErr = evaluate(e, related.Labels, func(value ref.Val) (labels.Selector, error) {
			selection := e.meter.native(value, 0)
			e.shortText(selection)
			return e.meter.selector(selection)
		})
	}
	if err := errors.Join(namespaceErr, fieldsErr, labelsErr); err != nil {
		return query, false, err
	}
	query = Query{Resource: related.Resource, Namespace: namespace, Fields: fields, Labels: selector.String()}
	if query.Namespace == "" && !related.AllNamespaces {
		query.Namespace = e.subject.Namespace
	}
	_, selectsAny = selector.Requirements()
	return query, selectsAny, nil
}
