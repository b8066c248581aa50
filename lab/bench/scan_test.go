package bench

import (
	"fmt"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"kubepier-docs/lab/labtest"
)

type scanned struct {
	Results   []finding
	Unchecked []any
	Health    []struct {
		Kind  string
		Count int
	}
}

// troubles counts what a scan must find: each root by its leading cause, and by its guide what a root explains.
type troubles map[string]int

// addWorkloads adds Deployments none of whose Pods is ready. Each has a Service.
func (t troubles) addWorkloads(cause string, count, replicas int) {
	t[cause] += count * replicas
	t["explained rollout-stalled"] += count
	t["explained service-no-endpoints"] += count
}

// addNamespace adds the Pending and the crashing Deployments of one of the large cluster's namespaces.
func (t troubles) addNamespace(n int) {
	for i := n; i < pendingPods/brokenReplicas; i += namespaces {
		t.addWorkloads(obstacles[i%len(obstacles)].cause, 1, brokenReplicas)
	}
	for i := n; i < crashing/brokenReplicas; i += namespaces {
		t.addWorkloads(crashes[i%len(crashes)].cause, 1, brokenReplicas)
	}
}

// troublesOf is for the large cluster, with as many namespaces as the stand-in makes of it.
func troublesOf(teams int) troubles {
	want := troubles{"quota-exceeded": 1}
	want.addWorkloads(obstacles[0].cause, 1, 1) // of shop
	for n := range teams {
		want.addNamespace(n % namespaces)
		if n%namespaces == 0 {
			want["finalizer"]++
		}
	}
	return want
}

// verify allows a result to lack only its log, of which a scan reads a limited number.
func (s scanned) verify(b *testing.B, want troubles, leastPods int) {
	b.Helper()
	got := troubles{}
	for _, result := range s.Results {
		switch {
		case slices.ContainsFunc(result.Unread, func(u struct{ Detail string }) bool { return !strings.Contains(u.Detail, "at most 20 logs") }):
			got[fmt.Sprint(result.Unread)]++
		case result.ExplainedBy != nil:
			got["explained "+result.Guide]++
		default:
			got[result.Causes[0].ID]++
		}
	}
	pods := 0
	for _, counted := range s.Health {
		if counted.Kind == "Pod" {
			pods = counted.Count
		}
	}
	if !maps.Equal(got, want) || len(s.Unchecked) > 0 || pods < leastPods {
		b.Fatalf("among %d Pods the scan found\n%v, want\n%v\nunchecked: %v", pods, got, want, s.Unchecked)
	}
}

// stir changes a Pod, as something always does in a cluster that is not frozen. Otherwise the API server has no snapshot
// to serve a list's later pages from once etcd has been compacted, and reads them from etcd, for whoever runs after that.
func stir(b *testing.B, lab *labtest.Lab) {
	b.Helper()
	lab.Kubectl(b, "annotate", "--overwrite", "pod/leaving", "-n", namespace(0), fmt.Sprint("stirred=", time.Now().UnixNano()))
}

func scanLarge(b *testing.B, lab *labtest.Lab, kubectl string) sample {
	want := troublesOf(namespaces)
	want["drain-blocked"] = 1
	ours, theirs := inTurn(3, func() sample {
		var scan scanned
		stir(b, lab)
		before := requests(b, lab)
		cost := check(b, lab, 1, &scan, "-A")
		b.ReportMetric(float64(requests(b, lab)-before), "requests")
		scan.verify(b, want, pods)
		return cost
	}, func() sample {
		stir(b, lab)
		get := exec.CommandContext(b.Context(), kubectl, "get", "pods,nodes", "-A", "-o", "json")
		get.Env = lab.Env(lab.Reader)
		return timed(b, get, 0)
	})
	report(b, row{work: "check -A, 20,000 Pods", peer: "kubectl get pods,nodes", ours: ours, theirs: theirs, must: target{time: 0.25, memory: 0.2}})
	return ours
}

// scanNamespace has a peer only for scale: what a person would look at first, without learning what the nodes have free.
func scanNamespace(b *testing.B, lab *labtest.Lab, kubectl string) {
	want := troubles{}
	want.addWorkloads(obstacles[0].cause, 1, 1)
	ours, theirs := inTurn(5, func() sample {
		var scan scanned
		stir(b, lab)
		cost := check(b, lab, 1, &scan, "-n", shop)
		scan.verify(b, want, shopPods)
		return cost
	}, func() sample {
		get := exec.CommandContext(b.Context(), kubectl, "get", "all,events", "-n", shop, "-o", "json")
		get.Env = lab.Env(lab.Reader)
		return timed(b, get, 0)
	})
	report(b, row{work: "check -n, 50 of those Pods", peer: "kubectl get all,events", ours: ours, theirs: theirs, must: target{cpu: 1500 * time.Millisecond}})
}

// scanLargest reports the ratio of processor times too, since the stand-in answers faster than an API server.
func scanLargest(b *testing.B, lab *labtest.Lab, onLab sample) {
	if onLab.wall == 0 {
		b.Skip("skipped: its peer is the benchmark scan, which did not run")
	}
	want := troublesOf(largestNamespaces)
	want["drain-blocked"] = largestNodes / nodes
	var scan scanned
	ours := check(b, lab, 1, &scan, "-A", "--kubeconfig", standIn(b, lab.Reader.Config()))
	scan.verify(b, want, largestPods)
	b.ReportMetric(float64(ours.cpu)/float64(onLab.cpu), "CPU/peer")
	report(b, row{work: "check -A, 150,000 Pods", peer: "itself, on 20,000", ours: ours, theirs: onLab, must: target{time: 9, peak: 2 << 30}})
}
