package cluster

import (
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

var podResource = Resource{GroupVersionResource: schema.GroupVersionResource{Version: "v1", Resource: "pods"}, Kind: "Pod", Namespaced: true}

func TestAnItemDecodesWithoutItsManagedFields(t *testing.T) {
	want := Object{"apiVersion": "v1", "kind": "Pod", "metadata": Object{"name": "web"}, "spec": Object{"priority": int64(7)}}
	for _, metadata := range []string{
		`{"name":"web"}`,
		`{"managedFields":[{"f:]":"}\""}],"name":"web"}`,
		"{\n  \"name\": \"web\",\n  \"managedFields\": [ {} ]\n}",
	} {
		got, failure := newItem(`{"metadata":`+metadata+`,"spec":{"priority":7}}`, &podResource, nil).Decode()
		if failure != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, %v", metadata, got, failure)
		}
	}
}

func TestSelectorsReadAnItemAsTheServerWould(t *testing.T) {
	items := []*Item{
		newItem(`{"metadata":{"name":"a","namespace":"loja","labels":{"app.kubernetes.io/name":"web","empty":""}},"spec":{"hostNetwork":true,"nodeName":null}}`, &podResource, nil),
		newItem(`{"metadata":{"name":"b","namespace":"idle"},"spec":{"nodeName":"agent-0","priority":7}}`, &podResource, nil),
	}
	for query, want := range map[Query][]string{
		{}:                                      {"a", "b"},
		{Namespace: "idle"}:                     {"b"},
		{Labels: "app.kubernetes.io/name=web"}:  {"a"},
		{Labels: "app.kubernetes.io/name!=web"}: {"b"},
		{Labels: "empty"}:                       {"a"},
		{Labels: "!empty"}:                      {"b"},
		{Fields: "spec.nodeName="}:              {"a"},
		{Fields: "spec.hostNetwork=true"}:       {"a"},
		{Fields: "spec.priority=7"}:             {"b"},
		{Fields: "spec.node*=agent-0"}:          nil,
		{Fields: "@this.spec.nodeName=agent-0"}: nil,
	} {
		kept, failure := keep(items, query)
		var got []string
		for _, item := range kept {
			got = append(got, item.Name)
		}
		if failure != nil || !slices.Equal(got, want) {
			t.Errorf("%+v: got %v, %v; want %v", query, got, failure, want)
		}
	}
}

func TestAListThatIsNotWholeJSONIsAFailure(t *testing.T) {
	for _, body := range []string{"", "<html>Sign in</html>", "[]", `{"items":[{"metadata":{"name":"web"}}`, `{"items":[{"n":1e999}]}`, `{"items":[7]}`} {
		s := newServer(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) })
		reader, err := connect(t, s.URL, 0).NewSession(CheckBudget).NewReader(t.Context(), nil)
		if err != nil {
			t.Fatal(err)
		}
		items, failure := reader.Find(Query{Resource: podResource})
		if failure == nil {
			_, failure = Objects(items)
		}
		if failure == nil {
			t.Errorf("%q passed for a list of %d", body, len(items))
		}
	}
}
