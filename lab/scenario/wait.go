package scenario

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"kubepier-docs/lab/stage"
)

// wait holds when all its tests do, for every object named, or for Count of them.
type wait struct {
	subject
	patience
	Condition string     `yaml:"condition,short"`
	Phase     string     `yaml:"phase"`
	Event     string     `yaml:"event"`
	Until     expression `yaml:"until"`
	Count     int        `yaml:"count"`
	Gone      bool       `yaml:"gone"`
}

func (w *wait) validate() error {
	if w.Gone && (w.Condition+w.Phase+w.Event+w.Until.text != "" || w.Count != 0) {
		return errors.New("what is gone has no state: keep `gone`, or the other tests")
	}
	return nil
}

func (w *wait) play(ctx context.Context, r *run) error {
	return stage.Poll(ctx, func(ctx context.Context) error {
		return r.on(ctx, w.Object, func(ctx context.Context, ref stage.Ref) error { return w.holds(ctx, r.cluster, ref) })
	})
}

func (w *wait) holds(ctx context.Context, cluster *stage.Cluster, ref stage.Ref) error {
	objects, err := cluster.List(ctx, ref)
	switch {
	case err != nil:
		return err
	case w.Gone && len(objects) > 0:
		return fmt.Errorf("%s is still there%s", objects[0].GetName(), describeConditions(&objects[0]))
	case w.Gone:
		return nil
	}
	var complaints []error
	for _, object := range objects {
		if err := w.test(ctx, cluster, &object); err != nil {
			complaints = append(complaints, fmt.Errorf("%s: %w%s", object.GetName(), err, describeConditions(&object)))
		}
	}
	if good, needed := len(objects)-len(complaints), cmp.Or(w.Count, max(len(objects), 1)); good < needed {
		return errors.Join(append([]error{fmt.Errorf("%s: %d in that state, of %d needed", ref, good, needed)}, complaints...)...)
	}
	return nil
}

func (w *wait) test(ctx context.Context, cluster *stage.Cluster, object *unstructured.Unstructured) error {
	if phase, _, _ := unstructured.NestedString(object.Object, "status", "phase"); w.Phase != "" && phase != w.Phase {
		return fmt.Errorf("its phase is %q, not %s", phase, w.Phase)
	}
	if w.Condition != "" {
		kind, status, _ := strings.Cut(w.Condition, "=")
		status = cmp.Or(status, "True")
		if condition(object, kind)["status"] != status {
			return fmt.Errorf("it lacks the condition %s=%s", kind, status)
		}
	}
	if w.Event != "" {
		events, err := cluster.Events(ctx, object)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(events, func(e unstructured.Unstructured) bool { return e.Object["reason"] == w.Event }) {
			return fmt.Errorf("none of its %d events is %s", len(events), w.Event)
		}
	}
	return w.Until.test(object)
}

func conditions(object *unstructured.Unstructured) (all []map[string]any) {
	list, _, _ := unstructured.NestedSlice(object.Object, "status", "conditions")
	for _, item := range list {
		if condition, ok := item.(map[string]any); ok {
			all = append(all, condition)
		}
	}
	return all
}

// describeConditions gives each condition a line of its own, with its reason and message.
func describeConditions(object *unstructured.Unstructured) string {
	var lines strings.Builder
	for _, condition := range conditions(object) {
		fmt.Fprintf(&lines, "\n  %v=%v", condition["type"], condition["status"])
		for _, field := range []string{"reason", "message"} {
			if text, _ := condition[field].(string); text != "" {
				lines.WriteString(": " + text)
			}
		}
	}
	return lines.String()
}

// expression is CEL over `object`. Its zero value is always true.
type expression struct {
	text    string
	program cel.Program
}

func (e *expression) UnmarshalText(text []byte) error {
	env, err := cel.NewEnv(cel.Variable("object", cel.DynType), cel.OptionalTypes())
	if err != nil {
		return err
	}
	e.text = string(text)
	ast, issues := env.Compile(e.text)
	if issues.Err() != nil {
		return fmt.Errorf("%s; write CEL over `object`", issues.Errors()[0].Message)
	}
	e.program, err = env.Program(ast, cel.CostLimit(1_000_000))
	return err
}

func (e expression) test(object *unstructured.Unstructured) error {
	if e.program == nil {
		return nil
	}
	value, _, err := e.program.Eval(map[string]any{"object": object.Object})
	if err != nil {
		return fmt.Errorf("%s: %w", e.text, err)
	}
	if value.Value() != true {
		return fmt.Errorf("%s is %v", e.text, value)
	}
	return nil
}
