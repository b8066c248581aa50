// Package agent_test uses `kubepier-docs mcp` as a coding agent does, through the protocol's TypeScript SDK.
package agent_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"kubepier-docs/lab/labtest"
)

var shared labtest.Shared

func TestMain(m *testing.M) { os.Exit(shared.Run(m)) }

type args = labtest.Args

// alone prepares the server with no lab and no kubeconfig.
func alone(t *testing.T, flags ...string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), labtest.DocsBinary(t), append([]string{"mcp"}, flags...)...)
	command.Dir, command.Env = t.TempDir(), []string{"HOME=" + t.TempDir()}
	return command
}

// ask expects an answer that holds some parts.
func ask(t *testing.T, agent *labtest.Agent, tool string, arguments args, parts ...string) labtest.Answer {
	t.Helper()
	answer := agent.Call(t, tool, arguments)
	if answer.IsError {
		t.Errorf("%s %v is an error:\n%s", tool, arguments, answer.Text)
	}
	labtest.Holds(t, answer.Text, parts...)
	return answer
}

// refused expects a tool error that holds some parts.
func refused(t *testing.T, agent *labtest.Agent, tool string, arguments args, parts ...string) {
	t.Helper()
	answer := agent.Call(t, tool, arguments)
	if !answer.IsError {
		t.Errorf("%s %v is no error:\n%s", tool, arguments, answer.Text)
	}
	labtest.Holds(t, answer.Text, parts...)
}

// unmarked is an answer without the lines that are marked as data.
func unmarked(answer labtest.Answer) (text string) {
	for line := range strings.Lines(answer.Text) {
		if !strings.HasPrefix(line, "data| ") {
			text += line
		}
	}
	return text
}
