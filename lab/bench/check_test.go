package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"kubepier-docs/internal/testutil/sitetest"
	"kubepier-docs/lab/labtest"
	"kubepier-docs/lab/stage"
)

// buildKubectl returns a folder with kubectl 1.37 as its makers ship it. The lab's own is linked with the servers,
// and would start unfairly slowly.
func buildKubectl(b *testing.B) string {
	b.Helper()
	dir := b.TempDir()
	if output, err := exec.CommandContext(b.Context(), "go", "build", "-ldflags=-s -w", "-o", dir, "k8s.io/kubernetes/cmd/kubectl").CombinedOutput(); err != nil {
		b.Fatalf("building kubectl: %v\n%s", err, output)
	}
	return dir
}

// check times kubepier-docs check -o json, and decodes what it printed.
func check(b *testing.B, lab *labtest.Lab, exitCode int, result any, args ...string) sample {
	b.Helper()
	var stdout bytes.Buffer
	command := lab.Docs(b, lab.Reader, append([]string{"check", "-o", "json"}, args...)...)
	command.Stdout = &stdout
	cost := timed(b, command, exitCode)
	sitetest.Must(b, json.Unmarshal(stdout.Bytes(), result))
	return cost
}

func BenchmarkRunbook(b *testing.B) {
	repo := labtest.Repo(b)
	runbook := filepath.Join(repo, "lab", "e2e", "engine", "testdata", "runbook.txt")
	text, err := os.ReadFile(runbook)
	sitetest.Must(b, err)
	page, commands := "---\nvars: {NAMESPACE: {kind: namespace}, POD: {kind: pod}}\n---\n# Runbook\n", 0
	for line := range strings.Lines(string(text)) {
		if strings.HasPrefix(line, "kubectl") {
			page += fmt.Sprintf("\n```sh check id=c%d\n%s\n```\n", commands, strings.TrimSpace(line))
			commands++
		}
	}
	site := sitetest.Folder(b, "-- content/en/runbook.md --\n"+page)

	kubectl, lab := buildKubectl(b), labtest.Start(b)
	lab.AddNodes(b, stage.Node{Labels: map[string]string{"disktype": "ssd"}}, stage.Node{Name: "agent-1", Taints: []string{"gpu=true:NoSchedule"}})
	shop, err := os.ReadFile(filepath.Join(repo, "lab", "e2e", "engine", "testdata", "shop.yaml"))
	sitetest.Must(b, err)
	lab.Apply(b, "loja", string(shop))
	lab.Steps(b, "loja", `
- wait: {object: pod/scheduler -n kube-system, phase: Running}
- wait: {object: pod/relatorios, event: FailedScheduling}
- metrics: true`)

	ours, theirs := inTurn(11, func() sample {
		var result struct{ Checks []struct{ Status string } }
		cost := check(b, lab, 0, &result, "--source", site.Dir, "runbook", "--var", "NAMESPACE=loja", "--var", "POD=relatorios")
		if ran := strings.Count(fmt.Sprint(result.Checks), "{ran}"); ran != commands {
			b.Fatalf("%d of %d checks ran: %v", ran, commands, result.Checks)
		}
		return cost
	}, func() sample {
		// kubectl keeps its discovery cache from one run to the next, as it would for a person.
		shell := exec.CommandContext(b.Context(), "bash", "--norc", "-e", "-o", "pipefail", runbook)
		shell.Env = append(lab.Env(lab.Reader), "NAMESPACE=loja", "POD=relatorios", "PATH="+kubectl+":"+os.Getenv("PATH"))
		return timed(b, shell, 0)
	})
	report(b, row{work: fmt.Sprintf("check, %d commands", commands), peer: "bash and kubectl", ours: ours, theirs: theirs, must: target{time: 0.33}})
}

func BenchmarkLargeCluster(b *testing.B) {
	kubectl, lab := filepath.Join(buildKubectl(b), "kubectl"), labtest.Start(b)
	stageLarge(b, lab)
	breakOneOfEach(b, lab)
	pending := lab.Kubectl(b, "get", "pods", "-n", "team-0", "-l", "app=waiting-0", "-o", "jsonpath={.items[0].metadata.name}")
	sitetest.Must(b, lab.Quietly(func() {
		var onLab sample
		b.Run("scan", func(b *testing.B) { onLab = scanLarge(b, lab, kubectl) })
		b.Run("namespace", func(b *testing.B) { scanNamespace(b, lab, kubectl) })
		b.Run("largest", func(b *testing.B) { scanLargest(b, lab, onLab) })
		b.Run("snapshot", func(b *testing.B) { snapshotLarge(b, lab) })
		runGuide(b, lab, "pod-pending", "team-0", pending, "insufficient-resources")
		runGuide(b, lab, "pod-terminating", "team-0", "leaving", "finalizer")
		runGuide(b, lab, "pod-not-created", "full", "refused", "quota-exceeded")
		runGuide(b, lab, "node-lifecycle", "default", "general-a-0", "drain-blocked")
	}))
}

// maxRequests is far fewer than one for each node, with room for the pages of every Pod and node.
const maxRequests = 100

func runGuide(b *testing.B, lab *labtest.Lab, guide, namespace, target, cause string) {
	b.Run(guide, func(b *testing.B) {
		var result finding
		stir(b, lab)
		before := requests(b, lab)
		cost := check(b, lab, 1, &result, guide, target, "-n", namespace)
		made := requests(b, lab) - before
		if made > maxRequests || !result.Complete || result.Causes[0].ID != cause {
			b.Errorf("%d requests gave %+v; want %s from at most %d", made, result, cause, maxRequests)
		}
		b.ReportMetric(float64(cost.wall), "ns/op")
		b.ReportMetric(float64(cost.peak>>20), "MiB")
		b.ReportMetric(float64(made), "requests")
	})
}

type finding struct {
	Guide       string
	Complete    bool
	Unread      []struct{ Detail string }
	Causes      []struct{ ID string }
	ExplainedBy []struct{ Name string }
}

func requests(b *testing.B, lab *labtest.Lab) int {
	b.Helper()
	all, err := lab.ReaderRequests()
	sitetest.Must(b, err)
	return len(all)
}
