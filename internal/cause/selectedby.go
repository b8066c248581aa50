package cause

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
)

// selectedBy gives, for each object of the first list, those of the second in its namespace whose spec.selector matches
// it. With selects, CEL would parse every selector again for every object, and pass its cost limit on a full node.
func selectedBy(args []any) (any, error) {
	type candidate struct {
		object   any
		selector labels.Selector
	}
	byNamespace := map[string][]candidate{}
	for _, item := range asList(args[1]) {
		// As in the eviction API, a selector that is not valid matches nothing.
		if selector, err := toSelector(object(object(item)["spec"])["selector"]); err == nil {
			namespace := (&unstructured.Unstructured{Object: object(item)}).GetNamespace()
			byNamespace[namespace] = append(byNamespace[namespace], candidate{item, selector})
		}
	}
	lists := []any{}
	for _, item := range asList(args[0]) {
		selected := unstructured.Unstructured{Object: object(item)}
		set, matches := labels.Set(selected.GetLabels()), []any{}
		for _, c := range byNamespace[selected.GetNamespace()] {
			if c.selector.Matches(set) {
				matches = append(matches, c.object)
			}
		}
		lists = append(lists, matches)
	}
	return lists, nil
}
