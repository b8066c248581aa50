package cluster

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
)

// Share makes a Reader answer narrow queries from one list of each resource, so that the requests of a scan
// do not grow with the number of objects in it.
type Share struct {
	AllNamespaces bool // list across the cluster, rather than each namespace that is asked about
}

type indexKey struct {
	list  Query
	field string
}

// findShared reports false when the wide list cannot be had; the narrow query may still be allowed.
func (r *Reader) findShared(query Query) ([]*Item, bool) {
	wide := Query{Resource: query.Resource, Namespace: query.Namespace}
	if r.share == nil {
		return nil, false
	}
	if r.share.AllNamespaces {
		wide.Namespace = ""
	} else if r.goesAlone(query) {
		if items, failure := r.fetch(query); failure == nil {
			return items, true
		}
	}
	candidates, failure := r.fetch(wide)
	if failure != nil {
		return nil, false
	}
	if field, value := query.narrowest(); field != "" {
		index, _ := r.indexes.get(indexKey{wide, field}, func() (map[string][]*Item, *Failure) {
			index := map[string][]*Item{}
			for _, item := range candidates {
				key := (*itemFields)(item).Get(field)
				index[key] = append(index[key], item)
			}
			return index, nil
		})
		candidates = index[value]
	}
	items, failure := keep(candidates, query)
	return items, failure == nil
}

// maxOutside is how many narrow queries are cheaper than a list of every namespace's objects.
const maxOutside = 20

// goesAlone reports whether a query is one of the first few that reach past a scan's namespace, as for the Pods of a node.
func (r *Reader) goesAlone(query Query) bool {
	coversOthers := query.Resource.Namespaced && query.Namespace == "" || query.Resource.GroupResource() == corev1.Resource("namespaces")
	if field, _ := query.narrowest(); !coversOthers || field == "" {
		return false
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.outside) < maxOutside && !slices.Contains(r.outside, query) {
		r.outside = append(r.outside, query)
	}
	return slices.Contains(r.outside, query)
}

// Preview has see called with each page of a list as it arrives, if the list has yet to be read. see must not block.
func (r *Reader) Preview(resource Resource, namespace string, see func([]*Item)) {
	r.previews.Store(Query{Resource: resource, Namespace: namespace}, see)
}

// narrowest picks the field that an index should be built on.
func (q Query) narrowest() (field, value string) {
	if q.Name != "" {
		return "metadata.name", q.Name
	}
	if selector, err := fields.ParseSelector(q.Fields); err == nil {
		for _, requirement := range selector.Requirements() {
			if requirement.Operator != selection.NotEquals {
				return requirement.Field, requirement.Value
			}
		}
	}
	if q.Namespace != "" {
		return "metadata.namespace", q.Namespace
	}
	return "", ""
}

// keep applies a query's namespace and selectors as the server would.
func keep(items []*Item, query Query) ([]*Item, *Failure) {
	labelSelector, err := labels.Parse(query.Labels)
	if err != nil {
		return nil, describeFailure(err, query.access().String())
	}
	fieldSelector, err := fields.ParseSelector(query.Fields)
	if err != nil {
		return nil, describeFailure(err, query.access().String())
	}
	var kept []*Item
	for _, item := range items {
		if (query.Namespace == "" || item.Namespace == query.Namespace) &&
			labelSelector.Matches((*itemLabels)(item)) && fieldSelector.Matches((*itemFields)(item)) {
			kept = append(kept, item)
		}
	}
	return kept, nil
}
