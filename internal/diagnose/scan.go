package diagnose

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"kubepier-docs/internal/cause"
	"kubepier-docs/internal/cluster"
)

// ScanRequest asks which objects show the symptom of some guide.
type ScanRequest struct {
	Guides        []Guide
	Lang          string
	Named         bool // the reader chose the guides, so those about cluster-scoped objects join in
	Namespace     string
	AllNamespaces bool
	Selector      string
	Values        map[string]string // the reader's, for each guide that declares them
	Observe       func(body []byte) // as in Request
	Progress      func(Progress)    // called one at a time, if set
}

// Progress is how far a scan is with one guide. Total is 0 while its objects are being listed.
type Progress struct {
	Title       string
	Done, Total int
}

// Scan is the result of a scan, or of diagnosing a workload.
type Scan struct {
	SchemaVersion int `json:"schemaVersion"`
	Origin
	Namespace string `json:"namespace,omitempty"` // empty for all
	Selector  string `json:"selector,omitempty"`
	// Workload is the object that was asked about, with all that it owns.
	Workload *Target `json:"workload,omitempty"`

	Results   []*Result   `json:"results"` // one for each object whose verdict is not clear
	Unchecked []Unchecked `json:"unchecked"`
	Looked    []Looked    `json:"looked"`

	newestHarmless time.Time // when the last of the objects that Looked counts as harmless was created
}

// Unchecked is a guide that could not be applied, or an object that no guide covers.
type Unchecked struct {
	Guide  string `json:"guide,omitempty"`
	Title  string `json:"title,omitempty"`
	Target *Ref   `json:"target,omitempty"`
	cluster.Failure
	// Similar holds the nearest names, when the scan's namespace does not exist.
	Similar []string `json:"similar,omitempty"`
}

// Looked is what one guide was applied to.
type Looked struct {
	Guide string `json:"guide"`
	Title string `json:"title"`
	Kind  string `json:"kind"`
	Count int    `json:"count"`
	// Harmless counts the objects that show the symptom for a reason that is no alarm, such as starting.
	Harmless int `json:"harmless"`
}

// Verdict is a problem if any result is one, else unknown if anything is unknown or unchecked.
func (s *Scan) Verdict() Verdict {
	switch {
	case slices.ContainsFunc(s.Results, func(r *Result) bool { return r.Verdict == VerdictProblem }):
		return VerdictProblem
	case len(s.Results) > 0 || len(s.Unchecked) > 0:
		return VerdictUnknown
	default:
		return VerdictClear
	}
}

// HasNewcomers reports whether an object that was created since a time shows a symptom, so far harmlessly. In a
// workload any object counts: one that is leaving has yet to be replaced.
func (s *Scan) HasNewcomers(since time.Time) bool {
	if s.Workload != nil {
		return !s.newestHarmless.IsZero()
	}
	return !s.newestHarmless.Before(since.Truncate(time.Second))
}

type scanner struct {
	*look
	request ScanRequest
	scan    *Scan
}

func (e *Engine) newScanner(ctx context.Context, request ScanRequest) *scanner {
	request.Namespace = cmp.Or(request.Namespace, e.Cluster.Namespace())
	if request.AllNamespaces {
		request.Namespace = ""
	}
	request.Guides = slices.DeleteFunc(slices.Clone(request.Guides), func(g Guide) bool { return !g.Scannable() })
	l := e.newLook(ctx, request.Lang, &cluster.Share{AllNamespaces: request.AllNamespaces}, request.Observe)
	return &scanner{look: l, request: request, scan: &Scan{
		SchemaVersion: SchemaVersion, Origin: l.origin, Namespace: request.Namespace, Selector: request.Selector,
		Results: []*Result{}, Unchecked: []Unchecked{}, Looked: []Looked{},
	}}
}

