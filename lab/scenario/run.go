package scenario

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"kubepier-docs/lab/controlplane"
	"kubepier-docs/lab/stage"
)

// A run is one scenario being played on one cluster.
type run struct {
	*Scenario
	Runner
	cluster *stage.Cluster
	reader  controlplane.User
	// target is the reference in force, and targetName the object that it last stood for.
	target     ref
	targetName string
	asserted   bool
	staged     bool   // a step has run the product
	draft      *draft // what check reads in place of the site, if anything
	recording  bool
	owner      *owner   // what the Deployment is staged as
	seen       sighting // the result that the last expect or fix step read
	applied    []string // the ids of the fixes that were pasted
}

// A sighting is a result, and whose it is.
type sighting struct {
	result
	user controlplane.User
}

// Stage plays the steps before the first assertion, and returns the target's name, if the scenario has one.
func (s *Scenario) Stage(ctx context.Context, cluster *stage.Cluster) (target string, err error) {
	steps := s.steps
	if i := slices.IndexFunc(steps, step.runsProduct); i >= 0 {
		steps = steps[:i]
	}
	r := &run{Scenario: s, cluster: cluster, target: s.Target}
	if err := r.playAll(ctx, steps); err != nil {
		return "", err
	}
	err = stage.Poll(ctx, r.findTarget)
	return r.targetName, err
}

func (st step) runsProduct() bool { return st.name == "expect" || st.name == "fix" }

func (r *run) playAll(ctx context.Context, steps []step) error {
	if err := r.begin(ctx); err != nil {
		return err
	}
	return r.playSteps(ctx, steps...)
}

func (r *run) begin(ctx context.Context) error {
	if err := r.Needs.metBy(r.cluster.Version); err != nil {
		return err
	}
	if err := r.prepareKubelet(ctx); err != nil {
		return err
	}
	if err := r.cluster.EnsureNamespace(ctx, r.Namespace); err != nil {
		return fmt.Errorf("%s: namespace: %w", r.File, err)
	}
	return nil
}

// StepError is the failure of one step of a scenario.
type StepError struct {
	File string
	Line int
	Step string
	Err  error
	// Staging is true before the first expect or fix, where a failure says nothing of the product.
	Staging bool
}

func (e *StepError) Error() string {
	return fmt.Sprintf("%s:%d: %s: %v", e.File, e.Line, e.Step, e.Err)
}
func (e *StepError) Unwrap() error { return e.Err }

func (r *run) playSteps(ctx context.Context, steps ...step) error {
	for _, st := range steps {
		r.staged = r.staged || st.runsProduct()
		if err := r.playOne(ctx, st); err != nil {
			return &StepError{File: r.File, Line: st.line, Step: st.name, Err: err, Staging: !r.staged}
		}
	}
	return nil
}

// limit is how long a step may take, unless it asks for more.
func (r *run) limit() time.Duration { return cmp.Or(r.Timeout, stage.Patience) }

func (r *run) playOne(ctx context.Context, st step) error {
	limit := r.limit()
	if patient, ok := st.action.(interface{ timeout() time.Duration }); ok {
		limit = max(limit, patient.timeout())
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	return st.play(ctx, r)
}

// patience is embedded in the steps that may ask for more time.
type patience struct {
	Timeout duration `yaml:"timeout"`
}

func (p patience) timeout() time.Duration { return time.Duration(p.Timeout) }

// findTarget settles which object a selector stands for. It stays with an object while that matches, then moves to the
// newest match, as when a fix replaces a Pod. With no match left, it keeps the last name.
func (r *run) findTarget(ctx context.Context) error {
	if !r.target.isSet() || r.target.Name != "" {
		r.targetName = r.target.Name
		return nil
	}
	matches, err := r.cluster.List(ctx, r.inNamespace(r.target))
	switch {
	case err != nil:
		return err
	case slices.ContainsFunc(matches, func(o unstructured.Unstructured) bool { return o.GetName() == r.targetName }):
	case len(matches) > 0:
		newest := slices.MaxFunc(matches, func(a, b unstructured.Unstructured) int {
			return cmp.Or(a.GetCreationTimestamp().Compare(b.GetCreationTimestamp().Time), strings.Compare(a.GetName(), b.GetName()))
		})
		r.targetName = newest.GetName()
	case r.targetName == "":
		return fmt.Errorf("there is no %s", r.target)
	}
	return nil
}

// resolve returns what a step's object means now.
func (r *run) resolve(ctx context.Context, object ref) (stage.Ref, error) {
	if object.isSet() {
		return r.inNamespace(object), nil
	}
	if !r.target.isSet() {
		return stage.Ref{}, stage.Final(errors.New("there is no target: write `object: KIND/NAME`"))
	}
	err := stage.Poll(ctx, r.findTarget)
	target := r.inNamespace(r.target)
	return stage.Ref{Resource: target.Resource, Name: r.targetName, Namespace: target.Namespace}, err
}

func (r *run) inNamespace(object ref) stage.Ref {
	object.Namespace = cmp.Or(object.Namespace, r.Namespace)
	return r.owner.redirect(object.Ref)
}
