package redact

import (
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"
	"k8s.io/apimachinery/pkg/api/resource"
)

// These mask at the level Export what a program will read again, and so keep its form.

// Lines masks a log, and leaves it as many lines as it had.
func (r *Redactor) Lines(text string) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	var spans []span
	for _, s := range joined(text, slices.Concat(r.discover(text), r.occurrences(text, use{}, true), r.appliedIn(text))) {
		for line := range strings.Lines(text[s.start:s.end]) {
			spans = append(spans, span{s.start, s.start + len(strings.TrimRight(line, "\r\n"))})
			s.start += len(line)
		}
	}
	return replace(text, spans)
}

// JSON masks a Kubernetes object, which still decodes as its kind.
func (r *Redactor) JSON(text string) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	var o outline
	o.read(gjson.Parse(text), "", "")
	discovered := r.discover(text)
	for i, s := range discovered { // a key or a quote that is never closed must not take the object's other fields with it
		if next, _ := slices.BinarySearchFunc(o.keys, s.start, func(key span, start int) int { return key.start - start }); next < len(o.keys) {
			discovered[i].end = min(s.end, o.keys[next].start)
		}
	}
	return replace(text, slices.Concat(
		o.literals, discovered, r.appliedIn(text),
		outside(r.occurrences(text, use{}, false), o.typed),
		outside(outside(r.occurrences(text, use{}, true), o.typed), o.keys),
	))
}

// outline is where the parts of an object are, each list in order.
type outline struct {
	literals []span // env values and the last-applied annotation
	keys     []span
	typed    []span // numbers, times, amounts and what identifies an object, which a value can equal only by chance
}

var identityKeys = []string{"apiVersion", "kind", "uid", "resourceVersion"}

func (o *outline) read(value gjson.Result, parent, key string) {
	whole := span{value.Index, value.Index + len(value.Raw)}
	switch {
	case value.IsArray():
		for _, item := range value.ForEach {
			o.read(item, parent, key)
		}
	case value.IsObject():
		for name, member := range value.ForEach {
			o.keys = append(o.keys, span{name.Index, name.Index + len(name.Raw)})
			o.read(member, key, name.Str)
		}
	case value.Type != gjson.String:
		o.typed = append(o.typed, whole)
	case parent == "env" && key == "value", key == lastApplied:
		o.literals = append(o.literals, span{whole.start + 1, whole.end - 1})
	case slices.Contains(identityKeys, key), isTime(value.Str), isAmount(parent, value.Str):
		o.typed = append(o.typed, whole)
	}
}

func isTime(text string) bool {
	if !isDigit(at(text, 0)) {
		return false
	}
	_, err := time.Parse(time.RFC3339Nano, text)
	return err == nil
}

var resourceLists = wordSet(`requests limits capacity allocatable allocatedResources overhead hard used`)

func isAmount(parent, text string) bool {
	if !resourceLists[parent] {
		return false
	}
	_, err := resource.ParseQuantity(text)
	return err == nil
}
