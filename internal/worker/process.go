package worker

import (
	"context"
	"encoding/gob"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"

	"kubepier-docs/internal/cluster"
)

// process is the parent's end of one worker.
type process struct {
	command   *exec.Cmd
	in        *gob.Encoder
	out       *gob.Decoder
	lastWords *boundedBuffer // stderr, which only matters if the worker dies
	exited    chan struct{}
}

func startProcess() (*process, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	p := &process{command: exec.Command(self, Arg), lastWords: &boundedBuffer{limit: 64 << 10}, exited: make(chan struct{})}
	// Nothing of the environment, where tokens and keys live, but the zone that describe prints times in.
	p.command.Env = []string{}
	if zone, ok := os.LookupEnv("TZ"); ok {
		p.command.Env = append(p.command.Env, "TZ="+zone)
	}
	p.command.Stderr = lenientWriter{p.lastWords}
	stdin, err := p.command.StdinPipe()
	if err != nil {
		return nil, err
	}
	stdout, err := p.command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := p.command.Start(); err != nil {
		return nil, err
	}
	p.in, p.out = gob.NewEncoder(stdin), gob.NewDecoder(stdout)
	go func() {
		_ = p.command.Wait() // the exit code is read from ProcessState
		close(p.exited)
	}()
	return p, nil
}

// lenientWriter drops what does not fit, so that a talkative worker is not stopped by a closed pipe.
type lenientWriter struct{ io.Writer }

func (w lenientWriter) Write(p []byte) (int, error) {
	_, _ = w.Writer.Write(p)
	return len(p), nil
}

func (p *process) alive() bool {
	select {
	case <-p.exited:
		return false
	default:
		return true
	}
}

func (p *process) kill() {
	_ = p.command.Process.Kill() // it may have ended already
	<-p.exited
}

// run serves the worker's requests until it has an outcome. After a failure the worker is dead.
func (p *process) run(ctx context.Context, job Job, transport http.RoundTripper) (Outcome, *cluster.Failure) {
	spare := context.AfterFunc(ctx, p.kill)
	outcome, err := p.converse(ctx, job, transport)
	if spare() && err == nil {
		return outcome, nil
	}
	p.kill()
	switch {
	case ctx.Err() != nil:
		return Outcome{}, cluster.AsFailure(context.Cause(ctx))
	case p.command.ProcessState.ExitCode() == exitOutOfMemory || outOfMemory.Match(p.lastWords.Bytes()):
		return Outcome{}, &cluster.Failure{Reason: cluster.TooLarge, Detail: "the check needs more than " + size(job.Limits.Memory) + " of memory"}
	default:
		return Outcome{}, &cluster.Failure{Reason: cluster.Failed, Detail: "kubectl crashed: " + p.causeOfDeath()}
	}
}

func (p *process) converse(ctx context.Context, job Job, transport http.RoundTripper) (Outcome, error) {
	next := toWorker{Job: &job}
	for {
		var message toParent
		if err := p.in.Encode(next); err != nil {
			return Outcome{}, err
		}
		if err := p.out.Decode(&message); err != nil {
			return Outcome{}, err
		}
		if message.Request == nil {
			return *message.Outcome, nil
		}
		answer, err := forward(ctx, message.Request, transport)
		if err != nil {
			answer = &response{Error: err.Error()}
		}
		next = toWorker{Response: answer}
	}
}

func forward(ctx context.Context, r *request, transport http.RoundTripper) (*response, error) {
	outgoing, err := http.NewRequestWithContext(ctx, r.Method, r.URL, nil)
	if err != nil {
		return nil, err
	}
	outgoing.Header = r.Header
	incoming, err := transport.RoundTrip(outgoing)
	if err != nil {
		return nil, err
	}
	defer incoming.Body.Close()
	body, err := io.ReadAll(incoming.Body)
	return &response{StatusCode: incoming.StatusCode, Header: incoming.Header, Body: body}, err
}

var (
	outOfMemory = regexp.MustCompile(`(?m)^(fatal error|runtime): .*(out of memory|cannot allocate memory|stack overflow|stack exceeds)`)
	fatalLine   = regexp.MustCompile(`(?m)^(?:F\d{4} [^\]]*\] |panic: |fatal error: )(.*)$`)
)

// causeOfDeath is the one line of a crash that means something to a reader.
func (p *process) causeOfDeath() string {
	if match := fatalLine.FindSubmatch(p.lastWords.Bytes()); match != nil {
		return strings.TrimSpace(string(match[1]))
	}
	return fmt.Sprint(p.command.ProcessState)
}
