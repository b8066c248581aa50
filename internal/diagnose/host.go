package diagnose

import (
	"errors"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"kubepier-docs/internal/diagnose/fit"
	"kubepier-docs/internal/guide/cause"
	"kubepier-docs/internal/kube/cluster"
	"kubepier-docs/internal/kube/event"
)

// host is a run as the expressions of causes.yaml see it.
type host struct{ *run }

// read passes on what was read, and notes a failure even if the expression then does without.
func (h host) read(objects []cluster.Object, failure *cluster.Failure) ([]cluster.Object, error) {
	if failure != nil {
		h.note(failure)
		return nil, failure
	}
	return objects, nil
}

func (h host) Find(query cause.Query) ([]cluster.Object, error) {
	resource, failure := h.resolve(query.Resource)
	if failure != nil {
		return h.read(nil, failure)
	}
	return h.read(h.find(cluster.Query{Resource: resource, Namespace: query.Namespace, Name: query.Name, Labels: query.Labels, Fields: query.Fields}))
}

func (h host) Controller(object cluster.Object) ([]cluster.Object, error) {
	reference := metav1.GetControllerOfNoCopy(cluster.Meta(object))
	if reference == nil {
		return nil, nil
	}
	found, failure := h.fetchOwner(object, *reference)
	if found.object == nil {
		return h.read(nil, failure)
	}
	return []cluster.Object{found.object}, nil
}

func (h host) Events() ([]cluster.Object, error) {
	if h.result.object == nil {
		return nil, errors.New("the guide has no target whose events could be read")
	}
	objects, failure := h.eventsOf(h.result.object)
	return h.read(event.NewestFirst(objects), failure)
}

func (h host) Word(key string) string { return h.guide.Label(key) }

func (h host) SchedulerMessage(text string) (map[string]any, error) {
	message := fit.ParseMessage(text)
	return runtime.DefaultUnstructuredConverter.ToUnstructured(&message)
}
