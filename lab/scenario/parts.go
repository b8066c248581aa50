package scenario

import (
	"cmp"
	"context"

	"kubepier-docs/lab/stage"
)

// These steps play the part of a kubelet or a driver.

type status struct {
	subject
	Patch map[string]any `yaml:"patch"`
}

func (s *status) validate() error { return required(len(s.Patch) > 0, "patch") }

func (s *status) play(ctx context.Context, r *run) error {
	patch, err := r.expandFields(ctx, s.Patch)
	if err != nil {
		return err
	}
	return r.on(ctx, s.Object, func(ctx context.Context, ref stage.Ref) error { return r.cluster.PatchStatus(ctx, ref, patch) })
}

type event struct {
	subject
	stage.Event
}

func (e *event) validate() error {
	return cmp.Or(required(e.Reason != "", "reason"), required(e.Message != "", "message"))
}

func (e *event) play(ctx context.Context, r *run) (err error) {
	expanded := e.Event
	if expanded.Message, err = r.expand(ctx, e.Message); err != nil {
		return err
	}
	return r.on(ctx, e.Object, func(ctx context.Context, ref stage.Ref) error { return r.cluster.Emit(ctx, ref, expanded) })
}

// pods is the value of hold and release: a reference, or the word "target".
type pods struct{ ref }

func (p pods) object() ref {
	if p.Resource == "target" {
		return ref{}
	}
	return p.ref
}

type hold struct{ pods }

func (h *hold) play(ctx context.Context, r *run) error { return r.on(ctx, h.object(), r.cluster.Hold) }

type release struct{ pods }

func (l *release) play(ctx context.Context, r *run) error {
	return r.on(ctx, l.object(), r.cluster.Release)
}

type nodeOff []string

func (n *nodeOff) play(ctx context.Context, r *run) error {
	return eachNode(ctx, *n, r.cluster.NodeOff)
}

type nodeOn []string

func (n *nodeOn) play(ctx context.Context, r *run) error { return eachNode(ctx, *n, r.cluster.NodeOn) }

func eachNode(ctx context.Context, names []string, do func(context.Context, string) error) error {
	for _, name := range names {
		if err := do(ctx, name); err != nil {
			return err
		}
	}
	return nil
}
