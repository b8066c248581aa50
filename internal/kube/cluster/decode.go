package cluster

import (
	"hash/maphash"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/util/json"
)

// decoder turns valid JSON into what apimachinery's json.Unmarshal does, several times faster: it sizes each map once,
// and its strings are parts of the text. A scan decodes every Pod of a cluster.
type decoder struct {
	text   string
	at     int
	keys   []string // of the objects that are open
	values []any    // of the objects and lists that are open
	failed bool
	recent [256]member // by a hash of the key
}

// member is a list or an object that was decoded before.
type member struct {
	text  string
	value any
}

var (
	decoders = sync.Pool{New: func() any { return &decoder{} }}
	seed     = maphash.MakeSeed()
)

// decodeObject takes text that is known to be valid. It leaves all that is out of the ordinary to apimachinery.
func decodeObject(text string) (object Object, err error) {
	d := decoders.Get().(*decoder)
	defer decoders.Put(d)
	d.text, d.at, d.failed = text, 0, false
	if object, ok := d.value(0).(Object); ok && !d.failed {
		return object, nil
	}
	err = json.Unmarshal([]byte(text), &object)
	return object, err
}

// next returns the first byte of the next value or key, or the bracket that ends them.
func (d *decoder) next() byte {
	for ; d.at < len(d.text); d.at++ {
		if c := d.text[d.at]; c > ' ' && c != ',' && c != ':' {
			return c
		}
	}
	d.failed = true
	return 0
}

func (d *decoder) value(depth int) any {
	const ordinaryDepth = 100
	first := d.next()
	if d.failed = d.failed || depth > ordinaryDepth; d.failed {
		return nil
	}
	switch first {
	case '"':
		return d.quoted()
	case '{':
		return d.object(depth)
	case '[':
		return d.list(depth)
	}
	start := d.at
	for d.at < len(d.text) && d.text[d.at] > ' ' && d.text[d.at] != ',' && d.text[d.at] != ']' && d.text[d.at] != '}' {
		d.at++
	}
	switch first {
	case 't', 'f':
		return first == 't'
	case 'n':
		return nil
	}
	if whole, err := strconv.ParseInt(d.text[start:d.at], 10, 64); err == nil {
		return whole
	}
	number, err := strconv.ParseFloat(d.text[start:d.at], 64)
	d.failed = err != nil
	return number
}

func (d *decoder) object(depth int) Object {
	keys, values := len(d.keys), len(d.values)
	for d.at++; d.next() == '"' && !d.failed; {
		key := d.quoted()
		d.keys = append(d.keys, key)
		value := d.member(key, depth+1)
		d.values = append(d.values, value)
	}
	d.at++
	object := make(Object, len(d.keys)-keys)
	for i, key := range d.keys[keys:] {
		object[key] = d.values[values+i]
	}
	d.keys, d.values = d.keys[:keys], d.values[:values]
	return object
}

// member reuses the last value of its key if that had the same text, as most of a replica's have. The outermost are
// always new, since Decode changes them.
func (d *decoder) member(key string, depth int) any {
	if first := d.next(); first != '{' && first != '[' || depth < 2 {
		return d.value(depth)
	}
	start, last := d.at, &d.recent[uint8(maphash.String(seed, key))+uint8(depth)]
	if last.text != "" && strings.HasPrefix(d.text[start:], last.text) {
		d.at += len(last.text)
		return last.value
	}
	value := d.value(depth)
	if !d.failed {
		*last = member{d.text[start:d.at], value}
	}
	return value
}

func (d *decoder) list(depth int) []any {
	values := len(d.values)
	for d.at++; d.next() != ']' && !d.failed; {
		value := d.value(depth + 1)
		d.values = append(d.values, value)
	}
	d.at++
	list := append([]any{}, d.values[values:]...)
	d.values = d.values[:values]
	return list
}

func (d *decoder) quoted() string {
	start, isPlain := d.at, true
	for d.at++; d.at < len(d.text) && d.text[d.at] != '"'; d.at++ {
		if c := d.text[d.at]; c == '\\' {
			d.at++
			isPlain = false
		} else if c >= utf8.RuneSelf {
			isPlain = false
		}
	}
	if d.at++; d.at > len(d.text) {
		d.failed = true
		return ""
	}
	if text := d.text[start+1 : d.at-1]; isPlain || !strings.Contains(text, `\`) && utf8.ValidString(text) {
		return text
	}
	var text string
	d.failed = d.failed || json.Unmarshal([]byte(d.text[start:d.at]), &text) != nil
	return text
}
