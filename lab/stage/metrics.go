package stage

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

const metricsCRD = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: %[1]s.metrics.k8s.io
  annotations: {api-approved.kubernetes.io: "unapproved, stands in for metrics-server"}
spec:
  group: metrics.k8s.io
  scope: %[3]s
  names: {plural: %[1]s, kind: %[2]s}
  versions:
    - {name: v1beta1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
---
`

// ServeMetrics makes `kubectl top` work until the next Reset, for the nodes and the running Pods that exist now. The
// figures are made up: small, steady, and different for each object.
func (c *Cluster) ServeMetrics(ctx context.Context) error {
	crds := fmt.Sprintf(metricsCRD, "nodes", "NodeMetrics", "Cluster") + fmt.Sprintf(metricsCRD, "pods", "PodMetrics", "Namespaced")
	if err := c.ApplyYAML(ctx, "", crds); err != nil {
		return err
	}
	nodes, err := c.Client.CoreV1().Nodes().List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	pods, err := c.Client.CoreV1().Pods("").List(ctx, metav1.ListOptions{FieldSelector: "status.phase=" + string(corev1.PodRunning)})
	if err != nil {
		return err
	}
	var samples []*unstructured.Unstructured
	for i, node := range nodes.Items {
		samples = append(samples, sample("NodeMetrics", &node, "usage", usage(200+37*(i%16), 900+110*(i%16))))
	}
	for i, pod := range pods.Items {
		var containers []any
		for _, container := range pod.Spec.Containers {
			containers = append(containers, map[string]any{"name": container.Name, "usage": usage(3+7*(i%16), 24+11*(i%16))})
		}
		samples = append(samples, sample("PodMetrics", &pod, "containers", containers))
	}
	return each(ctx, samples, func(ctx context.Context, sample *unstructured.Unstructured) error { return c.Apply(ctx, "", sample) })
}

func usage(milliCPU, mebibytes int) map[string]any {
	return map[string]any{"cpu": fmt.Sprintf("%dm", milliCPU), "memory": fmt.Sprintf("%dMi", mebibytes)}
}

func sample(kind string, of metav1.Object, field string, value any) *unstructured.Unstructured {
	object := &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": "metrics.k8s.io/v1beta1", "kind": kind,
		"timestamp": time.Now().UTC().Format(time.RFC3339), "window": "15s", field: value,
	}}
	object.SetName(of.GetName())
	object.SetNamespace(of.GetNamespace())
	object.SetLabels(of.GetLabels())
	return object
}
