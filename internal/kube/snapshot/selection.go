package snapshot

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	operators "k8s.io/apimachinery/pkg/selection"
)

// selection is which objects of a resource were asked for. What is empty does not narrow it.
type selection struct {
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name,omitempty"`
	Labels    string `json:"labelSelector,omitempty"`
	Fields    string `json:"fieldSelector,omitempty"`
}

func selectionOf(r request) selection {
	return selection{r.access.Namespace, r.access.Name, r.query.Get("labelSelector"), r.query.Get("fieldSelector")}
}

// textFields are the field selectors that compare the text at that path. The server works others out in ways of its
// own, or refuses them, so only its own answer will do for those.
var textFields = map[string][]string{
	"pods": {"spec.nodeName", "spec.restartPolicy", "spec.schedulerName", "spec.serviceAccountName", "status.phase", "status.podIP", "status.nominatedNodeName"},
	"events": {
		"involvedObject.apiVersion", "involvedObject.fieldPath", "involvedObject.kind", "involvedObject.name", "involvedObject.namespace",
		"involvedObject.resourceVersion", "involvedObject.uid", "reason", "reportingComponent", "type",
	},
	"namespaces":                     {"status.phase"},
	"services":                       {"spec.clusterIP", "spec.type"},
	"resourceslices.resource.k8s.io": {"spec.driver", "spec.nodeName"},
}

// term is one condition of a selection.
type term struct {
	text    string
	value   func(object) string // what it compares; nil if only the server can tell
	accepts func(value string) bool
}

// terms reports false for selectors that are not valid.
func (s selection) terms(resource string) (terms []term, ok bool) {
	byLabels, err := labels.ParseToRequirements(s.Labels)
	if err != nil {
		return nil, false
	}
	selector, err := fields.ParseSelector(s.Fields)
	if err != nil {
		return nil, false
	}
	for _, wanted := range byLabels {
		terms = append(terms, labelTerm(wanted))
	}
	byFields := selector.Requirements()
	for field, value := range map[string]string{"metadata.namespace": s.Namespace, "metadata.name": s.Name} {
		if value != "" {
			byFields = append(byFields, fields.Requirement{Field: field, Operator: operators.Equals, Value: value})
		}
	}
	for _, wanted := range byFields {
		terms = append(terms, fieldTerm(resource, wanted))
	}
	return terms, true
}

// labelTerm compares the label's JSON, which tells an empty label from none.
func labelTerm(wanted labels.Requirement) term {
	path := "metadata.labels." + gjson.Escape(wanted.Key())
	return term{"label " + wanted.String(), func(o object) string { return gjson.Get(o.json, path).Raw }, func(value string) bool {
		if value == "" {
			return wanted.Matches(labels.Set{})
		}
		return wanted.Matches(labels.Set{wanted.Key(): gjson.Parse(value).Str})
	}}
}

func fieldTerm(resource string, wanted fields.Requirement) term {
	isEqual, operator := wanted.Operator != operators.NotEquals, "!="
	if isEqual {
		operator = "="
	}
	t := term{text: "field " + wanted.Field + operator + wanted.Value, accepts: func(value string) bool { return (value == wanted.Value) == isEqual }}
	switch {
	case wanted.Field == "metadata.namespace":
		t.value = object.namespace
	case wanted.Field == "metadata.name":
		t.value = object.name
	case slices.Contains(textFields[resource], wanted.Field):
		t.value = func(o object) string { return gjson.Get(o.json, wanted.Field).Str }
	}
	return t
}

// scope is a selection that the cluster was asked for.
type scope struct {
	selection
	// Members holds the keys of the objects that the server chose, in order, if it had selectors to choose by.
	Members []string `json:"members,omitempty"`
	Refusal *refusal `json:"refusal,omitempty"`

	conditions []term
	isWhole    bool // all that it selects was saved
}

func (s *scope) prepare(resource string) {
	s.conditions, s.isWhole = s.terms(resource)
	s.isWhole = s.isWhole && s.Refusal == nil
}

func (s *scope) hasSelectors() bool { return s.Labels != "" || s.Fields != "" }

// isSameAs disregards the order of conditions, which kubectl leaves to chance.
func (s *scope) isSameAs(wanted selection, terms []term) bool {
	return s.selection == wanted || s.Namespace == wanted.Namespace && s.Name == wanted.Name && len(terms) > 0 && includes(terms, s.conditions) && includes(s.conditions, terms)
}

func includes(terms, others []term) bool {
	return !slices.ContainsFunc(others, func(other term) bool { return !hasText(terms, other.text) })
}

func hasText(terms []term, text string) bool {
	return slices.ContainsFunc(terms, func(t term) bool { return t.text == text })
}

// narrowedTo returns the test for the objects of a narrower selection, or nil if the scope may lack some of them.
// The test sets isInDoubt when an object's place depends on a value that is masked.
func (s *scope) narrowedTo(wanted []term, isInDoubt *bool) func(object) bool {
	if !s.isWhole || !includes(wanted, s.conditions) {
		return nil
	}
	tests := slices.DeleteFunc(slices.Clone(wanted), func(t term) bool { return s.hasSelectors() && hasText(s.conditions, t.text) })
	if slices.ContainsFunc(tests, func(t term) bool { return t.value == nil }) {
		return nil
	}
	return func(o object) bool {
		if _, isMember := slices.BinarySearch(s.Members, o.key); s.hasSelectors() && !isMember {
			return false
		}
		isMasked := false
		for _, t := range tests {
			if value := t.value(o); strings.Contains(value, mask) {
				isMasked = true
			} else if !t.accepts(value) {
				return false
			}
		}
		*isInDoubt = *isInDoubt || isMasked
		return true
	}
}

// object is one that was saved, with its row of the server's table.
type object struct {
	key   string // NAMESPACE/NAME, by which the server orders a list
	json  string
	cells string // a JSON array, or "" if the server has no table
}

// newObject reports false for something without a name.
func newObject(text, cells string) (object, bool) {
	metadata := gjson.Get(text, "metadata")
	name := metadata.Get("name").Str
	return object{key: metadata.Get("namespace").Str + "/" + name, json: text, cells: cells}, name != ""
}

func byKey(o object, key string) int { return strings.Compare(o.key, key) }

func (o object) namespace() string { return o.key[:strings.IndexByte(o.key, '/')] }

func (o object) name() string { return o.key[strings.IndexByte(o.key, '/')+1:] }
