package cli

import (
	"context"
	"time"

	"kubepier-docs/internal/diagnose"
)

// repeat runs once, and again until done or until wait is over, telling each change. It returns the last value.
func repeat[T any](ctx context.Context, wait time.Duration, p *printer, run func() (value T, summary string, done bool)) (T, error) {
	deadline, told := time.Now().Add(wait), ""
	for {
		value, summary, done := run()
		if ctx.Err() != nil {
			return value, exitInterrupted
		}
		if wait > 0 && summary != told {
			p.change(summary)
			told = summary
		}
		left := time.Until(deadline)
		if !done && wait > 0 && left <= 0 {
			p.change(p.T("wait.time-up", "time", wait))
		}
		if done || left <= 0 {
			return value, nil
		}
		select {
		case <-time.After(min(left, diagnose.WaitInterval)):
		case <-ctx.Done():
			return value, exitInterrupted
		}
	}
}
