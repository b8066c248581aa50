package snapshot

import (
	"bytes"
	"cmp"
	"encoding/json"
	"net/url"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"kubepier-docs/internal/kube/cluster"
)

// asTable brings objects and their rows in one answer, so that both show the same moment.
const asTable = "application/json;as=Table;v=v1;g=meta.k8s.io," + runtime.ContentTypeJSON

// save reads from the cluster the objects that r selects.
func (c *collection) save(r request) {
	s := &scope{selection: selectionOf(r)}
	var objects []object
	objects, s.Refusal = c.read(r, asTable)
	// An empty table does not say what kind it is of, and a server may leave the objects out of its rows.
	if s.Refusal == nil && c.ListKind == "" || s.Refusal != nil && s.Refusal.Reason == cluster.NotCaptured {
		objects, s.Refusal = c.read(r, runtime.ContentTypeJSON)
	}
	s.prepare(resourceKeyOf(r.access).String())
	if s.hasSelectors() {
		for _, o := range objects {
			s.Members = append(s.Members, o.key)
		}
		slices.Sort(s.Members)
	}
	// The cluster moves on meanwhile. What has been answered once is answered the same ever after.
	objects = slices.DeleteFunc(objects, func(o object) bool {
		_, isSaved := slices.BinarySearchFunc(c.objects, o.key, byKey)
		return isSaved || slices.ContainsFunc(c.Scopes, func(earlier *scope) bool {
			return earlier.isWhole && !earlier.hasSelectors() && earlier.Name == "" && (earlier.Namespace == "" || earlier.Namespace == o.namespace())
		})
	})
	c.Scopes = append(c.Scopes, s)
	c.objects = append(c.objects, objects...)
	sortObjects(c.objects)
}

func sortObjects(objects []object) {
	slices.SortFunc(objects, func(a, b object) int { return byKey(a, b.key) })
}

func (c *collection) read(r request, accept string) (objects []object, refused *refusal) {
	query := url.Values{"includeObject": {string(metav1.IncludeObject)}}
	if r.access.Name == "" {
		query.Set("limit", "500")
	}
	for _, name := range []string{"labelSelector", "fieldSelector"} {
		if selector := r.query.Get(name); selector != "" {
			query.Set(name, selector)
		}
	}
	session := r.live.NewSession(cluster.Budget{Requests: cluster.RunBudget.Requests, Bytes: MaxUnpacked})
	for {
		text, header, refused := r.fetch(session, query, accept)
		if refused != nil {
			return nil, refused
		}
		var compact bytes.Buffer // the file has an object on each line
		if err := json.Compact(&compact, []byte(text)); err != nil {
			return nil, refusalOf(err)
		}
		page := gjson.Parse(compact.String())
		found, areNamed := c.objectsIn(page, r.access.Name != "")
		if !areNamed {
			return nil, refusalOf(r.notCaptured())
		}
		objects, c.Warnings = append(objects, found...), header["Warning"]
		next := page.Get("metadata.continue").Str
		if next == "" {
			return objects, nil
		}
		query.Set("continue", next)
	}
}

// objectsIn reads a table, a list or one object, and learns the resource's kind and columns from it.
func (c *collection) objectsIn(page gjson.Result, isOne bool) (objects []object, areNamed bool) {
	areNamed = true
	add := func(item, cells gjson.Result) {
		o, isNamed := newObject(item.Raw, cells.Raw)
		objects, areNamed = append(objects, o), areNamed && isNamed
	}
	switch version, kind := page.Get("apiVersion").Str, page.Get("kind").Str; {
	case kind == "Table" && version == metav1.SchemeGroupVersion.String():
		for _, row := range page.Get("rows").Array() {
			add(row.Get("object"), row.Get("cells"))
		}
		if columns := page.Get("columnDefinitions"); columns.Get("#").Int() > 0 {
			c.Columns = json.RawMessage(columns.Raw)
		}
	case isOne:
		add(page, gjson.Result{})
	default:
		c.ListKind = kind
		// A list leaves these out of its items, and an item may be asked for by itself.
		typeMeta := `{"kind":` + string(quoted(strings.TrimSuffix(kind, "List"))) + `,"apiVersion":` + string(quoted(version)) + ","
		for _, item := range page.Get("items").Array() {
			if !item.Get("kind").Exists() && item.Get("metadata").Exists() {
				item.Raw = typeMeta + item.Raw[1:]
			}
			add(item, gjson.Result{})
		}
	}
	if len(objects) > 0 {
		c.ListKind = cmp.Or(c.ListKind, gjson.Get(objects[0].json, "kind").Str+"List")
		areNamed = areNamed && c.ListKind != "PartialObjectMetadataList"
	}
	if !areNamed {
		c.ListKind = ""
	}
	return objects, areNamed
}
