package diagnose

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"kubepier-docs/internal/diagnose/result"
	"kubepier-docs/internal/kube/cluster"
)

// scanner is one scan.
type scanner struct {
	*clusterView
	request ScanRequest
	scan    *result.Scan
	root    cluster.Object // the object that was named, if it exists

	findings       []*finding // those of scan.Results
	problems       map[result.Ref]bool
	traced         map[result.Ref]bool // the problems outside the scope, which explain one in it
	harmless       map[result.Ref][]harmlessFinding
	newestHarmless time.Time // when the last object was created that is starting, or shows a symptom harmlessly

	// The objects of older revisions, and the workloads that are unchecked only for those.
	outdated, outdatedEntries map[result.Ref]bool
}

// harmlessFinding is a symptom with only info causes.
type harmlessFinding struct {
	guide  Guide
	causes []string
}

func (view *clusterView) newScanner(request ScanRequest) *scanner {
	request.Guides = slices.DeleteFunc(slices.Clone(request.Guides), func(g Guide) bool { return !g.Scannable() || g.mistakes != nil })
	scan := &result.Scan{
		SchemaVersion: result.SchemaVersion, Origin: view.origin, Namespace: request.Namespace, Selector: request.Selector,
		Results: []*result.Result{}, Unchecked: []result.Unchecked{}, Looked: []result.Looked{}, Health: []result.Counted{},
	}
	if request.Named && len(request.Guides) > 0 {
		scan.Guide, scan.Title = request.Guides[0].ID, request.Guides[0].Title
	}
	return &scanner{
		clusterView: view, request: request, scan: scan,
		problems: map[result.Ref]bool{}, traced: map[result.Ref]bool{}, harmless: map[result.Ref][]harmlessFinding{},
		outdated: map[result.Ref]bool{}, outdatedEntries: map[result.Ref]bool{},
	}
}

// scanAll scans a namespace, or all.
func (s *scanner) scanAll() {
	if s.request.Named {
		s.applyGuides()
		return
	}
	s.listBeforePods(workloadResources)
	s.applyGuides()
	s.traceCauses()
	s.checkHealth(slices.Concat(workloadResources, []cluster.Resource{pods}), func(resource cluster.Resource) ([]*cluster.Item, *cluster.Failure) {
		return s.items(cluster.Query{Resource: resource, Namespace: s.request.Namespace, Labels: s.request.Selector})
	})
	if len(s.scan.Health) == 0 && len(s.scan.Unchecked) == 0 {
		if failure := s.missingNamespace(s.request.Namespace); failure != nil {
			s.scan.Unchecked = append(s.scan.Unchecked, result.Unchecked{Failure: *reported(failure), Similar: s.similar(cluster.Query{Resource: namespaces}, s.request.Namespace)})
		}
	}
}

// listBeforePods reads workloads first, so that no status counts a Pod that the list of Pods has yet to hold.
func (s *scanner) listBeforePods(resources []cluster.Resource) {
	if len(resources) > 0 {
		notify(s.request.Progress, Progress{Resource: resources[0].Resource})
	}
	var listing sync.WaitGroup
	for _, resource := range resources {
		if resource != pods {
			// The reader keeps the answer, or its failure, for whoever asks next.
			listing.Go(func() { _, _ = s.items(cluster.Query{Resource: resource, Namespace: s.scan.Namespace}) })
		}
	}
	listing.Wait()
}

func (s *scanner) applyGuides() {
	// The guides of one kind go together, so that each object is decoded once.
	byKind, place := map[string][]Guide{}, map[string]int{}
	for i, g := range s.request.Guides {
		place[g.ID] = i
		for _, kind := range g.TargetKinds() {
			byKind[kind] = append(byKind[kind], g)
		}
	}
	for _, g := range s.request.Guides {
		for _, kind := range g.TargetKinds() {
			if alike := byKind[kind]; alike[0].ID == g.ID {
				s.scanKind(kind, alike)
			}
		}
	}
	slices.SortStableFunc(s.findings, func(a, b *finding) int { return place[a.Guide] - place[b.Guide] })
	slices.SortStableFunc(s.scan.Results, func(a, b *result.Result) int { return place[a.Guide] - place[b.Guide] })
	slices.SortStableFunc(s.scan.Looked, func(a, b result.Looked) int { return place[a.Guide] - place[b.Guide] })
	slices.SortStableFunc(s.scan.Unchecked, func(a, b result.Unchecked) int { return place[a.Guide] - place[b.Guide] })
}

