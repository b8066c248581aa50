package worker

import (
	"context"
	"fmt"
	"net/http"
	"runtime"
	"time"

	"kubepier-docs/internal/cluster"
)

// MaxWorkers is the most checks that run at once. The rest wait, and their time has not started.
const MaxWorkers = 8

// patience is how long a check waits for a warm worker before an extra one is started for it. Most checks take
// less time than starting a worker does, but a slow one must not hold up the others.
const patience = 250 * time.Millisecond

// Pool keeps workers warm. All its jobs must be for one server.
type Pool struct {
	warm  chan *process // one place for each worker that is kept; nil where none has been started
	extra chan struct{} // one place for each worker that is started for a single check

	stop    context.CancelFunc
	stopped context.Context
}

// NewPool returns a pool that starts its workers when they are first needed.
func NewPool() *Pool {
	kept := min(max(runtime.NumCPU(), 2), MaxWorkers/2)
	p := &Pool{warm: make(chan *process, kept), extra: make(chan struct{}, MaxWorkers-kept)}
	p.stopped, p.stop = context.WithCancel(context.Background())
	for range kept {
		p.warm <- nil
	}
	return p
}

// Warm starts up to n workers now, so that they load while the caller does something else.
func (p *Pool) Warm(n int) {
	for range min(n, len(p.warm)) {
		worker := <-p.warm
		if worker == nil {
			worker, _ = startProcess() // Run tries again, and reports it
		}
		p.warm <- worker
	}
}

// Close ends every worker.
func (p *Pool) Close() {
	p.stop()
	for range cap(p.warm) {
		if worker := <-p.warm; worker != nil {
			worker.kill()
		}
	}
	for range cap(p.extra) {
		p.extra <- struct{}{}
	}
}

// Run runs a job, sending its requests through transport. It fails when the worker was stopped or died.
func (p *Pool) Run(ctx context.Context, job Job, transport http.RoundTripper) (Outcome, *cluster.Failure) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(p.stopped, cancel)()

	worker, release, err := p.acquire(ctx)
	if err != nil {
		return Outcome{}, cluster.AsFailure(err)
	}
	defer func() { release(worker) }()
	if worker == nil || !worker.alive() {
		if worker, err = startProcess(); err != nil {
			return Outcome{}, cluster.AsFailure(fmt.Errorf("cannot start a worker: %w", err))
		}
	}
	late := &cluster.Failure{Reason: cluster.Timeout, Detail: fmt.Sprintf("the check took more than %s (--check-timeout)", job.Limits.Time)}
	ctx, cancelTimeout := context.WithTimeoutCause(ctx, job.Limits.Time, late)
	defer cancelTimeout()
	return worker.run(ctx, job, transport)
}

// acquire waits for a place, and returns the worker that is in it, if any.
func (p *Pool) acquire(ctx context.Context) (worker *process, release func(*process), err error) {
	impatient := time.NewTimer(patience)
	defer impatient.Stop()
	var extra chan struct{} // never ready until patience runs out
	for {
		select {
		case worker := <-p.warm:
			return worker, func(worker *process) { p.warm <- worker }, nil
		case extra <- struct{}{}:
			return nil, func(worker *process) {
				if worker != nil {
					worker.kill()
				}
				<-p.extra
			}, nil
		case <-impatient.C:
			extra = p.extra
		case <-ctx.Done():
			return nil, nil, ctx.Err()
		}
	}
}
