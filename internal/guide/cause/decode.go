package cause

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// decode turns an object into one of Kubernetes' Go types, within the limits. The result is for the running function
// to read and never change, so its memory is needed and not held.
func decode[T any](m *meter, value any) (*T, error) {
	key := decodingKey{reflect.ValueOf(object(value)).UnsafePointer(), reflect.TypeFor[T]()}
	if known, ok := m.decodings.get(key); ok {
		m.step(known.price.steps)
		m.need(known.price.bytes)
		return known.typed.(*T), nil
	}
	before := m.total
	decoded, bytes, err := decodePriced[T](m, []any{value})
	if err != nil {
		return nil, err
	}
	m.decodings.add(key, decoding{&decoded[0], usage{m.total.steps - before.steps, bytes}}, m.total.bytes)
	return &decoded[0], nil
}

func decodeAll[T any](m *meter, values []any) ([]T, error) {
	decoded, _, err := decodePriced[T](m, values)
	return decoded, err
}

func decodePriced[T any](m *meter, values []any) (_ []T, bytes int, _ error) {
	held := m.own.bytes
	defer m.releaseTo(held)
	m.priceDecoding(values, reflect.TypeFor[[]T](), 0)
	decoded := make([]T, len(values))
	for i, value := range values {
		fields, ok := value.(map[string]any)
		if !ok {
			return nil, 0, fmt.Errorf("%.80q is not an object", m.text(value))
		}
		if err := runtime.DefaultUnstructuredConverter.FromUnstructured(fields, &decoded[i]); err != nil {
			return nil, 0, fmt.Errorf("the object is not a %s: %w", reflect.TypeFor[T]().Name(), err)
		}
	}
	return decoded, m.own.bytes - held, nil
}

// priceDecoding follows a value as its decoder will. An object may be the author's work: {} stands for a container of
// 400 bytes, and a short quantity can take for ever to parse.
func (m *meter) priceDecoding(value any, into reflect.Type, depth int) {
	m.nested(depth)
	m.step(1)
	if value == nil {
		return
	}
	for into.Kind() == reflect.Pointer {
		into = into.Elem()
		m.hold(int(into.Size()))
	}
	switch into {
	case reflect.TypeFor[resource.Quantity]():
		refuseLongNumbers(m.text(value))
	case reflect.TypeFor[metav1.LabelSelector]():
		m.priceSelector(value)
	}
	list, isList := value.([]any)
	fields, isMap := value.(map[string]any)
	switch {
	case isList && into.Kind() == reflect.Slice:
		m.hold(times(len(list), int(into.Elem().Size())))
		for _, item := range list {
			m.priceDecoding(item, into.Elem(), depth+1)
		}
	case isMap && into.Kind() == reflect.Map:
		m.hold(mapBytes + times(len(fields), entryBytes+int(into.Elem().Size())))
		for key, item := range fields {
			m.step(len(key) / bytesPerStep)
			m.priceDecoding(item, into.Elem(), depth+1)
		}
	case isMap && fieldsOf(into) != nil:
		known := fieldsOf(into)
		m.step(2*len(known) + len(fields))
		for key, item := range fields {
			if field := known[key]; field != nil {
				m.priceDecoding(item, field, depth+1)
			}
		}
	default:
		m.needPrinting(value) // a time is decoded by way of JSON, and what has the wrong type is printed in the error
	}
}

var structFields sync.Map // a cache for fieldsOf

// fieldsOf has the types of a struct's fields, by their names in JSON. It is nil for a type that decodes itself.
func fieldsOf(t reflect.Type) map[string]reflect.Type {
	if fields, ok := structFields.Load(t); ok {
		return fields.(map[string]reflect.Type)
	}
	var fields map[string]reflect.Type
	if t.Kind() == reflect.Struct && !reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]()) {
		fields = map[string]reflect.Type{}
		for field := range t.Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if name != "" || !field.Anonymous {
				fields[cmp.Or(name, field.Name)] = field.Type
				continue
			}
			for name, inlined := range fieldsOf(field.Type) {
				fields[name] = inlined
			}
		}
	}
	structFields.Store(t, fields)
	return fields
}

// only is an object with no more than some of its fields, which is cheaper to decode.
func only(value any, keys ...string) any {
	fields, ok := value.(map[string]any)
	if !ok {
		return value
	}
	kept := make(map[string]any, len(keys))
	for _, key := range keys {
		kept[key] = fields[key]
	}
	return kept
}

// withBriefStatus is an object with the given fields, and of its status only the phase and the conditions.
func withBriefStatus(value any, keys ...string) any {
	brief := only(value, keys...)
	if fields, ok := brief.(map[string]any); ok {
		fields["status"] = only(object(value)["status"], "phase", "conditions")
	}
	return brief
}

// record counts a map that a function answers with. Its text is counted too, though most is only referred to.
func (m *meter) record(fields map[string]any) map[string]any {
	size := 0
	for _, value := range fields {
		text, _ := value.(string)
		size += entryBytes + len(text)
	}
	m.step(len(fields) + size/(4*bytesPerStep))
	m.hold(mapBytes + size)
	return fields
}

// listOf builds a list that a function answers with. The meter measures no other kind of list than []any.
func listOf[T, R any](m *meter, items []T, convert func(T) R) []any {
	m.holdItems(len(items))
	list := make([]any, len(items))
	for i, item := range items {
		list[i] = convert(item)
	}
	return list
}

func (m *meter) texts(items []string) []any {
	return listOf(m, items, func(text string) string {
		m.hold(len(text))
		return text
	})
}