func (s *scanner) scanKind(kind string, guides []Guide) {
	resource, failure := s.resolve(kind)
	if failure != nil {
		s.leaveUnchecked(guides, failure)
		return
	}
	if !resource.Namespaced && !s.request.Named && !s.request.AllNamespaces {
		if resource.GroupResource() == namespaces.GroupResource() && s.request.Selector == "" {
			s.scanOwnNamespace(guides)
		}
		return
	}
	notify(s.request.Progress, Progress{Resource: resource.Resource})
	items, cleared, failure := s.listAndScreen(guides, resource)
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
	s.apply(guides, resource, len(items), func(i int) (cluster.Object, *cluster.Failure) {
		if cleared[items[i]] {
			return nil, nil
		}
		return items[i].Decode()
	})
}

// scanOwnNamespace judges the namespace that is being scanned, for whoever may read it. Many of its users may not.
func (s *scanner) scanOwnNamespace(guides []Guide) {
	found, failure := s.find(cluster.Query{Resource: namespaces, Name: s.request.Namespace})
	if len(found) > 0 {
		s.apply(guides, namespaces, 1, func(int) (cluster.Object, *cluster.Failure) { return found[0], nil })
	} else if failure != nil && failure.Reason == cluster.TooLarge {
		s.leaveUnchecked(guides, failure)
	}
}

func (s *scanner) leaveUnchecked(guides []Guide, failure *cluster.Failure, similar ...string) {
	for _, g := range guides {
		// A guide of several kinds can fail in one way for each.
		if !slices.ContainsFunc(s.scan.Unchecked, func(u result.Unchecked) bool { return u.Guide == g.ID && u.Failure == *reported(failure) }) {
			s.scan.Unchecked = append(s.scan.Unchecked, result.Unchecked{Guide: g.ID, Title: g.Title, Failure: *reported(failure), Similar: similar})
		}
	}
}

// apply judges a number of objects by each guide, on every processor. It holds on only to those that are not clear.
// objectAt gives nil for one that is known to be.
func (s *scanner) apply(guides []Guide, resource cluster.Resource, count int, objectAt func(int) (cluster.Object, *cluster.Failure)) {
	findings := make([][]*finding, count) // by object
	var judging errgroup.Group
	var taken atomic.Int64
	var counting sync.Mutex
	harmless, done := map[string]int{}, 0
	judge := func(i int) *cluster.Failure {
		object, failure := objectAt(i)
		if failure != nil {
			return failure
		}
		var judged []*finding
		for j := 0; object != nil && j < len(guides); j++ {
			judged = append(judged, s.judge(guides[j], object))
		}
		counting.Lock()
		defer counting.Unlock()
		for j, found := range judged {
			if found.Verdict != result.VerdictClear {
				// Few are looked at again, and thousands would be most of a scan's memory.
				found.object, found.again = nil, func() (cluster.Object, *cluster.Failure) { return objectAt(i) }
				findings[i] = append(findings[i], found)
			} else if found.symptom {
				harmless[found.Guide]++
				s.keepHarmless(guides[j], found)
			}
		}
		done++
		notify(s.request.Progress, Progress{Resource: resource.Resource, Done: done, Total: count})
		return nil
	}
	// A goroutine for each object would grow a new stack each time.
	for range runtime.GOMAXPROCS(0) {
		judging.Go(func() (err error) {
			for i := int(taken.Add(1)); i <= count; i = int(taken.Add(1)) {
				if failure := judge(i - 1); failure != nil && err == nil {
					err = failure
				}
			}
			return err
		})
	}
	if err := judging.Wait(); err != nil {
		s.leaveUnchecked(guides, cluster.AsFailure(err))
	}
	for _, g := range guides {
		s.scan.Looked = append(s.scan.Looked, result.Looked{Guide: g.ID, Title: g.Title, Kind: resource.Kind, Count: done, Harmless: harmless[g.ID]})
	}
	for _, found := range slices.Concat(findings...) {
		s.keep(found)
	}
}

func (s *scanner) keep(found *finding) {
	s.findings, s.scan.Results = append(s.findings, found), append(s.scan.Results, found.Result)
	if found.Verdict == result.VerdictProblem {
		s.problems[found.Target.Ref] = true
	}
}

func (s *scanner) keepHarmless(g Guide, found *finding) {
	kept := harmlessFinding{guide: g}
	for _, c := range found.CausesThatAre(result.CauseFound) {
		kept.causes = append(kept.causes, c.ID)
	}
	s.harmless[found.Target.Ref] = append(s.harmless[found.Target.Ref], kept)
	s.sawHarmless(cluster.Meta(found.object).GetCreationTimestamp().Time)
}

func (s *scanner) sawHarmless(created time.Time) {
	if created.After(s.newestHarmless) {
		s.newestHarmless = created
	}
}
