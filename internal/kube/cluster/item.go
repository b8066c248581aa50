package cluster

import (
	"strings"
	"sync"
	"weak"

	"github.com/tidwall/gjson"
	"k8s.io/apimachinery/pkg/util/json"
)

// Item is an object that is still JSON. Decoded it is ten times as large, and a scan looks at most of them only once.
type Item struct {
	Namespace, Name string

	json     string
	resource *Resource

	mu     sync.Mutex
	object weak.Pointer[Object]
}

// newItem copies an object out of its answer, without the managed fields, which are half of it and of no use here.
func newItem(text string, resource *Resource) *Item {
	if managed := gjson.Get(text, "metadata.managedFields"); managed.Index > 0 {
		text = text[:managed.Index] + "null" + text[managed.Index+len(managed.Raw):]
	} else {
		text = strings.Clone(text)
	}
	metadata := gjson.Get(text, "metadata")
	return &Item{Namespace: metadata.Get("namespace").Str, Name: metadata.Get("name").Str, json: text, resource: resource}
}

// Decode returns an object that the item does not hold on to.
func (i *Item) Decode() (Object, *Failure) {
	object, err := decodeObject(i.json)
	if err != nil {
		return nil, describeFailure(err, Query{Resource: *i.resource, Namespace: i.Namespace, Name: i.Name}.access().String())
	}
	if metadata, ok := object["metadata"].(Object); ok {
		delete(metadata, "managedFields")
		// A list leaves these out of its items.
		object["apiVersion"], object["kind"] = i.resource.GroupVersion().String(), i.resource.Kind
	}
	return object, nil
}

// DecodeInto fills the Go type of a built-in kind.
func (i *Item) DecodeInto(typed any) error { return json.Unmarshal([]byte(i.json), typed) }

// Get reads the value at a gjson path, for a question that is not worth decoding the object.
func (i *Item) Get(path string) gjson.Result { return gjson.Get(i.json, path) }

// Objects decodes items. Each is kept for the next to ask only until garbage is collected, or rules that look around
// in every namespace would leave the whole cluster decoded.
func Objects(items []*Item) ([]Object, *Failure) {
	var objects []Object
	for _, item := range items {
		object, failure := item.shared()
		if failure != nil {
			return nil, failure
		}
		objects = append(objects, object)
	}
	return objects, nil
}

func (i *Item) shared() (Object, *Failure) {
	i.mu.Lock()
	defer i.mu.Unlock()
	if kept := i.object.Value(); kept != nil {
		return *kept, nil
	}
	object, failure := i.Decode()
	if failure == nil {
		i.object = weak.Make(&object)
	}
	return object, failure
}

// itemFields is an item as a field selector sees it.
type itemFields Item

func (i *itemFields) Has(path string) bool { return i.Get(path) != "" }

func (i *itemFields) Get(path string) string {
	keys := strings.Split(path, ".")
	for n, key := range keys {
		keys[n] = gjson.Escape(key) // the path is a guide's, and gjson's paths are a language
	}
	return gjson.Get(i.json, strings.Join(keys, ".")).String()
}

// itemLabels is an item as a label selector sees it.
type itemLabels Item

func (i *itemLabels) Lookup(key string) (string, bool) {
	value := gjson.Get(i.json, "metadata.labels."+gjson.Escape(key))
	return value.Str, value.Exists()
}

func (i *itemLabels) Has(key string) bool {
	_, has := i.Lookup(key)
	return has
}

func (i *itemLabels) Get(key string) string {
	value, _ := i.Lookup(key)
	return value
}
