package cluster

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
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
func (r *Reader) findShared(query Query) ([]Object, bool) {
	wide := Query{Resource: query.Resource, Namespace: query.Namespace}
	if r.share == nil {
		return nil, false
	}
	if r.share.AllNamespaces {
		wide.Namespace = ""
	}
	candidates, failure := r.fetch(wide)
	if failure != nil {
		return nil, false
	}
	if field, value := query.narrowest(); field != "" {
		index, _ := r.indexes.get(indexKey{wide, field}, func() (map[string][]Object, *Failure) {
			index := map[string][]Object{}
			for _, object := range candidates {
				key := Field(object, field)
				index[key] = append(index[key], object)
			}
			return index, nil
		})
		candidates = index[value]
	}
	objects, failure := keep(candidates, query)
	return objects, failure == nil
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
func keep(objects []Object, query Query) ([]Object, *Failure) {
	labelSelector, err := labels.Parse(query.Labels)
	if err != nil {
		return nil, describeFailure(err, query.access().String())
	}
	fieldSelector, err := fields.ParseSelector(query.Fields)
	if err != nil {
		return nil, describeFailure(err, query.access().String())
	}
	var kept []Object
	for _, object := range objects {
		if (query.Namespace == "" || Field(object, "metadata.namespace") == query.Namespace) &&
			(labelSelector.Empty() || labelSelector.Matches(labels.Set(Meta(object).GetLabels()))) &&
			fieldSelector.Matches(objectFields(object)) {
			kept = append(kept, object)
		}
	}
	return kept, nil
}

// Meta gives typed access to an object's metadata.
func Meta(object Object) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: object}
}

// Field returns the value at a dotted path as text, or "" when it is missing.
func Field(object Object, path string) string {
	value, found, _ := unstructured.NestedFieldNoCopy(object, strings.Split(path, ".")...)
	if !found || value == nil {
		return ""
	}
	if text, ok := value.(string); ok {
		return text
	}
	return fmt.Sprint(value)
}

type objectFields Object

func (o objectFields) Has(path string) bool   { return Field(o, path) != "" }
func (o objectFields) Get(path string) string { return Field(o, path) }
