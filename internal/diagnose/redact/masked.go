package redact

import (
	"reflect"
	"slices"
	"strings"
	"sync"
)

// Masked returns a deep copy of value with every string masked, in exported fields, pointers, slices, map values and
// interfaces. Unexported fields, map keys and named string types stay as they are. A credential that gives itself away
// in one string is masked in all, and r remembers it. r may be nil.
//
// A field's tag holds for all that is inside it:
//
//	redact:"-"        untouched
//	redact:"command"  a command to paste, or a variable's value: only credentials go, and never out of a name or a path
//	redact:"output"   what the field Command of the same struct printed
func Masked[T any](r *Redactor, level Level, value T) T {
	if level == Nothing {
		return copied(value, copier{})
	}
	if r == nil {
		r = &Redactor{}
	}
	r.mu.Lock()
	defer r.mu.Unlock()

	discovered, classes := map[string][]span{}, map[string]class{}
	classOf := func(key string) class {
		c, known := classes[key]
		if !known {
			c = classOf(key)
			classes[key] = c
		}
		return c
	}
	own := copied(value, copier{
		list: r.learnArguments,
		edit: func(_ use, key, text string) string {
			if _, done := discovered[text]; !done {
				discovered[text] = r.discover(text)
			}
			if s, ok := r.named(classOf(key), text); ok {
				r.addCredential(text[s.start:s.end])
			}
			return text
		},
	})

	type job struct {
		use
		text string
	}
	done := map[job]string{} // replicas have the same messages
	return copied(own, copier{ownsLists: true, edit: func(u use, key, text string) string {
		if s, ok := r.named(classOf(key), text); ok {
			return r.mask(level, u, text, append([]span{s}, discovered[text]...))
		}
		masked, ok := done[job{u, text}]
		if !ok {
			masked = r.mask(level, u, text, discovered[text])
			done[job{u, text}] = masked
		}
		return masked
	}})
}

// copier makes a deep copy. Each of its functions may be nil.
type copier struct {
	edit      func(u use, key, text string) string // key is the text's own in a map
	list      func(items []string)
	ownsLists bool                      // the value is itself a fresh copy, so its lists, which are most of a result, can be edited in place
	pointers  map[pointer]reflect.Value // those copied so far, which ends a cycle
}

type pointer struct {
	address any
	use
}

func copied[T any](value T, c copier) T {
	c.pointers = map[pointer]reflect.Value{}
	c.detach(reflect.ValueOf(&value).Elem(), use{}, "")
	return value
}

// detach turns v, a shallow copy that can be set, into a deep one.
func (c copier) detach(v reflect.Value, u use, key string) {
	switch v.Kind() {
	case reflect.String:
		if v.Type() == reflect.TypeFor[string]() && v.Len() > 0 && !u.untouched && c.edit != nil {
			v.SetString(c.edit(u, key, v.String()))
		}
	case reflect.Struct:
		c.detachFields(v, u)
	case reflect.Pointer:
		c.detachPointer(v, u, key)
	case reflect.Interface:
		if !v.IsNil() {
			v.Set(c.copyOf(v.Elem(), u, key))
		}
	case reflect.Slice:
		if v.Len() == 0 {
			v.SetCap(0) // so that an append cannot reach the original
			return
		}
		if c.list != nil && !u.untouched && v.Type() == reflect.TypeFor[[]string]() {
			c.list(v.Interface().([]string))
		}
		if !c.ownsLists {
			fresh := reflect.MakeSlice(v.Type(), v.Len(), v.Len())
			reflect.Copy(fresh, v)
			v.Set(fresh)
		}
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			c.detach(v.Index(i), u, key)
		}
	case reflect.Map:
		if v.IsNil() {
			return
		}
		fresh := reflect.MakeMapWithSize(v.Type(), v.Len())
		for k, item := range v.Seq2() {
			name := ""
			if k.Kind() == reflect.String {
				name = k.String()
			}
			fresh.SetMapIndex(k, c.copyOf(item, u, name))
		}
		v.Set(fresh)
	}
}

func (c copier) copyOf(v reflect.Value, u use, key string) reflect.Value {
	fresh := reflect.New(v.Type()).Elem()
	fresh.Set(v)
	c.detach(fresh, u, key)
	return fresh
}

func (c copier) detachPointer(v reflect.Value, u use, key string) {
	if v.IsNil() || isOpaque(v.Type().Elem()) {
		return
	}
	id := pointer{v.Interface(), u}
	fresh, ok := c.pointers[id]
	if !ok {
		fresh = reflect.New(v.Type().Elem())
		fresh.Elem().Set(v.Elem())
		c.pointers[id] = fresh
		c.detach(fresh.Elem(), u, key)
	}
	v.Set(fresh)
}

// isOpaque reports a struct with nothing to mask, such as an error or a lock, whose address may be its meaning.
func isOpaque(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && len(layoutOf(t).fields) == 0
}

// isReachable includes an embedded struct of an unexported type, whose own fields may be exported.
func isReachable(f reflect.StructField) bool {
	return f.IsExported() || f.Anonymous && f.Type.Kind() == reflect.Struct
}

// layout is what a copy needs to know of a struct. Reflection is slow to say it, and a scan's result has millions.
type layout struct {
	command []int // the index of the field Command, if it has one
	fields  []taggedField
}

type taggedField struct {
	index int
	tag   string
}

var layouts sync.Map // of reflect.Type to *layout

func layoutOf(t reflect.Type) *layout {
	if known, ok := layouts.Load(t); ok {
		return known.(*layout)
	}
	l := &layout{}
	if f, ok := t.FieldByName("Command"); ok && f.Type.Kind() == reflect.String {
		l.command = f.Index
	}
	for i := range t.NumField() {
		if f := t.Field(i); isReachable(f) {
			l.fields = append(l.fields, taggedField{i, f.Tag.Get("redact")})
		}
	}
	layouts.Store(t, l)
	return l
}

func (c copier) detachFields(v reflect.Value, outer use) {
	l, original := layoutOf(v.Type()), ""
	if l.command != nil {
		if command, err := v.FieldByIndexErr(l.command); err == nil {
			original = command.String() // before it is masked itself
		}
	}
	for _, f := range l.fields {
		u := outer
		switch f.tag {
		case "-":
			u.untouched = true
		case "command":
			u.toPaste = true
		case "output":
			u.toPaste, u.printedBy = false, original
		}
		c.detach(v.Field(f.index), u, "")
	}
}

// learnArguments reads a list that may be a command, with a flag and its value as separate items.
func (r *Redactor) learnArguments(items []string) {
	if !slices.ContainsFunc(items, func(item string) bool { return strings.HasPrefix(item, "-") }) {
		return
	}
	var b strings.Builder
	for _, item := range items {
		b.WriteString(`"` + inJSON(item, false) + `",`)
	}
	r.search(b.String())
}
