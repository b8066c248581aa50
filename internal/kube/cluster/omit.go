package cluster

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
	"google.golang.org/protobuf/encoding/protowire"
)

// omission is the fields that are cut out of an object before it is decoded, by their names in JSON or their numbers in
// protobuf. That of a field which goes whole is empty.
type omission[K comparable] map[K]omission[K]

func (o omission[K]) under(key K) omission[K] {
	if o[key] == nil {
		o[key] = omission[K]{}
	}
	return o[key]
}

func omissionsOf(root reflect.Type, paths []string) (omission[string], omission[protowire.Number]) {
	inJSON, inProtobuf := omission[string]{}, omission[protowire.Number]{}
	for _, path := range paths {
		byName, byNumber, t := inJSON, inProtobuf, root
		for name := range strings.SplitSeq(path, ".") {
			byName = byName.under(name)
			for _, field := range fieldsTo(t, name) {
				number, _ := strconv.Atoi(strings.Split(field.Tag.Get("protobuf"), ",")[1])
				byNumber, t = byNumber.under(protowire.Number(number)), field.Type
			}
		}
	}
	return inJSON, inProtobuf
}

// fieldsTo finds a field by its name in JSON, after the struct that it is inlined from, if any.
func fieldsTo(t reflect.Type, name string) (fields []reflect.StructField) {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	all := reflect.VisibleFields(t)
	i := slices.IndexFunc(all, func(field reflect.StructField) bool { return strings.Split(field.Tag.Get("json"), ",")[0] == name })
	if i < 0 {
		panic(fmt.Sprintf("%s has no field %s", t, name)) // the paths are the program's own
	}
	for depth := range all[i].Index {
		fields = append(fields, t.FieldByIndex(all[i].Index[:depth+1]))
	}
	return fields
}

// cutJSON appends what is left of a value.
func cutJSON(brief []byte, o omission[string], value gjson.Result) []byte {
	if value.Type != gjson.JSON {
		return append(brief, value.Raw...)
	}
	brief = append(brief, value.Raw[0])
	start, isList := len(brief), value.IsArray()
	value.ForEach(func(key, member gjson.Result) bool {
		inner := o
		if !isList {
			inner = o[key.Str]
		}
		if inner != nil && len(inner) == 0 {
			return true
		}
		if len(brief) > start {
			brief = append(brief, ',')
		}
		if !isList {
			brief = append(append(brief, key.Raw...), ':')
		}
		if inner == nil {
			brief = append(brief, member.Raw...)
		} else {
			brief = cutJSON(brief, inner, member)
		}
		return true
	})
	if isList {
		return append(brief, ']')
	}
	return append(brief, '}')
}

// cutProtobuf appends what is left of a message.
func cutProtobuf(brief []byte, o omission[protowire.Number], message []byte) ([]byte, error) {
	err := eachField(message, func(number protowire.Number, whole, content []byte) (err error) {
		switch inner := o[number]; {
		case inner == nil:
			brief = append(brief, whole...)
		case len(inner) > 0:
			brief = protowire.AppendTag(brief, number, protowire.BytesType)
			start := len(brief)
			brief, err = cutProtobuf(brief, inner, content)
			var length [10]byte
			brief = slices.Insert(brief, start, protowire.AppendVarint(length[:0], uint64(len(brief)-start))...)
		}
		return err
	})
	return brief, err
}

// eachField visits a message's fields: each one whole, and its content if it has a length.
func eachField(message []byte, visit func(number protowire.Number, whole, content []byte) error) error {
	for len(message) > 0 {
		number, form, size := protowire.ConsumeField(message)
		if size < 0 {
			return errors.New("the answer is not whole protobuf")
		}
		content := []byte{}
		if form == protowire.BytesType {
			_, _, tag := protowire.ConsumeTag(message)
			content, _ = protowire.ConsumeBytes(message[tag:])
		}
		if err := visit(number, message[:size], content); err != nil {
			return err
		}
		message = message[size:]
	}
	return nil
}
