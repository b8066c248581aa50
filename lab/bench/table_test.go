package bench

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"text/tabwriter"
	"time"
)

// row is one piece of work beside its peer.
type row struct {
	work, peer   string
	ours, theirs sample
	must         target
}

// target bounds a row. A field that is zero bounds nothing.
type target struct {
	time, memory float64 // as ratios to the peer's
	within, cpu  time.Duration
	peak         int64
}

var rows []row

// report adds a row to the table that ends the run. A missed target fails the benchmark.
func report(b *testing.B, r row) {
	b.Helper()
	rows = append(rows, r)
	b.ReportMetric(float64(r.ours.wall), "ns/op")
	b.ReportMetric(r.timeRatio(), "time/peer")
	b.ReportMetric(r.memoryRatio(), "memory/peer")
	if !r.met() {
		b.Errorf("%s: missed its target (%s)", r.work, r.must)
	}
}

func (r row) timeRatio() float64   { return float64(r.ours.wall) / float64(r.theirs.wall) }
func (r row) memoryRatio() float64 { return float64(r.ours.peak) / float64(r.theirs.peak) }

func (r row) met() bool {
	return (r.must.time == 0 || r.timeRatio() <= r.must.time) &&
		(r.must.memory == 0 || r.memoryRatio() <= r.must.memory) &&
		(r.must.within == 0 || r.ours.wall <= r.must.within) &&
		(r.must.cpu == 0 || r.ours.cpu <= r.must.cpu) &&
		(r.must.peak == 0 || r.ours.peak <= r.must.peak)
}

func (t target) String() string {
	var bounds []string
	if t.time != 0 {
		bounds = append(bounds, fmt.Sprintf("time ≤ %g×", t.time))
	}
	if t.within != 0 {
		bounds = append(bounds, fmt.Sprint("≤ ", t.within))
	}
	if t.cpu != 0 {
		bounds = append(bounds, fmt.Sprintf("CPU ≤ %.1f s", t.cpu.Seconds()))
	}
	if t.memory != 0 {
		bounds = append(bounds, fmt.Sprintf("memory ≤ %g×", t.memory))
	}
	if t.peak != 0 {
		bounds = append(bounds, fmt.Sprintf("≤ %d MiB", t.peak>>20))
	}
	return strings.Join(bounds, ", ")
}

func (s sample) String() string {
	text := fmt.Sprintf("%.3f s, %d MiB", s.wall.Seconds(), s.peak>>20)
	if s.cpu != 0 {
		text += fmt.Sprintf(" (CPU %.2f s)", s.cpu.Seconds())
	}
	return text
}

func TestMain(m *testing.M) {
	code := m.Run()
	if len(rows) > 0 {
		table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "\nWORK\tKUBEPIER-DOCS\tPEER\t\tTIME\tMEMORY\tTARGET\t")
		for _, r := range rows {
			outcome := "met"
			if !r.met() {
				outcome = "MISSED"
			}
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%.2f×\t%.2f×\t%s\t%s\n", r.work, r.ours, r.peer, r.theirs, r.timeRatio(), r.memoryRatio(), r.must, outcome)
		}
		table.Flush()
	}
	os.Exit(code)
}
