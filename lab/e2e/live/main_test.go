// Package live_test opens the pages of `serve --cluster` in Chromium, against the lab.
package live_test

import (
	"bufio"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"kubepier-docs/internal/browsertest"
	"kubepier-docs/internal/worker"
	"kubepier-docs/lab/controlplane"
	"kubepier-docs/lab/labtest"
)

var shared labtest.Shared

func TestMain(m *testing.M) {
	if slices.Equal(os.Args[1:], []string{worker.Arg}) {
		worker.Main() // for the server that the endurance test runs in this process
	}
	os.Exit(shared.Run(m))
}

// served is a running `serve --cluster`.
type served struct {
	link   string // as it was printed
	origin string
	token  string
	stop   func()
}

func serve(t *testing.T, lab *labtest.Lab, user controlplane.User, args ...string) served {
	t.Helper()
	command := lab.Docs(t, user, append([]string{"serve", "--cluster", "--addr", "127.0.0.1:0"}, args...)...)
	stdout, err := command.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	stop := func() {
		_ = command.Process.Kill()
		_ = command.Wait()
	}
	t.Cleanup(stop)
	line, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		t.Fatalf("serve printed no link: %v", err)
	}
	link, err := url.Parse(strings.TrimSpace(strings.TrimPrefix(line, "Open ")))
	if err != nil {
		t.Fatal(err)
	}
	return served{link: link.String(), origin: "http://" + link.Host, token: link.Query().Get("token"), stop: stop}
}

func (s served) page(path string) string {
	if strings.Contains(path, "?") {
		return s.origin + path + "&token=" + s.token
	}
	return s.origin + path + "?token=" + s.token
}

// settle waits for the page's run to end with a verdict.
func settle(tab *browsertest.Tab, verdict string) {
	tab.Wait(`document.querySelector('.live:not([aria-busy]) [data-verdict="` + verdict + `"]:not([data-stale])')`)
}

func writeSite(t testing.TB, archive string) string {
	t.Helper()
	files, err := txtar.FS(txtar.Parse([]byte(strings.ReplaceAll(archive, "'''", "```"))))
	if err != nil {
		t.Fatal(err)
	}
	dir := filepath.Join(t.TempDir(), "site")
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	return dir
}

func contains(t *testing.T, what, got string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(got, want) {
			t.Errorf("%s lacks %q:\n%s", what, want, got)
		}
	}
}

func pod(name, cpu string) string {
	return `---
apiVersion: v1
kind: Pod
metadata: {name: ` + name + `}
spec: {containers: [{name: app, image: registry.example/app:1, resources: {requests: {cpu: "` + cpu + `"}}}]}
`
}
