package fit

import (
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"
)

// BenchmarkScan explains 1,000 Pending Pods of 200 workloads, on 1,000 nodes with 20,000 Pods, indexes included.
func BenchmarkScan(b *testing.B) {
	var nodes []*corev1.Node
	for _, line := range fleet(1000, func(i int) string { return fmt.Sprintf("zone=z%d pool=p%d", i%3, i%5) }).nodes {
		nodes = append(nodes, parseNode(line))
	}
	var pods, pending []*corev1.Pod
	for i := range 20000 {
		app := fmt.Sprint("app", i%200)
		spec := []string{asks("cpu: 450m, memory: 1Gi")}
		if i%4 == 0 {
			spec = append(spec, podTerm("podAntiAffinity", app, ""))
		}
		pods = append(pods, decode[corev1.Pod](running(app, nodes[i/20].Name, spec...)))
	}
	for i := range 1000 {
		app := fmt.Sprint("app", i%200)
		more := []string{podTerm("podAntiAffinity", app, ""), "nodeSelector: {pool: p1}", spreadByHost(""), podTerm("podAffinity", "app7", "")}[i%4]
		pod := probe(asks("cpu: 2, memory: 1Gi")+", "+more, "0/1000 nodes are available: 1000 Insufficient cpu.")
		pod.Labels["app"] = app
		pending = append(pending, pod)
	}
	b.ReportAllocs()
	for b.Loop() {
		fitter := New(Cluster{
			Nodes: func() ([]*corev1.Node, error) { return nodes, nil },
			Pods:  func() ([]*corev1.Pod, error) { return pods, nil },
		})
		for _, pod := range pending {
			if found, err := fitter.Explain(pod).Finding(Resources); err != nil || !found.Blocks {
				b.Fatal(found, err)
			}
		}
	}
}
