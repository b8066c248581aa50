// Package oncall_test uses the terminal side of kubepier-docs on the lab, as the person on call does.
package oncall_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"kubepier-docs/lab/controlplane"
	"kubepier-docs/lab/labtest"
)

var shared labtest.Shared

func TestMain(m *testing.M) { os.Exit(shared.Run(m)) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// smallSite has one guide with no checks, which makes it cheap to run again and again.
func smallSite() string { return must(filepath.Abs("testdata/site")) }

// result and scan are the public JSON, declared apart from the program's own types.
type result struct {
	SchemaVersion                             int
	Guide, Lang, Context, ServerVersion, Time string
	Verdict, Reason, Detail                   string
	Complete                                  bool
	Vars                                      map[string]string
	Target                                    struct {
		Kind, Namespace, Name, Replaces string
		Found                           bool
		Similar                         []string
	}
	Checks []struct{ ID, Command, Status, Reason, Stdout string }
	Causes []struct {
		ID, Title, Severity, Status string
		Evidence                    []any
		Fixes                       []struct{ ID, Text string }
	}
	Events struct {
		Status, Reason string
		Items          []struct{ Reason, LastSeen string }
	}
}

type scan struct {
	Results   []result
	Unchecked []struct{ Guide, Reason, Detail string }
	Looked    []struct {
		Guide string
		Count int
	}
}

// summary is the verdict, its reason, and the causes found.
func (r result) summary() string {
	words := []string{r.Verdict, r.Reason}
	for _, c := range r.Causes {
		if c.Status == "found" {
			words = append(words, c.ID)
		}
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

// summary has a line for each result, with the name up to its first dash, and for each thing unchecked.
func (s scan) summary() string {
	var lines []string
	for _, r := range s.Results {
		stem, _, _ := strings.Cut(r.Target.Name, "-")
		lines = append(lines, stem+": "+r.summary())
	}
	for _, u := range s.Unchecked {
		lines = append(lines, strings.TrimSpace("unchecked "+u.Reason+" "+u.Guide))
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

type outcome struct {
	stdout, stderr string
	code           int
}

func finish(t *testing.T, cmd *exec.Cmd) outcome {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return outcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// person runs kubepier-docs as one user.
type person struct {
	lab  *labtest.Lab
	user controlplane.User
}

func reader(lab *labtest.Lab) person { return person{lab, lab.Reader} }

// run takes the arguments in line, which hold no spaces, and then more.
func (p person) run(t *testing.T, code int, line string, more ...string) outcome {
	t.Helper()
	got := finish(t, p.lab.Docs(t, p.user, append(strings.Fields(line), more...)...))
	if got.code != code {
		t.Errorf("%s: exit code %d, want %d\n%.3000s%s", line, got.code, code, got.stdout, got.stderr)
	}
	return got
}

func decode[T any](t *testing.T, got outcome) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(got.stdout), &value); err != nil {
		t.Fatalf("%v\n%s%s", err, got.stdout, got.stderr)
	}
	return value
}

func (p person) check(t *testing.T, code int, want, line string, more ...string) result {
	t.Helper()
	got := decode[result](t, p.run(t, code, "check -o json "+line, more...))
	equal(t, line, got.summary(), want)
	return got
}

func (p person) scan(t *testing.T, code int, want, line string, more ...string) scan {
	t.Helper()
	got := decode[scan](t, p.run(t, code, "check -o json "+line, more...))
	equal(t, line, got.summary(), want)
	return got
}

// settle waits until a scan finds what controllers are still bringing about.
func (p person) settle(t *testing.T, want, line string) {
	t.Helper()
	labtest.Eventually(t, func(context.Context) error {
		if got := decode[scan](t, finish(t, p.lab.Docs(t, p.user, strings.Fields("check -o json "+line)...))).summary(); got != want {
			return fmt.Errorf("%s found\n%s\nwant\n%s", line, got, want)
		}
		return nil
	})
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

func holds(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in\n%s", part, text)
		}
	}
}

func writeFiles(t *testing.T, files map[string]string) (dir string) {
	t.Helper()
	dir = t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// Fields of a Pod's spec.
const (
	fits    = "containers: [{name: app, image: registry.example/app:1}]"
	tooBig  = "containers: [{name: app, image: registry.example/app:1, resources: {requests: {cpu: 64}}}]"
	nowhere = "nodeSelector: {disk: ssd}, " + fits
)

func pod(name, spec string) string {
	return fmt.Sprintf("---\n{apiVersion: v1, kind: Pod, metadata: {name: %s}, spec: {%s}}\n", name, spec)
}

func workload(kind, name, fields, spec string) string {
	return fmt.Sprintf("---\n{apiVersion: apps/v1, kind: %s, metadata: {name: %s}, spec: {selector: {matchLabels: {app: %[2]s}}, "+
		"template: {metadata: {labels: {app: %[2]s}}, spec: {%[4]s}}, %[3]s}}\n", kind, name, fields, spec)
}

func job(name, spec string) string {
	return fmt.Sprintf("---\n{apiVersion: batch/v1, kind: Job, metadata: {name: %s}, spec: {template: {spec: {restartPolicy: Never, %s}}}}\n", name, spec)
}

const widgets = `---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets, shortNames: [wg]}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
---
{apiVersion: example.com/v1, kind: Widget, metadata: {name: blue}}
---
{apiVersion: example.com/v1, kind: Widget, metadata: {name: empty}}
`
