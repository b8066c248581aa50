package cli

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"kubepier-docs/internal/diagnose"
	"kubepier-docs/internal/guide/source"
)

// progress shows on stderr how far a scan is, once it has taken long enough to wonder.
type progress struct {
	latest   atomic.Pointer[diagnose.Progress]
	stopped  chan struct{}
	stopping sync.Once
	showing  sync.WaitGroup
}

func (p *printer) startProgress() *progress {
	return p.showProgress(isTerminal(p.stderr))
}

func (p *printer) showProgress(inPlace bool) *progress {
	interval := 3 * time.Second // a log gets a line each time
	if inPlace {
		interval = 400 * time.Millisecond
	}
	g := &progress{stopped: make(chan struct{})}
	g.showing.Go(func() {
		shown := 0
		erase := func() {
			if shown > 0 {
				fmt.Fprintf(p.stderr, "\r%*s\r", shown, "")
			}
		}
		for {
			select {
			case <-g.stopped:
				erase()
				return
			case <-time.After(interval):
			}
			latest := g.latest.Load()
			line := []rune(source.Printable(p.Progress(latest)))
			if !inPlace {
				fmt.Fprintln(p.stderr, string(line))
				continue
			}
			if latest == nil {
				continue // until the cluster has answered, the line may hold a login plugin's prompt
			}
			erase()
			shown = min(len(line), max(terminalOf(p.stderr).Width-1, 20))
			fmt.Fprint(p.stderr, string(line[:shown]))
		}
	})
	return g
}

func (g *progress) update(latest diagnose.Progress) { g.latest.Store(&latest) }

func (g *progress) stop() {
	g.stopping.Do(func() { close(g.stopped) })
	g.showing.Wait()
}
