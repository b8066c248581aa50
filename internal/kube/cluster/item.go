package cluster

import (
	"strings"
	"sync"
	"unsafe"
	"weak"

	"github.com/tidwall/gjson"
	"k8s.io/apimachinery/pkg/util/json"
)

// Item is an object that is still JSON. Decoded it is ten times as large, and a scan looks at most of them only once.
type Item struct {
	Namespace, Name string

	json     packed
	labels   string // as JSON, since every selector reads them
	resource *Resource

	mu     sync.Mutex
	object weak.Pointer[Object]
}

// newItem copies an object out of its answer, without the managed fields, which are half of it and of no use here.
// previous is the item before it in its list, or nil.
func newItem(text string, resource *Resource, previous *Item) *Item {
	if managed := gjson.Get(text, "metadata.managedFields"); managed.Index > 0 {
		buffer := scratch.Get().(*[]byte)
		defer scratch.Put(buffer)
		*buffer = append(append(append((*buffer)[:0], text[:managed.Index]...), "null"...), text[managed.Index+len(managed.Raw):]...)
		text = asString(*buffer)
	}
	if previous == nil {
		previous = &Item{}
	}
	metadata := gjson.Get(text, "metadata")
	copied := func(text, earlier string) string {
		if text == earlier {
			return earlier
		}
		return strings.Clone(text)
	}
	return &Item{
		Namespace: copied(metadata.Get("namespace").Str, previous.Namespace), Name: strings.Clone(metadata.Get("name").Str),
		labels: copied(metadata.Get("labels").Raw, previous.labels), json: pack(text, previous.json), resource: resource,
	}
}

// scratch holds room for one object's text.
var scratch = sync.Pool{New: func() any { return new([]byte) }}

// asString does not copy the bytes, which may not change while the string is in use.
func asString(text []byte) string { return unsafe.String(unsafe.SliceData(text), len(text)) }

// Decode returns an object that the item does not hold on to. Its inner parts may be those of other objects too.
func (i *Item) Decode() (Object, *Failure) {
	object, err := decodeObject(i.json.String())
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
func (i *Item) DecodeInto(typed any) error { return json.Unmarshal(i.json.appendTo(nil), typed) }

// Get reads the value at a gjson path, for a question that is not worth decoding the object.
func (i *Item) Get(path string) gjson.Result {
	buffer := scratch.Get().(*[]byte)
	defer scratch.Put(buffer)
	*buffer = i.json.appendTo((*buffer)[:0])
	return gjson.Parse(strings.Clone(gjson.Get(asString(*buffer), path).Raw))
}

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
	switch path {
	case "metadata.namespace":
		return i.Namespace
	case "metadata.name":
		return i.Name
	}
	keys := strings.Split(path, ".")
	for n, key := range keys {
		keys[n] = gjson.Escape(key) // the path is a guide's, and gjson's paths are a language
	}
	return (*Item)(i).Get(strings.Join(keys, ".")).String()
}

// itemLabels is an item as a label selector sees it.
type itemLabels Item

func (i *itemLabels) Lookup(key string) (string, bool) {
	value := gjson.Get(i.labels, gjson.Escape(key))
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
