package snapshot

import (
	"cmp"
	"net/http"
	"slices"

	"kubepier-docs/internal/kube/cluster"
)

// Contents is what a snapshot holds, for whoever decides to share it.
type Contents struct {
	Resources []Held // those with any object, by name
	Logs      int
	// Unread holds the failures that were saved in the place of an answer, but for objects that do not exist.
	Unread []cluster.Failure
}

// Held is the objects of one resource.
type Held struct {
	Resource   string
	Count      int
	Namespaces []string
}

// Contents counts what the snapshot holds.
func (s *Snapshot) Contents() (contents Contents) {
	note := func(f *refusal, access cluster.Access) {
		switch {
		case f == nil, f.Code == http.StatusNotFound, f.Code == http.StatusBadRequest: // 400 is for the log of a container that has none yet
		case f.Code != 0:
			contents.Unread = append(contents.Unread, *cluster.StatusFailure(f.Code, access.String()))
		default:
			contents.Unread = append(contents.Unread, cluster.Failure{Reason: f.Reason, Detail: f.Text})
		}
	}
	s.collections.each(func(key resourceKey, c *collection) {
		held := Held{Resource: key.String(), Count: len(c.objects)}
		for _, o := range c.objects {
			if namespace := o.namespace(); namespace != "" {
				held.Namespaces = append(held.Namespaces, namespace)
			}
		}
		if held.Namespaces = slices.Compact(held.Namespaces); held.Count > 0 {
			contents.Resources = append(contents.Resources, held)
		}
		for _, scope := range c.Scopes {
			note(scope.Refusal, cluster.Access{Group: key.Group, Resource: key.Resource, Subresource: key.Subresource, Namespace: scope.Namespace, Name: scope.Name})
		}
	})
	s.logs.each(func(key logKey, l *containerLog) {
		if len(l.lines) > 0 {
			contents.Logs++
		}
		note(l.Refusal, cluster.Access{Resource: "pods", Subresource: "log", Namespace: key.Namespace, Name: key.Pod})
	})
	slices.SortFunc(contents.Resources, func(a, b Held) int { return cmp.Compare(a.Resource, b.Resource) })
	slices.SortFunc(contents.Unread, func(a, b cluster.Failure) int { return cmp.Compare(a.Detail, b.Detail) })
	contents.Unread = slices.Compact(contents.Unread)
	return contents
}