// Scan looks for the symptoms of guides. It runs their causes, and none of their checks.
func (e *Engine) Scan(ctx context.Context, request ScanRequest) *Scan {
	s := e.newScanner(ctx, request)
	for _, g := range s.request.Guides {
		notify(request.Progress, Progress{Title: g.Title})
		resource, failure := s.resolve(g.TargetKind())
		if failure == nil && !resource.Namespaced && !request.Named && !request.AllNamespaces {
			continue
		}
		var objects []cluster.Object
		if failure == nil {
			objects, failure = s.find(cluster.Query{Resource: resource, Namespace: s.request.Namespace, Labels: request.Selector})
		}
		var similar []string
		if failure == nil && len(objects) == 0 && resource.Namespaced {
			if failure = s.missingNamespace(s.request.Namespace); failure != nil {
				similar = s.similar(cluster.Query{Resource: namespaces}, s.request.Namespace)
			}
		}
		if failure != nil {
			s.leaveUnchecked(g, failure, similar...)
			continue
		}
		s.apply(g, resource, objects)
	}
	if len(s.scan.Looked) == 0 && len(s.scan.Unchecked) == 0 {
		s.scan.Unchecked = append(s.scan.Unchecked, Unchecked{Failure: cluster.Failure{Reason: cluster.NoGuide}})
	}
	return s.scan
}

func (s *scanner) leaveUnchecked(g Guide, failure *cluster.Failure, similar ...string) {
	s.scan.Unchecked = append(s.scan.Unchecked, Unchecked{Guide: g.ID, Title: g.Title, Failure: *failure, Similar: similar})
}

// apply judges objects by one guide, on every processor.
func (s *scanner) apply(g Guide, resource cluster.Resource, objects []cluster.Object) {
	looked := Looked{Guide: g.ID, Title: g.Title, Kind: resource.Kind, Count: len(objects)}
	results := make([]*Result, len(objects))
	var judging errgroup.Group
	judging.SetLimit(runtime.GOMAXPROCS(0))
	var counting sync.Mutex
	done := 0
	for i, object := range objects {
		judging.Go(func() error {
			result := s.judgeObject(g, object, s.request.Values)
			counting.Lock()
			defer counting.Unlock()
			if result.Verdict != VerdictClear {
				results[i] = result
			} else if result.symptom {
				looked.Harmless++
				if created := cluster.Meta(object).GetCreationTimestamp(); created.After(s.scan.newestHarmless) {
					s.scan.newestHarmless = created.Time
				}
			}
			done++
			notify(s.request.Progress, Progress{Title: g.Title, Done: done, Total: len(objects)})
			return nil
		})
	}
	_ = judging.Wait() // a failure is a result, not an error
	s.scan.Looked = append(s.scan.Looked, looked)
	s.scan.Results = append(s.scan.Results, slices.DeleteFunc(results, func(r *Result) bool { return r == nil })...)
}

// judgeObject applies a guide's rules to an object that is already at hand.
func (l *look) judgeObject(g Guide, object cluster.Object, given map[string]string) *Result {
	ref := refOf(object)
	r := l.newRun(g, g.valuesFor(ref, given))
	r.namespace = cmp.Or(ref.Namespace, r.namespace)
	r.result.Target, r.result.object = &Target{Ref: ref, Found: true}, object
	r.begin()
	r.judge()
	if r.conclude(); r.result.Verdict != VerdictClear {
		r.fillVars()
		r.describe()
		r.conclude()
	}
	return r.result
}

// valuesFor aims the reader's values at an object.
func (g Guide) valuesFor(object Ref, given map[string]string) map[string]string {
	values := map[string]string{}
	for _, v := range g.Vars {
		if given[v.Name] != "" {
			values[v.Name] = given[v.Name]
		}
	}
	if name := g.NamespaceVar(); name != "" && object.Namespace != "" {
		values[name] = object.Namespace
	}
	values[g.Target] = object.Name
	return values
}

// Group is results that a person reads as one: replicas of one owner with the same causes.
type Group []*Result

// Groups folds the results into groups, problems first, and within those as the scan found them.
func (s *Scan) Groups() []Group {
	type likeness struct {
		guide, causes string
		verdict       Verdict
		owner, lone   Ref
	}
	var groups []Group
	index := map[likeness]int{}
	for _, result := range s.Results {
		key := likeness{guide: result.Guide, verdict: result.Verdict, lone: result.Target.Ref}
		if result.Target.Owner != nil {
			key.owner, key.lone = *result.Target.Owner, Ref{}
		}
		for _, c := range result.CausesThatAre(cause.Found) {
			key.causes += c.ID + " "
		}
		if _, ok := index[key]; !ok {
			index[key], groups = len(groups), append(groups, nil)
		}
		groups[index[key]] = append(groups[index[key]], result)
	}
	slices.SortStableFunc(groups, func(a, b Group) int {
		return cmp.Compare(a[0].Verdict, b[0].Verdict) // "problem" sorts before "unknown"
	})
	return groups
}
