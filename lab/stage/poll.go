package stage

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"
)

// Patience is how long the cluster gets to reach a state, when the context sets no deadline. It is meant for a busy
// machine: most states take well under a second.
const Patience = time.Minute

// Poll calls try until it returns nil. When time is up it returns try's last complaint.
func Poll(ctx context.Context, try func(context.Context) error) error {
	if _, bounded := ctx.Deadline(); !bounded {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, Patience)
		defer cancel()
	}
	var last error
	for pause := 20 * time.Millisecond; ; pause = min(pause*5/4, time.Second) {
		err := try(ctx)
		if final, ok := errors.AsType[finalError](err); ok {
			return final.error
		}
		if err == nil {
			return nil
		}
		// An attempt that the deadline cut short says less than the one before it.
		if ctx.Err() == nil || last == nil {
			last = err
		}
		select {
		case <-ctx.Done():
			if errors.Is(ctx.Err(), context.Canceled) {
				return ctx.Err()
			}
			return fmt.Errorf("timed out: %w", last)
		case <-time.After(pause):
		}
	}
}

// Final marks an error that waiting cannot cure, so that Poll returns it at once.
func Final(err error) error {
	if err == nil {
		return nil
	}
	return finalError{err}
}

type finalError struct{ error }

// each calls do for every item, a few at a time, and stops at the first error.
func each[T any](ctx context.Context, items []T, do func(context.Context, T) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(8)
	for _, item := range items {
		group.Go(func() error { return do(ctx, item) })
	}
	return group.Wait()
}
