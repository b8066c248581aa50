package cluster

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
)

// pageSize is kubectl's.
const pageSize = 500

// Query selects objects.
type Query struct {
	Resource  Resource
	Namespace string // "" for all, and ignored for a resource that has none
	Name      string
	Labels    string
	Fields    string
}

func (q Query) access() Access {
	return Access{Group: q.Resource.Group, Resource: q.Resource.Resource, Namespace: q.Namespace, Name: q.Name}
}

// failure is for an error that is not the absence of a named object. An empty list is never a 404; a missing API is.
func (q Query) failure(err error) *Failure {
	failure := describeFailure(err, q.access().String())
	if apierrors.IsNotFound(err) {
		failure.Reason = Unavailable
	}
	return failure
}

// Reader reads objects for one run or one scan, each query at most once, so that all of the run sees one state.
// It is safe for concurrent use.
type Reader struct {
	ctx     context.Context
	cluster *Cluster
	client  rest.Interface
	share   *Share

	resources memo[string, Resource]
	items     memo[Query, []*Item]
	indexes   memo[indexKey, map[string][]*Item]
	previews  sync.Map // of Query to func([]*Item)

	mu      sync.Mutex
	outside []Query // those that went past the scan's namespace by themselves
}

// NewReader starts a reader whose requests end with ctx. share is nil, except in a scan.
func (s *Session) NewReader(ctx context.Context, share *Share) (*Reader, error) {
	client, err := restClient(ClientConfig(s.cluster.Server(), s))
	return &Reader{ctx: ctx, cluster: s.cluster, client: client, share: share}, err
}

func restClient(config *rest.Config) (rest.Interface, error) {
	config.NegotiatedSerializer = scheme.Codecs.WithoutConversion()
	return rest.UnversionedRESTClientFor(config)
}

// Resolve finds a resource by any name that kubectl takes for it.
func (r *Reader) Resolve(name string) (Resource, *Failure) {
	return r.resources.get(name, func() (Resource, *Failure) { return r.cluster.catalog.Resolve(r.ctx, name) })
}

// Find returns the objects that match. A named object that does not exist gives none, and no failure.
func (r *Reader) Find(query Query) ([]*Item, *Failure) {
	if !query.Resource.Namespaced {
		query.Namespace = ""
	}
	if items, ok := r.findShared(query); ok {
		return items, nil
	}
	return r.fetch(query)
}

func (r *Reader) fetch(query Query) ([]*Item, *Failure) {
	return r.items.get(query, func() ([]*Item, *Failure) {
		if query.Name != "" {
			return r.get(query)
		}
		return r.list(query)
	})
}

func (r *Reader) request(query Query) *rest.Request {
	root := Access{Group: query.Resource.Group, Version: query.Resource.Version}.URLPath()
	request := r.client.Get().AbsPath(root).NamespaceIfScoped(query.Namespace, query.Namespace != "").Resource(query.Resource.Resource)
	if query.Name != "" {
		return request.Name(query.Name)
	}
	request.Param("limit", strconv.Itoa(pageSize))
	if query.Labels != "" {
		request.Param("labelSelector", query.Labels)
	}
	if query.Fields != "" {
		request.Param("fieldSelector", query.Fields)
	}
	return request
}

func (r *Reader) get(query Query) ([]*Item, *Failure) {
	body, err := bodyOf(r.request(query).Do(r.ctx))
	// Only the API server's own word says that an object does not exist: a gateway sends 404 for a route that it lacks.
	if apierrors.IsNotFound(err) && !apierrors.IsUnexpectedServerError(err) {
		return nil, nil
	}
	answer := parse(body)
	if err == nil {
		err = checkJSON(answer, query)
	}
	if err != nil {
		return nil, query.failure(err)
	}
	return keep([]*Item{newItem(answer.Raw, &query.Resource, nil)}, query)
}

func (r *Reader) list(query Query) ([]*Item, *Failure) {
	var items []*Item
	var last *Item
	failure := r.eachPage(query, runtime.ContentTypeJSON, func(body []byte, isFirst bool) (string, func() error, error) {
		next, read, err := jsonPage(body, query, func(text string) error {
			last = newItem(text, &query.Resource, last)
			items = append(items, last)
			return nil
		})
		return next, func() error {
			if isFirst {
				items = nil
			}
			before := len(items)
			if err := read(); err != nil {
				return err
			}
			if preview, ok := r.previews.Load(query); ok {
				preview.(func([]*Item))(items[before:])
			}
			return nil
		}, err
	})
	return items, failure
}

func bodyOf(result rest.Result) ([]byte, error) {
	body, _ := result.Raw()
	return body, result.Error()
}

// parse does not copy the body, which nothing changes: a page of Pods has megabytes.
func parse(body []byte) gjson.Result { return gjson.Parse(asString(body)) }

// jsonPage returns the token of the next page, and a function that visits the items of this one.
func jsonPage(body []byte, query Query, visit func(item string) error) (next string, read func() error, _ error) {
	page := parse(body)
	return strings.Clone(page.Get("metadata.continue").Str), func() error {
		err := checkJSON(page, query)
		for _, item := range page.Get("items").Array() {
			if err == nil {
				err = visit(item.Raw)
			}
		}
		return err
	}, nil
}

func checkJSON(answer gjson.Result, query Query) error {
	if !answer.IsObject() || !gjson.Valid(answer.Raw) {
		return errors.New("the answer is not a JSON object")
	}
	// A custom resource chooses the kind of its lists, so for those only the version is known.
	version, kind := answer.Get("apiVersion").Str, answer.Get("kind").Str
	isOther := scheme.Scheme.Recognizes(query.Resource.GroupVersion().WithKind(kind)) && kind != query.Resource.Kind && kind != query.Resource.Kind+"List"
	if version != query.Resource.GroupVersion().String() || isOther {
		return fmt.Errorf("the answer is a %s of %s", kind, version)
	}
	return nil
}

// eachPage opens each page of a list, and reads it while the server makes the next. When the server has dropped the list
// in between, it starts again from the first page, once.
func (r *Reader) eachPage(query Query, accept string, open func(body []byte, isFirst bool) (next string, read func() error, err error)) *Failure {
	var reading errgroup.Group
	next, restarted := "", false
	for {
		request := r.request(query).SetHeader("Accept", accept)
		if next != "" {
			request.Param("continue", next)
		}
		body, err := bodyOf(request.Do(r.ctx))
		if err := reading.Wait(); err != nil {
			return query.failure(err)
		}
		if (apierrors.IsResourceExpired(err) || apierrors.IsGone(err)) && !restarted {
			next, restarted = "", true
			continue
		}
		var read func() error
		if err == nil {
			next, read, err = open(body, next == "")
		}
		if err == nil && next == "" {
			if err = read(); err == nil {
				return nil
			}
		}
		if err != nil {
			return query.failure(err)
		}
		reading.Go(read)
	}
}

// memo computes each key's answer once, however many goroutines ask.
type memo[K comparable, V any] struct{ answers sync.Map }

func (m *memo[K, V]) get(key K, compute func() (V, *Failure)) (V, *Failure) {
	answer, ok := m.answers.Load(key)
	if !ok {
		answer, _ = m.answers.LoadOrStore(key, sync.OnceValues(compute))
	}
	return answer.(func() (V, *Failure))()
}
