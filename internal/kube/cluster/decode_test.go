package cluster

import (
	"reflect"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"k8s.io/apimachinery/pkg/util/json"
)

func FuzzDecodingAgreesWithKubernetes(f *testing.F) {
	for _, text := range []string{
		`{}`, `null`, `[]`, `7`, `"a"`, " {\n\t\"a\" : [ ] , \"b\" : { } , \"c\" : [ true , false , null , [ [ 1 ] ] ] } ",
		`{"whole":[0,-0,-7,9223372036854775807,9223372036854775808],"not":[1.0,1e3,-2.5E-3]}`, `{"n":1e999}`, `{"n":[1e999,1]}`,
		`{"a\"\\":"\\","é":"привет \u00e9\n\ud83d\ude00\ud800\/","":""}`, "{\"bad\xff\":\"\xc3\"}", `{"a":{"b":1},"a":{"c":2}}`, `{"a":"]},:","b":["}"]}`,
		`{"list":[{"a":[1]},{"a":[1]},{"a":[12]},{"a":[1,2]},{"a":{"a":[1]}}]}`,
		`{"deep":` + strings.Repeat("[", 200) + strings.Repeat("]", 200) + "}",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !gjson.Valid(text) {
			return
		}
		got, err := decodeObject(text)
		var want Object
		if wantErr := json.Unmarshal([]byte(text), &want); (err == nil) != (wantErr == nil) || err == nil && !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %#v, %v; want %#v, %v", text, got, err, want, wantErr)
		}
	})
}
