package agent_test

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"kubepier-docs/internal/testutil/sitetest"
	"kubepier-docs/lab/labtest"
	"kubepier-docs/lab/stage"
)

func TestTheToolsAreReadOnlyAndTakeNoCommand(t *testing.T) {
	var list struct {
		Tools []struct {
			Name        string
			Annotations struct{ ReadOnlyHint bool }
			InputSchema struct {
				Properties           map[string]any
				AdditionalProperties any
			}
		}
	}
	sitetest.Must(t, json.Unmarshal(labtest.Connect(t, alone(t)).Tools(t), &list))
	got := ""
	for _, tool := range list.Tools {
		got += fmt.Sprintln(tool.Name, slices.Sorted(maps.Keys(tool.InputSchema.Properties)))
		if !tool.Annotations.ReadOnlyHint || tool.InputSchema.AdditionalProperties != false {
			t.Errorf("%s is not marked read-only, or takes any argument", tool.Name)
		}
	}
	if want := `diagnose [cursor namespace object]
read_section [cursor guide namespace section values]
run_guide [checks cursor guide namespace target values]
scan [all_namespaces cursor namespace selector]
search_guides [query]
`; got != want {
		t.Errorf("the tools are\n%s", got)
	}
	if printed := labtest.Run(t, alone(t, "--show-credentials")); printed.ExitCode != 2 || printed.Stdout != "" {
		t.Errorf("--show-credentials gives %+v", printed)
	}
}

func kubeconfig(server string) string {
	return fmt.Sprintf(`{current-context: mock, contexts: [{name: mock, context: {cluster: mock}}], clusters: [{name: mock, cluster: {server: %q}}]}`, server)
}

func TestAnErrorLeavesTheServerRunning(t *testing.T) {
	dir := sitetest.Folder(t, "")
	agent := labtest.Connect(t, alone(t, "--kubeconfig", filepath.Join(dir.Dir, "config")))
	for _, c := range []struct {
		tool      string
		arguments args
		want      string
	}{
		{"scan", nil, "cannot read the kubeconfig"},
		{"scan", args{"command": "kubectl get pods"}, "command"},
		{"scan", args{"namespace": "Not One"}, "not a valid value"},
		{"scan", args{"namespace": "a", "all_namespaces": true}, "not both"},
		{"scan", args{"selector": "a==("}, "unable to parse"},
		{"scan", args{"cursor": "old-2"}, "start over"},
		{"diagnose", nil, "object"},
		{"diagnose", args{"object": ""}, "KIND/NAME"},
		{"diagnose", args{"object": 3}, "string"},
		{"diagnose", args{"object": "secret/tls"}, "never reads Secrets"},
		{"run_guide", args{"guide": ""}, "guide is empty"},
		{"run_guide", args{"guide": "pod-pendin"}, `did you mean "pod-pending"`},
		{"run_guide", args{"guide": "pod-pending", "target": "--all"}, "cannot start with"},
		{"run_guide", args{"guide": "pod-pending", "values": args{"PDO": "a"}}, "no variable PDO"},
		{"run_guide", args{"guide": "pod-pending", "checks": []string{"taints"}}, "give a target"},
		{"search_guides", args{"query": " "}, "query is empty"},
		{"search_guides", args{"query": strings.Repeat("word ", 100_000)}, "longer than"},
		{"read_section", args{"guide": "pod-crashing", "section": "app-eror"}, `did you mean "app-error"`},
	} {
		refused(t, agent, c.tool, c.arguments, c.want)
	}

	found := ask(t, agent, "search_guides", args{"query": "0/3 nodes are available: 3 Insufficient cpu. preemption: 0/3 nodes are available: 3 Preemption is not helpful for scheduling."})
	labtest.Holds(t, strings.Split(found.Text, "\n")[2], "(guide pod-pending, section insufficient-resources)")
	ask(t, agent, "read_section", args{"guide": "KubePodCrashLooping"}, "- POD (pod): the target", "- app-error: ")

	// The kubeconfig appears, for a server that has stopped.
	stopped := httptest.NewServer(nil)
	stopped.Close()
	sitetest.Write(t, dir, "config", kubeconfig(stopped.URL))
	refused(t, agent, "scan", nil, "# Could not check", "unreachable")
	refused(t, agent, "diagnose", pendingPod, "unreachable")
	refused(t, agent, "run_guide", args{"guide": "KubePodCrashLooping", "target": "web"}, "unreachable")
	ask(t, agent, "read_section", args{"guide": "pod-pending", "section": "has-node", "namespace": "loja", "values": args{"POD": "web-1"}}, "--context mock -n loja get pod web-1")
}

