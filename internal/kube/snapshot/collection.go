package snapshot

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"kubepier-docs/internal/kube/cluster"
)

type resourceKey struct {
	Group       string `json:"group,omitempty"`
	Version     string `json:"version"`
	Resource    string `json:"resource"`
	Subresource string `json:"subresource,omitempty"`
}

func resourceKeyOf(a cluster.Access) resourceKey {
	return resourceKey{a.Group, a.Version, a.Resource, a.Subresource}
}

func (k resourceKey) groupResource() schema.GroupResource {
	return schema.GroupResource{Group: k.Group, Resource: k.Resource}
}

// String is the name that kubectl and RBAC have for the resource.
func (k resourceKey) String() string {
	return strings.TrimSuffix(k.groupResource().String()+"/"+k.Subresource, "/")
}

// collection is what was saved of one resource.
type collection struct {
	ListKind string          `json:"listKind,omitempty"`
	Columns  json.RawMessage `json:"columns,omitempty"` // of the server's table
	Warnings []string        `json:"warnings,omitempty"`
	Scopes   []*scope        `json:"scopes"`

	objects []object        // by key
	named   map[string]bool // while recording, the keys that were asked for by name
}

func (c *collection) answer(r request) (*http.Response, error) {
	if r.live != nil && r.access.Name != "" {
		if c.named == nil {
			c.named = map[string]bool{}
		}
		c.named[r.access.Namespace+"/"+r.access.Name] = true
	}
	response, err := c.lookUp(r)
	if response == nil && err == nil && r.live != nil {
		c.save(r)
		response, err = c.lookUp(r)
	}
	if response == nil && err == nil {
		return nil, r.notCaptured()
	}
	if response != nil {
		response.Header["Warning"] = c.Warnings
	}
	return response, err
}

// lookUp returns neither a response nor an error when the answer was not saved.
func (c *collection) lookUp(r request) (*http.Response, error) {
	key, wanted := resourceKeyOf(r.access), selectionOf(r)
	if i, isSaved := slices.BinarySearchFunc(c.objects, wanted.Namespace+"/"+wanted.Name, byKey); isSaved {
		return c.write(r, c.objects[i:i+1], ""), nil
	}
	terms, isValid := wanted.terms(key.String())
	for _, s := range c.Scopes {
		isInDoubt := false
		matches := s.narrowedTo(terms, &isInDoubt)
		switch {
		case s.Refusal != nil && s.isSameAs(wanted, terms):
			return s.Refusal.answer()
		case matches == nil || !isValid:
		case wanted.Name == "":
			if page, next := c.page(r, matches); !isInDoubt {
				return c.write(r, page, next), nil
			}
		case key.Subresource == "":
			status := apierrors.NewNotFound(key.groupResource(), wanted.Name).ErrStatus
			status.TypeMeta = metav1.TypeMeta{APIVersion: "v1", Kind: "Status"}
			body, err := json.Marshal(status)
			return respondJSON(http.StatusNotFound, body), err
		}
	}
	return nil, nil
}

// page returns the key at which the next page starts, if there is one.
func (c *collection) page(r request, matches func(object) bool) (page []object, next string) {
	prefix := ""
	if r.access.Namespace != "" {
		prefix = r.access.Namespace + "/"
	}
	limit, _ := strconv.Atoi(r.query.Get("limit"))
	start, _ := slices.BinarySearchFunc(c.objects, max(prefix, r.query.Get("continue")), byKey)
	for _, o := range c.objects[start:] {
		switch {
		case !strings.HasPrefix(o.key, prefix):
			return page, ""
		case !matches(o):
		case len(page) == limit && limit > 0:
			return page, o.key
		default:
			page = append(page, o)
		}
	}
	return page, ""
}

// write puts objects in the form that was asked for. Like a server, it falls back on plain JSON.
func (c *collection) write(r request, objects []object, next string) *http.Response {
	isTable := strings.Contains(r.accept, "as=Table") && c.Columns != nil && !slices.ContainsFunc(objects, func(o object) bool { return o.cells == "" })
	if r.access.Name != "" && !isTable {
		return respondJSON(http.StatusOK, []byte(objects[0].json))
	}
	version, kind, member := schema.GroupVersion{Group: r.access.Group, Version: r.access.Version}, c.ListKind, `"items"`
	if isTable {
		version, kind, member = metav1.SchemeGroupVersion, "Table", `"columnDefinitions":`+string(c.Columns)+`,"rows"`
	}
	body := fmt.Appendf(nil, `{"kind":%s,"apiVersion":%s,"metadata":{"continue":%s},%s:[`, quoted(kind), quoted(version.String()), quoted(next), member)
	for i, o := range objects {
		if i > 0 {
			body = append(body, ',')
		}
		switch {
		case !isTable:
			body = append(body, o.json...)
		case r.query.Get("includeObject") == string(metav1.IncludeObject):
			body = fmt.Appendf(body, `{"cells":%s,"object":%s}`, o.cells, o.json)
		default:
			body = fmt.Appendf(body, `{"cells":%s,"object":{"kind":"PartialObjectMetadata","apiVersion":"meta.k8s.io/v1","metadata":%s}}`,
				o.cells, gjson.Get(o.json, "metadata").Raw)
		}
	}
	return respondJSON(http.StatusOK, append(body, "]}"...))
}

func quoted(text string) []byte { return gjson.AppendJSONString(nil, text) }
