package labtest

import (
	_ "embed"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

//go:embed agent.mjs
var agentScript string

// Agent is a client of `kubepier-docs mcp` that shares no code with it: the protocol's TypeScript SDK.
type Agent struct {
	requests *json.Encoder
	replies  *json.Decoder
}

// Args are a tool's arguments.
type Args = map[string]any

// Answer is a tool's result.
type Answer struct {
	Text    string
	IsError bool
	Bytes   int // of the whole result, as JSON
}

// Connect has the SDK start a command, with its folder and its environment, until the test ends:
//
//	agent := labtest.Connect(t, lab.Docs(t, lab.Reader, "mcp"))
//	answer := agent.Call(t, "diagnose", labtest.Args{"object": "pod/relatorios", "namespace": "loja"})
//
// Without Node.js or the SDK the test is skipped; under CI=true it fails.
func Connect(t testing.TB, server *exec.Cmd) *Agent {
	t.Helper()
	_, noNode := exec.LookPath("node")
	if _, err := os.Stat(filepath.Join(Repo(t), "node_modules", "@modelcontextprotocol", "sdk")); err != nil || noNode != nil {
		const need = "this test needs Node.js and @modelcontextprotocol/sdk: run `npm ci`"
		if os.Getenv("CI") == "true" {
			t.Fatal(need)
		}
		t.Skip("skipped: " + need)
	}
	start, err := json.Marshal(Args{"command": server.Path, "args": server.Args[1:], "cwd": server.Dir})
	must(t, err)
	var stderr strings.Builder
	node := exec.Command("node", "--input-type=module", "--eval", agentScript, string(start))
	node.Dir, node.Env, node.Stderr = Repo(t), append([]string{}, server.Env...), &stderr
	in, err := node.StdinPipe()
	must(t, err)
	out, err := node.StdoutPipe()
	must(t, err)
	must(t, node.Start())
	t.Cleanup(func() {
		if err := errors.Join(in.Close(), node.Wait()); err != nil {
			t.Errorf("the client ended with %v:\n%s", err, &stderr)
		}
	})
	return &Agent{json.NewEncoder(in), json.NewDecoder(out)}
}

func (a *Agent) reply() (json.RawMessage, error) {
	var reply struct {
		Result json.RawMessage
		Error  string
	}
	if err := a.replies.Decode(&reply); err != nil || reply.Error == "" {
		return reply.Result, err
	}
	return nil, errors.New(reply.Error)
}

// Tools returns the server's list of tools, as JSON.
func (a *Agent) Tools(t testing.TB) []byte {
	t.Helper()
	must(t, a.requests.Encode(Args{"method": "list"}))
	list, err := a.reply()
	must(t, err)
	return list
}

// Call calls a tool. An error of the protocol fails the test; one of the tool is an Answer.
func (a *Agent) Call(t testing.TB, tool string, args Args) Answer {
	t.Helper()
	a.Start(t, tool, args)
	raw, err := a.reply()
	must(t, err)
	var result struct {
		Content []struct{ Text string }
		IsError bool
	}
	must(t, json.Unmarshal(raw, &result))
	answer := Answer{IsError: result.IsError, Bytes: len(raw)}
	for _, content := range result.Content {
		answer.Text += content.Text
	}
	return answer
}

// Start begins a call, for Cancel to end.
func (a *Agent) Start(t testing.TB, tool string, args Args) {
	t.Helper()
	must(t, a.requests.Encode(Args{"method": "call", "params": Args{"name": tool, "arguments": args}}))
}

// Cancel gives up the call that Start began, which must still be under way.
func (a *Agent) Cancel(t testing.TB) {
	t.Helper()
	must(t, a.requests.Encode(Args{"method": "cancel"}))
	if result, err := a.reply(); err == nil {
		t.Fatalf("the call had ended: %s", result)
	}
}