// stalling is an API server that tells its version, and then leaves a guide's only check waiting.
func stalling(t *testing.T) (flags []string, asked, dropped chan struct{}) {
	asked, dropped = make(chan struct{}, 100), make(chan struct{}, 100)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/version" {
			fmt.Fprint(w, `{"gitVersion": "v1.37.0"}`)
			return
		}
		asked <- struct{}{}
		<-r.Context().Done()
		dropped <- struct{}{}
	}))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	site := sitetest.Folder(t, "-- content/en/g.md --\n# Slow\n\n'''sh check id=pods\nkubectl get pods\n'''\n-- config --\n"+kubeconfig(server.URL))
	return []string{"--source", site.Dir, "--kubeconfig", filepath.Join(site.Dir, "config"), "--request-timeout", "1h"}, asked, dropped
}

func await(t *testing.T, what string, signal chan struct{}) {
	t.Helper()
	select {
	case <-signal:
	case <-time.After(stage.Patience):
		t.Fatalf("no sign of %s", what)
	}
}

func TestCancellingACallEndsItsRequests(t *testing.T) {
	flags, asked, dropped := stalling(t)
	agent := labtest.Connect(t, alone(t, flags...))
	for range 6 { // more than are worked on at once
		agent.Start(t, "run_guide", args{"guide": "g"})
		await(t, "a request", asked)
		agent.Cancel(t)
		await(t, "its end", dropped)
	}
	ask(t, agent, "search_guides", args{"query": "slow"}, "(guide g)")
}

// The SDK would follow the end of input with a signal, so this test speaks for itself.
func TestTheEndOfInputEndsTheWorkers(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("skipped: this test finds the workers in /proc")
	}
	for _, ending := range []string{"EOF", "SIGTERM"} {
		flags, asked, dropped := stalling(t)
		var stdout strings.Builder
		server := alone(t, flags...)
		server.Stdout = &stdout
		in, err := server.StdinPipe()
		sitetest.Must(t, err)
		sitetest.Must(t, server.Start())
		_, err = io.WriteString(in, `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"run_guide","arguments":{"guide":"g"}}}
`)
		sitetest.Must(t, err)
		await(t, "a request", asked)
		workers := childrenOf(server.Process.Pid)
		if len(workers) == 0 {
			t.Fatal("no worker runs the check")
		}
		if ending == "EOF" {
			sitetest.Must(t, in.Close())
		} else {
			sitetest.Must(t, server.Process.Signal(syscall.SIGTERM))
		}
		await(t, "the request's end", dropped)
		if err := server.Wait(); err != nil {
			t.Errorf("%s: %v", ending, err)
		}
		for _, worker := range workers {
			if status, err := os.ReadFile(worker); err == nil && !strings.Contains(string(status), "State:\tZ") {
				t.Errorf("%s left a worker:\n%.100s", ending, status)
			}
		}
		labtest.Holds(t, stdout.String(), `"id":1`)
		for line := range strings.Lines(stdout.String()) {
			if !json.Valid([]byte(line)) {
				t.Errorf("%s: %q is no message", ending, line)
			}
		}
	}
}

// childrenOf returns the status file of each.
func childrenOf(parent int) []string {
	files, _ := filepath.Glob("/proc/[0-9]*/status")
	return slices.DeleteFunc(files, func(file string) bool {
		status, _ := os.ReadFile(file)
		return !strings.Contains(string(status), fmt.Sprintf("\nPPid:\t%d\n", parent))
	})
}
