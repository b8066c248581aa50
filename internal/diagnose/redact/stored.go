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

// JSON masks a Kubernetes object, which still decodes as its kind, or the cells of its row.
func (r *Redactor) JSON(text string) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	object := gjson.Parse(text)
	o := outline{searched: []byte(text)}
	o.read(object, "", "", !isBuiltIn(object.Get("apiVersion").Str))
	discovered := r.discover(text)
	for i, s := range discovered { // a key or a quote that is never closed must not take the object's other fields with it
		if next, _ := slices.BinarySearchFunc(o.keys, s.start, func(key span, start int) int { return key.start - start }); next < len(o.keys) {
			discovered[i].end = min(s.end, o.keys[next].start)
		}
	}
	return replace(text, slices.Concat(
		o.literals, discovered, r.appliedIn(text),
		outside(r.occurrences(text, use{}, false), o.fixed),
		outside(outside(r.occurrences(string(o.searched), use{}, true), o.typed), o.keys),
	))
}

func isBuiltIn(apiVersion string) bool {
	group, _, _ := strings.Cut(apiVersion, "/")
	return group != "" && (!strings.Contains(group, ".") || strings.HasSuffix(group, ".k8s.io"))
}

// outline is where the parts of an object are, each list in order.
type outline struct {
	literals []span // env values and the last-applied annotation
	keys     []span
	typed    []span // numbers, times, amounts and what identifies an object, which an env value can equal only by chance
	fixed    []span // those of typed that Kubernetes defines, which a credential too can equal only by chance

	// searched is the text without the keys that Kubernetes defines. After a variable's name or "value", even "true" would
	// be masked, and with it a taint's value, or the label "env" beside a variable "env".
	searched []byte
}

var (
	identityKeys = wordSet(`apiVersion kind uid resourceVersion`)
	labelSets    = wordSet(`labels matchLabels selector nodeSelector`)
)

// read is told whether the value is in a part that its author shapes, such as a custom resource's spec.
func (o *outline) read(value gjson.Result, parent, key string, isFree bool) {
	whole := span{value.Index, value.Index + len(value.Raw)}
	switch {
	case value.IsArray():
		for _, item := range value.ForEach {
			o.read(item, parent, key, isFree)
		}
	case value.IsObject():
		isFree = isFree && key != "metadata" && !labelSets[key] || key == "data" || key == "annotations"
		for name, member := range value.ForEach {
			if o.keys = append(o.keys, span{name.Index, name.Index + len(name.Raw)}); !isFree {
				copy(o.searched[name.Index+1:], strings.Repeat("_", len(name.Raw)-2))
			}
			o.read(member, key, name.Str, isFree && (key != "" || !identityKeys[name.Str]))
		}
	case parent == "env" && key == "value" && value.Type == gjson.Number:
		o.literals = append(o.literals, whole)
	case value.Type == gjson.String && (parent == "env" && key == "value" || key == lastApplied):
		o.literals = append(o.literals, span{whole.start + 1, whole.end - 1})
	case value.Type != gjson.String, identityKeys[key], key == "caBundle", isTime(value.Str), isAmount(parent, key, value.Str):
		if o.typed = append(o.typed, whole); !isFree {
			o.fixed = append(o.fixed, whole)
		}
	}
}

func isTime(text string) bool {
	if !isDigit(at(text, 0)) {
		return false
	}
	_, err := time.Parse(time.RFC3339Nano, text)
	return err == nil
}

var (
	resourceLists = wordSet(`requests limits capacity allocatable allocatedResources overhead podFixed hard used min max default defaultRequest target current usage`)
	amountKeys    = wordSet(`sizeLimit divisor capacity maximumVolumeSize`)
)

func isAmount(parent, key, text string) bool {
	if !resourceLists[parent] && !amountKeys[key] {
		return false
	}
	_, err := resource.ParseQuantity(text)
	return err == nil
}
