package scenario

import (
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"kubepier-docs/lab/stage"
)

// A workload is the topmost of Kubernetes' own controllers above a target, with its ReplicaSets and Pods. A target that
// has none, such as a bare Pod or a node, is a workload by itself.
type workload struct {
	// ref goes by name, so that it also finds a root that a fix has made anew.
	ref     stage.Ref
	root    *unstructured.Unstructured // nil when it is gone
	members []*unstructured.Unstructured
}

func makesPods(apiVersion, kind string) bool {
	return slices.Contains([]string{"apps/v1 Deployment", "apps/v1 ReplicaSet", "apps/v1 StatefulSet", "apps/v1 DaemonSet", "batch/v1 Job"}, apiVersion+" "+kind)
}

func refTo(apiVersion, kind, namespace, name string) stage.Ref {
	resource := strings.ToLower(kind)
	if group, _, has := strings.Cut(apiVersion, "/"); has {
		resource += "." + group
	}
	return stage.Ref{Resource: resource, Namespace: namespace, Name: name}
}

// get returns nil for an object that is gone.
func get(ctx context.Context, cluster *stage.Cluster, ref stage.Ref) (*unstructured.Unstructured, error) {
	objects, err := cluster.List(ctx, ref)
	if len(objects) == 0 {
		return nil, err
	}
	return &objects[0], nil
}

func rootOf(ctx context.Context, cluster *stage.Cluster, object *unstructured.Unstructured) (stage.Ref, error) {
	// A Pod's ReplicaSet's Deployment is as far as it goes.
	for range 2 {
		controller := metav1.GetControllerOf(object)
		if controller == nil || !makesPods(controller.APIVersion, controller.Kind) {
			break
		}
		parent, err := get(ctx, cluster, refTo(controller.APIVersion, controller.Kind, object.GetNamespace(), controller.Name))
		if err != nil {
			return stage.Ref{}, err
		}
		if parent == nil {
			break
		}
		object = parent
	}
	return refTo(object.GetAPIVersion(), object.GetKind(), object.GetNamespace(), object.GetName()), nil
}

func readWorkload(ctx context.Context, cluster *stage.Cluster, root stage.Ref) (w workload, err error) {
	w.ref = root
	if w.root, err = get(ctx, cluster, root); w.root == nil {
		return w, err
	}
	w.members = append(w.members, w.root)
	if !makesPods(w.root.GetAPIVersion(), w.root.GetKind()) {
		return w, nil
	}
	for _, resource := range []string{"replicasets", "pods"} {
		objects, err := cluster.List(ctx, stage.Ref{Resource: resource, Namespace: root.Namespace})
		if err != nil {
			return w, err
		}
		for _, object := range objects {
			if slices.ContainsFunc(w.members, func(m *unstructured.Unstructured) bool { return metav1.IsControlledBy(&object, m) }) {
				w.members = append(w.members, &object)
			}
		}
	}
	return w, nil
}

func (w workload) has(object *unstructured.Unstructured) bool {
	return slices.ContainsFunc(w.members, func(m *unstructured.Unstructured) bool { return m.GetUID() == object.GetUID() })
}

// live returns the members of a kind that are not being deleted.
func (w workload) live(kind string) []*unstructured.Unstructured {
	return slices.DeleteFunc(slices.Clone(w.members), func(m *unstructured.Unstructured) bool { return m.GetKind() != kind || deleting(m) })
}

// observed fails while a controller has yet to see a change to its object. A Job's does not tell.
func (w workload) observed() error {
	for _, m := range w.members {
		if m.GetAPIVersion() == "apps/v1" && !deleting(m) && numberAt(m, "status", "observedGeneration") < m.GetGeneration() {
			return fmt.Errorf("the controller of %s has not seen the change", stage.Describe(m))
		}
	}
	return nil
}

// settled fails while it is too early to tell what became of a fix. A Pod that was made an instant ago shows no cause,
// whatever awaits it.
func (w workload) settled(before workload, target *unstructured.Unstructured) error {
	if err := w.observed(); err != nil {
		return err
	}
	pods := w.live("Pod")
	for _, pod := range pods {
		switch {
		case textAt(pod, "status", "phase") != string(corev1.PodPending) || refused(pod):
		case !before.has(pod):
			return fmt.Errorf("the new %s has neither started nor been refused by the scheduler (a held Pod needs `then`)", stage.Describe(pod))
		case pod.GetUID() == target.GetUID() && textAt(pod, "spec", "nodeName") == "":
			return fmt.Errorf("the scheduler has neither placed nor refused %s", stage.Describe(pod))
		}
	}
	// A refused Pod may hold up the rest. Whether it is refused for the same cause is for the guide to say.
	if slices.ContainsFunc(pods, refused) || !makesPods(w.root.GetAPIVersion(), w.root.GetKind()) {
		return nil
	}
	if w.root.GetKind() != "Job" {
		pods = slices.DeleteFunc(pods, func(pod *unstructured.Unstructured) bool {
			return textAt(pod, "status", "phase") == string(corev1.PodFailed)
		})
	}
	wanted, updated := w.counts()
	if int64(len(pods)) < wanted {
		return fmt.Errorf("%s has %d of its %d Pods%s", stage.Describe(w.root), len(pods), wanted, w.refusals())
	}
	if changed := before.root != nil && before.root.GetGeneration() != w.root.GetGeneration(); changed && updated < int64(len(pods)) {
		return fmt.Errorf("the rollout of %s stops at %d of %d Pods%s", stage.Describe(w.root), updated, len(pods), w.refusals())
	}
	return nil
}

// counts returns how many Pods the root wants, and how many need no replacing.
func (w workload) counts() (wanted, updated int64) {
	all := int64(len(w.live("Pod")))
	switch w.root.GetKind() {
	case "Job":
		return 1, all
	case "ReplicaSet":
		return numberAt(w.root, "spec", "replicas"), all
	case "DaemonSet":
		return numberAt(w.root, "status", "desiredNumberScheduled"), numberAt(w.root, "status", "updatedNumberScheduled")
	default:
		return numberAt(w.root, "spec", "replicas"), numberAt(w.root, "status", "updatedReplicas")
	}
}

// refusals quotes why ReplicaSets could not make their Pods, a line each.
func (w workload) refusals() (lines string) {
	for _, set := range w.live("ReplicaSet") {
		if failure := condition(set, "ReplicaFailure"); failure != nil {
			lines += fmt.Sprintf("\n  %s: %v", stage.Describe(set), failure["message"])
		}
	}
	return lines
}

// refused tells that the scheduler has turned a Pod down, or may not look at it.
func refused(pod *unstructured.Unstructured) bool {
	gates, _, _ := unstructured.NestedSlice(pod.Object, "spec", "schedulingGates")
	scheduled := condition(pod, string(corev1.PodScheduled))
	return len(gates) > 0 || scheduled["status"] == "False" && scheduled["reason"] != corev1.PodReasonSchedulingGated
}

func condition(object *unstructured.Unstructured, kind string) map[string]any {
	for _, fields := range conditions(object) {
		if fields["type"] == kind {
			return fields
		}
	}
	return nil
}

func deleting(object *unstructured.Unstructured) bool { return object.GetDeletionTimestamp() != nil }

func numberAt(object *unstructured.Unstructured, path ...string) int64 {
	value, _, _ := unstructured.NestedInt64(object.Object, path...)
	return value
}

func textAt(object *unstructured.Unstructured, path ...string) string {
	value, _, _ := unstructured.NestedString(object.Object, path...)
	return value
}
