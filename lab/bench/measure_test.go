// Package bench measures kubepier-docs beside its peers, as whole processes and in turn. `make bench` runs it.
// It needs Linux, whose /proc tells the memory of a process and its children.
package bench

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// sample is the cost of doing a piece of work once.
type sample struct {
	wall time.Duration
	cpu  time.Duration // 0 when it is not known
	peak int64         // bytes resident, in the process and its children together
}

// program finds a peer: the path in the variable, else on the PATH.
func program(b *testing.B, variable, name string) string {
	b.Helper()
	path, err := exec.LookPath(cmp.Or(os.Getenv(variable), name))
	if err != nil {
		b.Fatalf("this benchmark needs %s on the PATH or in $%s (see docs/develop/performance.md): %v", name, variable, err)
	}
	return path
}

// timed runs a command to its end, which must come with the given exit code.
func timed(b *testing.B, command *exec.Cmd, exitCode int) sample {
	b.Helper()
	var stderr bytes.Buffer
	command.Stderr = &stderr
	start := time.Now()
	if err := command.Start(); err != nil {
		b.Fatal(err)
	}
	ended, peak := make(chan struct{}), make(chan int64)
	go func() { peak <- watchMemory(command.Process.Pid, ended) }()
	err := command.Wait()
	wall := time.Since(start)
	close(ended)
	state := command.ProcessState
	cost := sample{wall: wall, cpu: state.UserTime() + state.SystemTime(), peak: <-peak}
	if _, exited := errors.AsType[*exec.ExitError](err); (err != nil && !exited) || state.ExitCode() != exitCode {
		b.Fatalf("%s: exit code %d, want %d (%v)\n%s", command, state.ExitCode(), exitCode, err, &stderr)
	}
	return cost
}

// watchMemory looks rather than asks wait4, which would give only the largest process, and never less than
// what this one held when it started the child.
func watchMemory(pid int, ended <-chan struct{}) (peak int64) {
	tick := time.NewTicker(10 * time.Millisecond)
	defer tick.Stop()
	for {
		select {
		case <-tick.C:
			peak = max(peak, peakMemory(pid))
		case <-ended:
			return peak
		}
	}
}

// peakMemory adds up the most that a running process, and each of its living descendants, has held.
func peakMemory(pid int) (total int64) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid)) // one that has just ended holds nothing
	if _, rest, found := strings.Cut(string(status), "VmHWM:"); found {
		kibibytes, _ := strconv.ParseInt(strings.Fields(rest)[0], 10, 64)
		total = kibibytes << 10
	}
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, thread := range threads {
		children, _ := os.ReadFile(thread)
		for child := range strings.FieldsSeq(string(children)) {
			id, _ := strconv.Atoi(child)
			total += peakMemory(id)
		}
	}
	return total
}

// inTurn does each side's work once uncounted, so that both find the files in the system's cache, and then
// alternates them, so that a change in the machine's speed falls on both. It returns the medians.
func inTurn(runs int, ours, theirs func() sample) (ourMedian, theirMedian sample) {
	ours()
	theirs()
	var mine, others []sample
	for range runs {
		mine, others = append(mine, ours()), append(others, theirs())
	}
	return medians(mine), medians(others)
}

func medians(samples []sample) sample {
	return sample{
		wall: median(samples, func(s sample) time.Duration { return s.wall }),
		cpu:  median(samples, func(s sample) time.Duration { return s.cpu }),
		peak: median(samples, func(s sample) int64 { return s.peak }),
	}
}

func median[T cmp.Ordered](samples []sample, figure func(sample) T) T {
	var figures []T
	for _, s := range samples {
		figures = append(figures, figure(s))
	}
	slices.Sort(figures)
	return figures[len(figures)/2]
}
