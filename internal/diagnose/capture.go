package diagnose

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"kubepier-docs/internal/diagnose/redact"
	"kubepier-docs/internal/diagnose/result"
	"kubepier-docs/internal/guide/cause"
	"kubepier-docs/internal/kube/snapshot"
)

// MaxCapturedGuides bounds the findings whose whole guide is run for a snapshot. Each starts kubectl several times.
const MaxCapturedGuides = 200

// Capture is a snapshot that has been taken.
type Capture struct {
	*Survey        // of the cluster itself
	File    []byte // masked; nil if nothing could be read
	snapshot.Contents
	Altered []snapshot.Altered
	// LeftOut counts the findings past MaxCapturedGuides. Their causes are in the snapshot, and not all of their checks.
	LeftOut int
	// NotAsked holds the ids of the manual checks that did not run.
	NotAsked []string
}

// Capture saves what a scan reads, and what the whole guide of each of its findings does, with the manual checks that are named.
func (e *Engine) Capture(ctx context.Context, request ScanRequest, manual []string) (*Capture, error) {
	if _, failure := e.Cluster.Version(ctx); isDown(failure) { // which also sets the clock
		survey, err := e.Scan(ctx, request)
		return &Capture{Survey: survey}, err
	}
	recording := snapshot.Record(e.Cluster)
	recorder, err := e.standingOn(recording)
	if err != nil {
		return nil, err
	}
	survey, err := recorder.Scan(ctx, request)
	if err != nil {
		return nil, err
	}
	capture := &Capture{Survey: survey}
	if len(survey.Looked)+len(survey.Health) == 0 && (survey.Workload == nil || !survey.Workload.Found) {
		return capture, nil
	}
	recording.Subject = snapshot.Subject{Namespace: survey.Namespace, Object: request.Workload}
	// For the other pages that a reader of the scan is led to:
	if request.Workload == "" || survey.Namespace != "" {
		recorder.EventLog(ctx, request.Lang, EventFilter{Namespace: survey.Namespace})
	}
	if request.Workload == "" {
		_, _ = recorder.WorkloadOptions(ctx, ScanRequest{Namespace: survey.Namespace}, "") // the snapshot keeps a failure too
	}
	var runs []Request
	runs, capture.LeftOut = survey.scanner.wholeGuides(request, manual)
	redactor := &redact.Redactor{}
	live := recorder.outcomes(ctx, survey, runs, request, redactor)
	capture.NotAsked = manualChecks(live)

	masked := recording.Masked(redactor)
	if masked.Altered, err = e.alterations(ctx, masked, live, runs, request); err != nil {
		return nil, err
	}
	var file bytes.Buffer
	if err := cmp.Or(ctx.Err(), masked.Write(&file)); err != nil {
		return nil, err
	}
	capture.File, capture.Contents, capture.Altered = file.Bytes(), masked.Contents(), masked.Altered
	return capture, nil
}

// standingOn returns an engine that reads a snapshot of the same cluster, with the same workers.
func (e *Engine) standingOn(s *snapshot.Snapshot) (*Engine, error) {
	c, err := s.Cluster(e.Cluster.ChosenNamespace)
	return &Engine{Cluster: c, limits: e.limits, pool: e.pool}, err
}

// wholeGuides lists the runs that a reader of the scan would go on to: each finding's guide, and the pages that it judges for.
// One of each sort of finding comes before any replica, so that the limit leaves out only repeats for as long as it can.
func (s *scanner) wholeGuides(request ScanRequest, manual []string) (runs []Request, leftOut int) {
	seen, repeats := map[string]int{}, map[*finding]int{}
	for _, found := range s.findings {
		sort := fmt.Sprintf("%s %#v %s", found.Guide, *cmp.Or(found.Target.Owner, &found.Target.Ref), foundCauses(found.Result))
		repeats[found] = seen[sort]
		seen[sort]++
	}
	findings := slices.SortedStableFunc(slices.Values(s.findings), func(a, b *finding) int { return repeats[a] - repeats[b] })
	leftOut = max(0, len(findings)-MaxCapturedGuides)
	for _, found := range append(findings[:len(findings)-leftOut], s.clearOfRoot()...) {
		run := request.wholeGuideOf(found.Result)
		run.Manual = manual
		runs = append(runs, run)
		for _, g := range request.Guides {
			if name, value := g.ValueFor(found.Target.Ref); name != "" && g.isBackedBy(found.Guide) {
				run.Guide, run.Values = g, g.Given(request.Values)
				run.Values[name] = value
				runs = append(runs, run)
			}
		}
	}
	return runs, leftOut
}

// clearOfRoot stands for the guides that found nothing in the object that was named. Someone doubted it, and so will the reader.
func (s *scanner) clearOfRoot() (clear []*finding) {
	if s.root == nil {
		return nil
	}
	for _, g := range s.request.Guides {
		isFound := slices.ContainsFunc(s.findings, func(found *finding) bool { return found.Guide == g.ID && s.isRoot(found.Target.Ref) })
		if kind, _ := s.targetKindOf(g, s.scan.Workload.Ref); kind != "" && !isFound {
			clear = append(clear, s.runOn(g, s.root, s.request.Values).result)
		}
	}
	return clear
}

func manualChecks(results map[result.Link]*result.Result) (ids []string) {
	for _, res := range results {
		for _, check := range res.Checks {
			if check.Reason == result.Manual {
				ids = append(ids, check.ID)
			}
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func (g Guide) isBackedBy(id string) bool {
	return slices.ContainsFunc(g.Builtin, func(b Backer) bool { return b.ID == id })
}

// outcomes runs whole guides, and returns what they and the scan say of each object. redactor learns all that their reports would.
func (e *Engine) outcomes(ctx context.Context, survey *Survey, runs []Request, request ScanRequest, redactor *redact.Redactor) map[result.Link]*result.Result {
	all := map[result.Link]*result.Result{}
	for _, res := range survey.Results {
		all[res.Link()] = res
	}
	// One reading serves them all, so that the fit does not list every Pod for each.
	shared := e.newClusterView(ctx, request.Lang, nil, redactor)
	var running errgroup.Group
	running.SetLimit(runtime.GOMAXPROCS(0))
	var counting sync.Mutex
	done := 0
	for _, run := range runs {
		running.Go(func() error {
			view := *shared
			view.guides, view.askedNamespace, view.logs, view.evidence = run.Others, run.Namespace, &logTails{}, &cause.Tally{}
			res := shown(e, redactor, view.runWhole(run).Result)
			for i := range res.Checks { // only their statuses matter here
				res.Checks[i].Stdout, res.Checks[i].Stderr = "", ""
			}
			counting.Lock()
			defer counting.Unlock()
			if done++; res.Target != nil {
				all[res.Link()] = res
			}
			notify(request.Progress, Progress{Resource: run.Guide.ID, Done: done, Total: len(runs)})
			return nil
		})
	}
	_ = running.Wait() // none fails
	return all
}
