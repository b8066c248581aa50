package scenario

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	rbacv1 "k8s.io/api/rbac/v1"

	"kubepier-docs/lab/controlplane"
	"kubepier-docs/lab/stage"
)

// Runner plays whole scenarios against kubepier-docs.
type Runner struct {
	// Docs is the path of kubepier-docs, and Site the folder that it reads the guides from.
	Docs, Site string
	// Rewrite records documented outputs; without it, one that has drifted is a failure.
	Rewrite bool
	// Timeout bounds a step that asks for no longer. Zero means stage.Patience.
	Timeout time.Duration
	// ReaderRules, if any, are all the rights of the reader, who otherwise has every right.
	ReaderRules []rbacv1.PolicyRule
}

// Outcome is how one scenario went.
type Outcome struct {
	Scenario *Scenario
	// Server is the version of the API server that it was played on.
	Server string
	Took   time.Duration
	// Err is nil only for a scenario that passed.
	Err error
}

// Skipped tells that the scenario needs a newer server, and was not played.
func (o Outcome) Skipped() bool { return errors.Is(o.Err, ErrOldServer) }

// Run plays a scenario on an empty cluster, and leaves what it staged there.
func (r Runner) Run(ctx context.Context, cluster *stage.Cluster, s *Scenario) (err error) {
	if r.Rewrite && cluster.Stock() {
		return fmt.Errorf("outputs are recorded on the lab's own servers: unset %s", controlplane.ServersVariable)
	}
	reader := cluster.Reader
	if len(r.ReaderRules) > 0 {
		if reader, err = cluster.AddUser(ctx, stage.Grant{Name: "least-reader", Rules: r.ReaderRules}); err != nil {
			return err
		}
	}
	played := &run{Scenario: s, Runner: r, cluster: cluster, reader: reader, target: s.Target}
	if played.draft, err = newDraft(r.Site, s.Guide, r.Rewrite); err != nil {
		return err
	} else if played.draft != nil {
		defer os.RemoveAll(played.draft.dir)
	}
	return played.playAll(ctx, s.steps)
}

// RunAll plays scenarios on as many labs as there are jobs, and calls report for each, one at a time. Its error is about
// the labs themselves: one that broke, or whose audit log shows that a reader did more than read.
func (r Runner) RunAll(ctx context.Context, labBinary string, jobs int, scenarios []*Scenario, report func(Outcome)) error {
	queue := make(chan *Scenario, len(scenarios))
	for _, s := range scenarios {
		queue <- s
	}
	close(queue)
	var reporting sync.Mutex
	var labs errgroup.Group
	for range min(max(jobs, 1), len(scenarios)) {
		labs.Go(func() error {
			return r.work(ctx, labBinary, queue, func(outcome Outcome) {
				reporting.Lock()
				defer reporting.Unlock()
				report(outcome)
			})
		})
	}
	return labs.Wait()
}

func (r Runner) work(ctx context.Context, labBinary string, queue <-chan *Scenario, report func(Outcome)) (err error) {
	cluster, err := stage.Start(ctx, labBinary)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, cluster.Audit(), cluster.Stop()) }()
	for s := range queue {
		start := time.Now()
		if err := cluster.Reset(ctx); err != nil {
			return err
		}
		failure := r.Run(ctx, cluster, s)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		report(Outcome{Scenario: s, Server: cluster.Version, Took: time.Since(start), Err: failure})
		select {
		case err := <-cluster.Failed():
			return err
		default:
		}
	}
	return nil
}
