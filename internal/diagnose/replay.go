package diagnose

import (
	"cmp"
	"errors"
	"time"

	"kubepier-docs/internal/diagnose/result"
	"kubepier-docs/internal/kube/snapshot"
	"kubepier-docs/internal/kube/worker"
)

// NewSnapshotEngine returns an engine that reads a snapshot, and must be closed. Without a namespace from the reader it
// looks where the snapshot was taken.
func NewSnapshotEngine(s *snapshot.Snapshot, namespace string, limits worker.Limits) (*Engine, error) {
	if err := (ScanRequest{Workload: s.Subject.Object}).Validate(); err != nil {
		return nil, err
	}
	c, err := s.Cluster(cmp.Or(namespace, s.Subject.Namespace))
	if err != nil {
		return nil, err
	}
	e := NewEngine(c, limits)
	e.Snapshot, e.hasOwnNamespace = &s.Header, namespace != ""
	return e, nil
}

// Origin says what the engine reads, as far as that is known without asking.
func (e *Engine) Origin() result.Origin {
	return result.Origin{Context: e.Cluster.Context, Time: e.Cluster.Now().UTC().Truncate(time.Second), Snapshot: e.Snapshot != nil}
}

// aimAtSubject makes a scan that says nothing of its scope the scan that the snapshot was taken of.
func (e *Engine) aimAtSubject(request ScanRequest) ScanRequest {
	if e.Snapshot == nil || e.hasOwnNamespace || request.AllNamespaces || cmp.Or(request.Workload, request.Namespace, request.namespaceOfValues()) != "" {
		return request
	}
	request.AllNamespaces = e.Snapshot.Subject == snapshot.Subject{}
	if !request.Named && request.Selector == "" {
		request.Workload = e.Snapshot.Subject.Object
	}
	return request
}

func (e *Engine) validateWait(wait Wait) error {
	if e.Snapshot != nil && wait.Time > 0 {
		return errors.New("a snapshot never changes, so there is nothing to wait for; leave out --wait")
	}
	return nil
}
