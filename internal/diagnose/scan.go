package diagnose

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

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

// Progress is how far a scan is with one resource. Total is 0 while its objects are being listed.
type Progress struct {
	Resource    string
	Done, Total int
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
	// The guides of one kind go together, so that each object is decoded once.
	byKind, place := map[string][]Guide{}, map[string]int{}
	for i, g := range s.request.Guides {
		byKind[g.TargetKind()], place[g.ID] = append(byKind[g.TargetKind()], g), i
	}
	for _, g := range s.request.Guides {
		if alike := byKind[g.TargetKind()]; alike[0].ID == g.ID {
			s.scanKind(g.TargetKind(), alike)
		}
	}
	slices.SortStableFunc(s.scan.Results, func(a, b *Result) int { return place[a.Guide] - place[b.Guide] })
	slices.SortStableFunc(s.scan.Looked, func(a, b Looked) int { return place[a.Guide] - place[b.Guide] })
	slices.SortStableFunc(s.scan.Unchecked, func(a, b Unchecked) int { return place[a.Guide] - place[b.Guide] })
	if len(s.scan.Looked) == 0 && len(s.scan.Unchecked) == 0 {
		s.scan.Unchecked = append(s.scan.Unchecked, Unchecked{Failure: cluster.Failure{Reason: cluster.NoGuide}})
	}
	return s.scan
}

func (s *scanner) scanKind(kind string, guides []Guide) {
	resource, failure := s.resolve(kind)
	if failure != nil {
		s.leaveUnchecked(guides, failure)
		return
	}
	if !resource.Namespaced && !s.request.Named && !s.request.AllNamespaces {
		return
	}
	notify(s.request.Progress, Progress{Resource: resource.Resource})
	items, failure := s.items(cluster.Query{Resource: resource, Namespace: s.request.Namespace, Labels: s.request.Selector})
	if failure != nil {
		s.leaveUnchecked(guides, failure)
		return
	}
	if len(items) == 0 && resource.Namespaced {
		if failure := s.missingNamespace(s.request.Namespace); failure != nil {
			s.leaveUnchecked(guides, failure, s.similar(cluster.Query{Resource: namespaces}, s.request.Namespace)...)
			return
		}
	}
	s.apply(guides, resource, len(items), func(i int) (cluster.Object, *cluster.Failure) { return items[i].Decode() })
}

func (s *scanner) leaveUnchecked(guides []Guide, failure *cluster.Failure, similar ...string) {
	for _, g := range guides {
		s.scan.Unchecked = append(s.scan.Unchecked, Unchecked{Guide: g.ID, Title: g.Title, Failure: *failure, Similar: similar})
	}
}

// apply judges a number of objects by each guide, on every processor. It holds on only to those that are not clear.
func (s *scanner) apply(guides []Guide, resource cluster.Resource, count int, objectAt func(int) (cluster.Object, *cluster.Failure)) {
	results := make([][]*Result, count) // by object, then by guide
	var judging errgroup.Group
	judging.SetLimit(runtime.GOMAXPROCS(0))
	var counting sync.Mutex
	harmless, done := map[string]int{}, 0
	for i := range count {
		judging.Go(func() error {
			object, failure := objectAt(i)
			if failure != nil {
				return failure
			}
			for _, g := range guides {
				results[i] = append(results[i], s.judgeObject(g, object, s.request.Values))
			}
			counting.Lock()
			defer counting.Unlock()
			results[i] = slices.DeleteFunc(results[i], func(result *Result) bool {
				if result.Verdict == VerdictClear && result.symptom {
					harmless[result.Guide]++
					s.scan.sawHarmless(object)
				}
				return result.Verdict == VerdictClear
			})
			done++
			notify(s.request.Progress, Progress{Resource: resource.Resource, Done: done, Total: count})
			return nil
		})
	}
	if err := judging.Wait(); err != nil {
		s.leaveUnchecked(guides, cluster.AsFailure(err))
	}
	for _, g := range guides {
		s.scan.Looked = append(s.scan.Looked, Looked{Guide: g.ID, Title: g.Title, Kind: resource.Kind, Count: done, Harmless: harmless[g.ID]})
	}
	s.scan.Results = append(s.scan.Results, slices.Concat(results...)...)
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
