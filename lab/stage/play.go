package stage

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes/scheme"

	"kubepier-docs/lab/controlplane"
)

// Hold takes Pods away from the simulated kubelet: it neither starts them nor confirms their deletion.
func (c *Cluster) Hold(ctx context.Context, pods Ref) error {
	return c.forEach(ctx, pods, func(ctx context.Context, pod *unstructured.Unstructured) error {
		return c.setHold(ctx, pod, true)
	})
}

// Release undoes Hold.
func (c *Cluster) Release(ctx context.Context, pods Ref) error {
	return c.forEach(ctx, pods, func(ctx context.Context, pod *unstructured.Unstructured) error {
		return c.setHold(ctx, pod, false)
	})
}

func (c *Cluster) setHold(ctx context.Context, pod *unstructured.Unstructured, held bool) error {
	if c.onRealKubelet(pod) {
		return Final(fmt.Errorf("%s has a real kubelet, whose part cannot be played: describe its image under `images`", Describe(pod)))
	}
	patch := markPatch("annotations", controlplane.HoldAnnotation, held)
	_, err := c.Client.CoreV1().Pods(pod.GetNamespace()).Patch(ctx, pod.GetName(), types.MergePatchType, patch, metav1.PatchOptions{})
	return err
}

// markPatch is a merge patch that sets a label or an annotation to "true", or removes it.
func markPatch(field, key string, set bool) []byte {
	value := "null"
	if set {
		value = `"true"`
	}
	return fmt.Appendf(nil, `{"metadata":{%q:{%q:%s}}}`, field, key, value)
}

// PatchStatus merges status into that of each object; a built-in kind's conditions merge by type. A Pod is held first,
// or its kubelet would undo the change.
func (c *Cluster) PatchStatus(ctx context.Context, ref Ref, status map[string]any) error {
	patch, err := json.Marshal(map[string]any{"status": status})
	if err != nil {
		return err
	}
	return c.forEach(ctx, ref, func(ctx context.Context, object *unstructured.Unstructured) error {
		if object.GetKind() == "Pod" {
			if err := c.setHold(ctx, object, true); err != nil {
				return err
			}
		}
		client, _, err := c.clientFor(object)
		if err != nil {
			return err
		}
		strategy := types.MergePatchType
		if scheme.Scheme.Recognizes(object.GroupVersionKind()) {
			strategy = types.StrategicMergePatchType
		}
		_, err = client.Patch(ctx, object.GetName(), strategy, patch, metav1.PatchOptions{FieldValidation: metav1.FieldValidationStrict}, "status")
		return err
	})
}

// Event is what a component reports about an object. By default it is a Warning from the kubelet, seen once.
type Event struct {
	Type    string `yaml:"type"`
	Reason  string `yaml:"reason"`
	Message string `yaml:"message"`
	From    string `yaml:"from"`
	Count   int32  `yaml:"count"`
	// FieldPath is the part of the object that it is about, such as spec.containers{app}.
	FieldPath string `yaml:"fieldPath"`
	// Copies makes that many separate events, as retries do whose messages differ in an id.
	Copies int `yaml:"copies"`
}

// Emit reports an event about each object.
func (c *Cluster) Emit(ctx context.Context, ref Ref, event Event) error {
	return c.forEach(ctx, ref, func(ctx context.Context, object *unstructured.Unstructured) error {
		const atOnce = 32
		var group errgroup.Group
		group.SetLimit(atOnce)
		first := time.Now().UnixNano()
		for i := range int64(max(event.Copies, 1)) {
			group.Go(func() error {
				return c.createEvent(ctx, object, fmt.Sprintf("%s.%x", object.GetName(), first+i), event)
			})
		}
		return group.Wait()
	})
}

func (c *Cluster) createEvent(ctx context.Context, object *unstructured.Unstructured, name string, event Event) error {
	now, from := metav1.Now(), cmp.Or(event.From, "kubelet")
	host, _, _ := unstructured.NestedString(object.Object, "spec", "nodeName")
	_, err := c.Client.CoreV1().Events(cmp.Or(object.GetNamespace(), metav1.NamespaceDefault)).Create(ctx, &corev1.Event{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		InvolvedObject: corev1.ObjectReference{
			APIVersion: object.GetAPIVersion(), Kind: object.GetKind(),
			Namespace: object.GetNamespace(), Name: object.GetName(), UID: object.GetUID(), FieldPath: event.FieldPath,
		},
		Type: cmp.Or(event.Type, corev1.EventTypeWarning), Reason: event.Reason, Message: event.Message,
		Source: corev1.EventSource{Component: from, Host: host}, ReportingController: from, ReportingInstance: host,
		Count: max(event.Count, 1), FirstTimestamp: now, LastTimestamp: now,
	}, metav1.CreateOptions{})
	return err
}

// Events returns the events about an object.
func (c *Cluster) Events(ctx context.Context, object metav1.Object) ([]unstructured.Unstructured, error) {
	return c.List(ctx, Ref{Resource: "events", Fields: "involvedObject.uid=" + string(object.GetUID())})
}
