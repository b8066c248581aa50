package scenario

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"kubepier-docs/lab/stage"
)

// An observation is the cluster just before a fix.
type observation struct {
	revisions stage.Revisions
	target    *unstructured.Unstructured // nil for a guide that has none
	workload  workload
}

func (r *run) observe(ctx context.Context) (o observation, err error) {
	ctx, cancel := context.WithTimeout(ctx, r.limit())
	defer cancel()
	if o.revisions, err = r.cluster.Settle(ctx); err != nil || !r.target.isSet() {
		return o, err
	}
	target, err := r.resolve(ctx, ref{})
	if err != nil {
		return o, err
	}
	if o.target, err = get(ctx, r.cluster, target); err != nil || o.target == nil {
		return o, err
	}
	root, err := rootOf(ctx, r.cluster, o.target)
	if err != nil {
		return o, err
	}
	o.workload, err = readWorkload(ctx, r.cluster, root)
	return o, err
}

// awaitReaction lets the controllers answer a fix, so that the steps of `then` find the objects that it leads to.
func (r *run) awaitReaction(ctx context.Context, before observation) error {
	ctx, cancel := context.WithTimeout(ctx, r.limit())
	defer cancel()
	return stage.Poll(ctx, func(ctx context.Context) error {
		if _, err := r.cluster.Settle(ctx); err != nil || before.target == nil {
			return err
		}
		now, err := readWorkload(ctx, r.cluster, before.workload.ref)
		if err != nil {
			return err
		}
		return now.observed()
	})
}

// A cure is the test that a cause is over.
type cure struct {
	run    *run
	before observation
	cause  string
	seen   result // the one that found the cause
	vars   map[string]string
}

// await tests a cluster that is at rest, and tests it again only once it has changed: each test starts kubepier-docs.
func (c cure) await(ctx context.Context) error {
	limit := c.run.limit()
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	var (
		tested    stage.Revisions
		testedAt  time.Time
		complaint error
	)
	return stage.Poll(ctx, func(ctx context.Context) error {
		now, err := c.run.cluster.Settle(ctx)
		if err != nil {
			return err
		}
		if complaint != nil && maps.Equal(now, tested) {
			if time.Since(testedAt) < limit/3 {
				return complaint
			}
			return stage.Final(c.holds(ctx)) // time alone ends some causes
		}
		complaint = c.holds(ctx)
		tested, testedAt = now, time.Now()
		if complaint != nil {
			return complaint
		}
		// What was seen while the cluster moved may have been only an instant.
		if now, err = c.run.cluster.Settle(ctx); err != nil || maps.Equal(now, tested) {
			return err
		}
		complaint = c.holds(ctx)
		return complaint
	})
}

func (c cure) holds(ctx context.Context) error {
	names, err := c.suspects(ctx)
	if err != nil {
		return err
	}
	for _, name := range names {
		got, err := c.run.checkOn(ctx, name, c.run.reader, c.vars)
		if err != nil {
			return err
		}
		if err := c.compare(got); err != nil {
			return fmt.Errorf("on %s, %w", strings.TrimSpace(c.run.Guide+" "+name), err)
		}
	}
	return nil
}

// suspects names the objects that must be free of the cause: the target while it lasts, and those that replace it.
func (c cure) suspects(ctx context.Context) ([]string, error) {
	target := c.before.target
	if target == nil || deleting(target) {
		return []string{c.run.targetName}, nil
	}
	now, err := readWorkload(ctx, c.run.cluster, c.before.workload.ref)
	if err != nil {
		return nil, err
	}
	peers := now.live(target.GetKind())
	if len(peers) == 0 {
		return nil, fmt.Errorf("%s is deleted, and nothing replaces it", stage.Describe(target))
	}
	var names []string
	for _, peer := range peers {
		if peer.GetUID() == target.GetUID() || !c.before.workload.has(peer) {
			names = append(names, peer.GetName())
		}
	}
	return names, now.settled(c.before.workload, target)
}

func (c cure) compare(got result) error {
	if target := c.before.target; target != nil && deleting(target) && !got.Target.Found {
		return nil
	}
	if slices.Contains(got.causesWith("unknown"), c.cause) {
		return fmt.Errorf("it cannot be told:\n  %s", strings.Join(got.unknowns(), "\n  "))
	}
	// A cause that the first reader could not judge may have been there all along.
	earlier := slices.Concat(c.seen.causesWith("found"), c.seen.causesWith("unknown"))
	for _, found := range got.Causes {
		evidence := strings.ReplaceAll(got.evidence(found.ID), "\n", "\n    ")
		switch {
		case found.Status != "found":
		case found.ID == c.cause:
			return fmt.Errorf("it is still found: %s", evidence)
		case found.Severity == "problem" && !slices.Contains(earlier, found.ID):
			return fmt.Errorf("there is a new problem, %s: %s", found.ID, evidence)
		}
	}
	return nil
}
