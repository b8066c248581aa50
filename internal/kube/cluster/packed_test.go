package cluster

import (
	"strings"
	"testing"
)

func FuzzPackedTextComesBackWhole(f *testing.F) {
	long := strings.Repeat(`"key":"value",`, 20)
	for _, pair := range [][2]string{
		{"", ""}, {"", long}, {long, ""}, {long, long}, {long + `"a":1`, long}, {long, long + `"a":1`}, {`"a":"b",` + long, `"a":"",` + long},
		{`"a":"",` + long, `"a":"b\"c",` + long}, {long + "1", long + "2"},
	} {
		f.Add(pair[0], pair[1])
	}
	f.Fuzz(func(t *testing.T, earlier, text string) {
		if got := pack(text, packed{base: earlier}).String(); got != text {
			t.Errorf("after %q, %q came back as %q", earlier, text, got)
		}
	})
}

func TestAReplicaIsKeptAsItsDifferences(t *testing.T) {
	spec := `"},"spec":{` + strings.Repeat(`"key":"value",`, 100) + `"last":1}}`
	first := newItem(`{"metadata":{"name":"web-a`+spec, &podResource, nil)
	if second := newItem(`{"metadata":{"name":"web-bc`+spec, &podResource, first); second.Name != "web-bc" || len(second.json.edits) == 0 || len(second.json.edits) > 20 {
		t.Errorf("%s takes %d bytes of edits", second.Name, len(second.json.edits))
	}
}
