//go:build install

// Package install_test installs the product as users do, and runs it in empty folders with a clean environment.
// `make test-install` runs it.
package install_test

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"kubepier-docs/internal/testutil/sitetest"
	"kubepier-docs/lab/labtest"
)

var shared labtest.Shared

func TestMain(m *testing.M) { os.Exit(shared.Run(m)) }

// tool runs a developer's program, which keeps the test's environment and so Go's caches.
func tool(t *testing.T, dir string, env []string, name string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), name, args...)
	command.Dir, command.Env = dir, append(os.Environ(), env...)
	printed := labtest.Run(t, command)
	if printed.ExitCode != 0 {
		t.Fatalf("%s: exit code %d\n%s%s", command, printed.ExitCode, printed.Stdout, printed.Stderr)
	}
	return printed.Stdout
}

// installed is the product on a user's machine: the words that start it, and the user's whole environment.
type installed struct {
	words []string
	env   []string
}

// besideALab gives a program a reader's kubeconfig, for a cluster with a Pod that fits no node.
func besideALab(t *testing.T, lab *labtest.Lab, words ...string) installed {
	t.Helper()
	lab.Stage(t, labtest.Repo(t), "pod-pending/story")
	return installed{words: words, env: lab.Env(lab.Reader)}
}

func (i installed) command(t *testing.T, args ...string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), i.words[0], i.words[1:]...)
	command.Args = append(command.Args, args...)
	command.Dir, command.Env = t.TempDir(), i.env
	return command
}

// run returns both of a command's streams.
func (i installed) run(t *testing.T, exitCode int, args ...string) string {
	t.Helper()
	printed := labtest.Run(t, i.command(t, args...))
	if printed.ExitCode != exitCode {
		t.Fatalf("%q: exit code %d, want %d\n%s%s", args, printed.ExitCode, exitCode, printed.Stdout, printed.Stderr)
	}
	return printed.Stdout + printed.Stderr
}

// works builds, serves, checks and answers an agent, with nothing but what is inside the program.
func (i installed) works(t *testing.T) {
	t.Helper()
	out := t.TempDir()
	labtest.Holds(t, i.run(t, 0, "build", "--strict", "--out", out), "the built-in guides")
	link, _ := labtest.Serve(t, i.command(t, "serve", "--addr", "127.0.0.1:0"))
	preview := visit(t, link)
	for _, lang := range []string{"pt", "es", "ru", "en"} {
		built, err := os.ReadFile(filepath.Join(out, lang, "pod-pending", "index.html"))
		sitetest.Must(t, err)
		labtest.Holds(t, string(built), "data-check", "FailedScheduling")
		labtest.Holds(t, preview.ask(t, "/"+lang+"/pod-pending/", ""), "data-check", "FailedScheduling")
	}
	styles, err := filepath.Glob(filepath.Join(out, "*", "*.css"))
	if len(styles) == 0 {
		t.Fatalf("the site has no style sheet: %v", err)
	}
	labtest.Holds(t, preview.ask(t, strings.TrimPrefix(styles[0], out), ""), "color:")

	labtest.Holds(t, i.run(t, 0, "list"), "pod-pending", "node-lifecycle")
	labtest.Holds(t, i.run(t, 0, "show", "pod-pending#has-node", "relatorios", "-n", "loja"), "kubectl -n loja get pod relatorios -o wide")

	// The status of a check comes from a worker, which is the program started again.
	result := i.run(t, 1, "check", "pod-pending", "relatorios", "-n", "loja", "-o", "json")
	labtest.Holds(t, result, `"complete": true`, `"status": "found"`, `"status": "problem"`, "Insufficient cpu")
	labtest.Holds(t, i.live(t).ask(t, "/_kubepier/run", story), `"found":{"insufficient-resources":"problem"}`)
	file := filepath.Join(t.TempDir(), "loja.zip")
	labtest.Holds(t, i.run(t, 0, "snapshot", "-n", "loja", "--out", file), "What it holds")
	labtest.Holds(t, i.run(t, 1, "check", "--snapshot", file, "pod/relatorios"), "Snapshot from ", "(insufficient-resources)")
	demo, _ := labtest.Serve(t, i.command(t, "serve", "--demo", "--addr", "127.0.0.1:0"))
	labtest.Holds(t, visit(t, demo).ask(t, "/_kubepier/run", story), `"found":{"insufficient-resources":"problem"}`, "Snapshot from ")
	t.Run("for an agent", func(t *testing.T) {
		agent := labtest.Connect(t, i.command(t, "mcp"))
		answer := agent.Call(t, "run_guide", labtest.Args{"guide": "pod-pending", "target": "relatorios", "namespace": "loja"})
		labtest.Holds(t, answer.Text, "(insufficient-resources)", "shows the problem: ")
		labtest.Holds(t, agent.Call(t, "search_guides", labtest.Args{"query": "Insufficient cpu"}).Text, "section insufficient-resources")
	})
}

const story = `{"lang": "en", "guide": "pod-pending", "values": {"NAMESPACE": "loja", "POD": "relatorios"}}`

func (i installed) live(t *testing.T) visitor {
	t.Helper()
	link, _ := labtest.Serve(t, i.command(t, "serve", "--cluster", "--addr", "127.0.0.1:0"))
	return visit(t, link)
}

// visitor has opened the link that a server printed.
type visitor struct {
	client        *http.Client
	origin, token string
}

func visit(t *testing.T, link string) visitor {
	t.Helper()
	address, err := url.Parse(link)
	sitetest.Must(t, err)
	cookies, err := cookiejar.New(nil)
	sitetest.Must(t, err)
	v := visitor{&http.Client{Jar: cookies}, "http://" + address.Host, address.Query().Get("token")}
	v.ask(t, address.RequestURI(), "")
	return v
}

// ask gets a page, or posts JSON to it.
func (v visitor) ask(t *testing.T, path, post string) string {
	t.Helper()
	method := http.MethodGet
	if post != "" {
		method = http.MethodPost
	}
	request, err := http.NewRequestWithContext(t.Context(), method, v.origin+path, strings.NewReader(post))
	sitetest.Must(t, err)
	request.Header.Set("Kubepier-Token", v.token)
	request.Header.Set("Origin", v.origin)
	request.Header.Set("Content-Type", "application/json")
	response, err := v.client.Do(request)
	sitetest.Must(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		t.Fatalf("%s: %s, %v\n%s", path, response.Status, err, body)
	}
	return string(body)
}
