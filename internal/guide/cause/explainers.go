package cause

import (
	"errors"
	"slices"

	"github.com/google/cel-go/common/types/ref"
)

// Object names an object that explains a cause.
type Object struct{ Kind, Namespace, Name string }

// explainers reads explainedBy as far as one item past ShownEvidence, which shows that there are more. Each is an object, or a reference to one.
func (e *Evaluation) explainers(cause *Cause) ([]Object, error) {
	if cause.ExplainedBy == nil {
		return nil, nil
	}
	return evaluate(e, cause.ExplainedBy, func(value ref.Val) (objects []Object, _ error) {
		items := asList(e.meter.native(value, 0))
		for _, item := range items[:min(len(items), ShownEvidence+1)] {
			names := object(item)
			if metadata := object(names["metadata"]); metadata != nil {
				names = metadata
			}
			named := Object{Kind: e.shortText(object(item)["kind"]), Namespace: e.shortText(names["namespace"]), Name: e.shortText(names["name"])}
			if named.Kind == "" || named.Name == "" {
				return nil, errors.New("explainedBy needs objects, or records with a kind and a name")
			}
			if !slices.Contains(objects, named) {
				objects = append(objects, named)
			}
		}
		return objects, nil
	})
}
