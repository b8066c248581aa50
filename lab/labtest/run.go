package labtest

import (
	"bufio"
	"encoding/json"
	"os/exec"
	"strings"
	"testing"
)

// Printed is how a program ended.
type Printed struct {
	Stdout, Stderr string
	ExitCode       int
}

// Run runs a command to its end, whatever its exit code. Any goroutine may call it.
func Run(t testing.TB, command *exec.Cmd) Printed {
	t.Helper()
	var stdout, stderr strings.Builder
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); command.ProcessState == nil {
		t.Error(err)
	}
	return Printed{stdout.String(), stderr.String(), command.ProcessState.ExitCode()}
}

// Decode reads a program's standard output as JSON.
func Decode[T any](t testing.TB, printed Printed) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(printed.Stdout), &value); err != nil {
		t.Fatalf("%v\n%s%s", err, printed.Stdout, printed.Stderr)
	}
	return value
}

// Serve starts a `kubepier-docs serve` that stops with the test at the latest, and returns the link that it prints.
func Serve(t testing.TB, command *exec.Cmd) (link string, stop func()) {
	t.Helper()
	stdout, err := command.StdoutPipe()
	must(t, err)
	must(t, command.Start())
	stop = func() {
		_ = command.Process.Kill()
		_ = command.Wait()
	}
	t.Cleanup(stop)
	line, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		t.Fatalf("serve printed no link: %v", err)
	}
	return strings.TrimSpace(strings.TrimPrefix(line, "Open ")), stop
}

// Holds fails the test for each part that is not in text.
func Holds(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in\n%s", part, text)
		}
	}
}

// Lacks fails the test for each part that is in text.
func Lacks(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q is in\n%s", part, text)
		}
	}
}
