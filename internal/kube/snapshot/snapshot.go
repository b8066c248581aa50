// Package snapshot keeps what was read of a cluster, and answers for that cluster afterwards.
//
// It keeps objects by resource and scope, and logs by container, so it can answer any question that is narrower than what
// was saved, however that is asked. Any other gets the failure NotCaptured. docs/use/snapshots.md has the file's format.
package snapshot

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/url"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/runtime"

	"kubepier-docs/internal/kube/cluster"
)

// Header says what a snapshot is of.
type Header struct {
	Time             time.Time `json:"time"` // the API server's, when the reading began
	Server           string    `json:"server"`
	Context          string    `json:"context"`
	ContextNamespace string    `json:"contextNamespace"`
	Subject          Subject   `json:"subject"`
	Altered          []Altered `json:"altered,omitempty"`
}

// Subject is what was scanned.
type Subject struct {
	Namespace string `json:"namespace,omitempty"` // "" for all
	Object    string `json:"object,omitempty"`    // KIND/NAME
}

// Altered is a finding that comes out differently once its objects are masked.
type Altered struct {
	Guide     string `json:"guide"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`

	// What the cluster itself gave:
	Verdict string   `json:"verdict"`
	Found   []string `json:"found,omitempty"`

	// The ids of what differs:
	Causes []string `json:"causes,omitempty"`
	Fixes  []string `json:"fixes,omitempty"`
	Checks []string `json:"checks,omitempty"`
}

// Parts lists the ids of what differs, or else the verdict.
func (a Altered) Parts() []string {
	if parts := slices.Concat(a.Causes, a.Fixes, a.Checks); len(parts) > 0 {
		return parts
	}
	return []string{a.Verdict}
}

// Snapshot is a cluster as it was read once. It is a cluster.StandIn, and safe for concurrent use.
type Snapshot struct {
	Header

	documents   shelf[documentKey, document]
	collections shelf[resourceKey, collection]
	logs        shelf[logKey, containerLog]

	live *cluster.Cluster // nil unless it is being recorded
}

// Record starts a snapshot that reads from live, and keeps, whatever it is asked for and lacks. So those who ask see
// what a later reader of the snapshot will.
func Record(live *cluster.Cluster) *Snapshot {
	return &Snapshot{live: live, Header: Header{
		Time: live.Now().UTC(), Server: live.Server(), Context: live.Context, ContextNamespace: live.ContextNamespace,
	}}
}

// Cluster is the cluster that the snapshot stands in for. namespace is the reader's choice, or "".
func (s *Snapshot) Cluster(namespace string) (*cluster.Cluster, error) {
	return cluster.OpenStandIn(s, cluster.Identity{Server: s.Server, Context: s.Context, ContextNamespace: s.ContextNamespace, Time: s.Time}, namespace)
}

// Answer implements cluster.StandIn.
func (s *Snapshot) Answer(ctx context.Context, access cluster.Access, query url.Values, accept string) (*http.Response, error) {
	asked := request{ctx: ctx, access: access, query: query, accept: accept, now: s.Time, live: s.live}
	switch {
	case access.Path != "":
		return s.documents.use(documentKeyOf(asked), asked, (*document).answer)
	case access.Subresource == "log":
		return s.logs.use(logKeyOf(asked), asked, (*containerLog).answer)
	default:
		return s.collections.use(resourceKeyOf(access), asked, (*collection).answer)
	}
}

// request is one that the guard has let through.
type request struct {
	ctx    context.Context
	access cluster.Access
	query  url.Values
	accept string
	now    time.Time
	live   *cluster.Cluster // where to get what is lacking, if anywhere
}

func (r request) notCaptured() error {
	return &cluster.Failure{Reason: cluster.NotCaptured, Detail: r.access.String()}
}

// shelf holds the things of one sort. Each has its own lock, so that one is read from the cluster only once, and others meanwhile.
type shelf[K comparable, V any] struct {
	mu      sync.Mutex
	entries map[K]*entry[V]
}

type entry[V any] struct {
	sync.Mutex
	value V
}

func (s *shelf[K, V]) at(key K, create bool) *entry[V] {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.entries[key] == nil && create {
		if s.entries == nil {
			s.entries = map[K]*entry[V]{}
		}
		s.entries[key] = &entry[V]{}
	}
	return s.entries[key]
}

func (s *shelf[K, V]) use(key K, r request, answer func(*V, request) (*http.Response, error)) (*http.Response, error) {
	e := s.at(key, r.live != nil)
	if e == nil {
		return nil, r.notCaptured()
	}
	if r.live != nil { // otherwise nothing changes
		e.Lock()
		defer e.Unlock()
	}
	return answer(&e.value, r)
}

// each visits everything on the shelf, in no order. It waits for a reading that its caller gave up on.
func (s *shelf[K, V]) each(visit func(K, *V)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for key, e := range s.entries {
		e.Lock()
		visit(key, &e.value)
		e.Unlock()
	}
}

func respond(code int, contentType string, body []byte) *http.Response {
	return &http.Response{
		StatusCode: code, Status: http.StatusText(code),
		Header: http.Header{"Content-Type": {contentType}}, Body: io.NopCloser(bytes.NewReader(body)),
	}
}

func respondJSON(code int, body []byte) *http.Response {
	return respond(code, runtime.ContentTypeJSON, body)
}
