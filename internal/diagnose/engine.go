// Package diagnose is the one way from guides and a cluster to a result. It alone validates what is asked, runs it,
// waits on it, and masks what it returns.
package diagnose

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"kubepier-docs/internal/diagnose/fit"
	"kubepier-docs/internal/diagnose/redact"
	"kubepier-docs/internal/diagnose/result"
	"kubepier-docs/internal/guide/cause"
	"kubepier-docs/internal/kube/cluster"
	"kubepier-docs/internal/kube/snapshot"
	"kubepier-docs/internal/kube/worker"
)

// Engine runs guides against one cluster. It is safe for concurrent use.
type Engine struct {
	Cluster *cluster.Cluster
	// ShowCredentials leaves them unmasked for the reader, though never in an export. Set it before the first run.
	ShowCredentials bool
	// Snapshot is nil for a live cluster.
	Snapshot *snapshot.Header

	hasOwnNamespace bool // the reader chose another than the snapshot's subject

	limits worker.Limits
	pool   *worker.Pool
}

// NewEngine returns an engine that must be closed.
func NewEngine(c *cluster.Cluster, limits worker.Limits) *Engine {
	return &Engine{Cluster: c, limits: limits, pool: worker.NewPool()}
}

// Warm starts workers for that many checks ahead of their need.
func (e *Engine) Warm(checks int) { e.pool.Warm(checks) }

// Close ends the workers.
func (e *Engine) Close() { e.pool.Close() }

// Resolve asks the cluster which resource a name stands for.
func (e *Engine) Resolve(ctx context.Context, name string) (cluster.Resource, *cluster.Failure) {
	return e.newClusterView(ctx, "", nil, nil).resolve(name)
}

// clusterView is one reading of the cluster, shared by everything that one run or one scan judges.
type clusterView struct {
	*Engine
	ctx    context.Context
	origin result.Origin
	now    time.Time
	down   *cluster.Failure // the cluster does not answer, so nothing else is asked of it
	reader *cluster.Reader
	// redactor sees every answer. It is nil for a view that returns only names.
	redactor      *redact.Redactor
	guides        []Guide // those that rules may ask about other objects
	isClusterWide bool
	// askedNamespace is a Request's.
	askedNamespace string

	judged    *judged
	evidence  *cause.Tally
	decodings *cause.Decodings
	refusals  *sync.Map // of cluster.Query to *cluster.Failure
	logs      *logTails
	advice    *sync.Map   // by page
	climbing  *sync.Mutex // held while an owner is fetched

	fitReader *fitReader
	fitter    *fit.Fitter
}

func (e *Engine) newClusterView(ctx context.Context, lang string, share *cluster.Share, redactor *redact.Redactor) *clusterView {
	view := &clusterView{Engine: e, ctx: ctx, redactor: redactor, evidence: &cause.Tally{}, refusals: &sync.Map{}, logs: &logTails{}, advice: &sync.Map{}, climbing: &sync.Mutex{}}
	view.decodings = cause.NewDecodings()
	view.judged, view.isClusterWide = newJudged(), share != nil && share.AllNamespaces
	version, failure := e.Cluster.Version(ctx)
	if isDown(failure) {
		view.down = failure
	}
	view.now = e.Cluster.Now()
	view.origin = e.Origin()
	view.origin.Lang, view.origin.ServerVersion = lang, version
	reader, err := view.session(cluster.RunBudget).NewReader(ctx, share)
	if err != nil {
		view.down = cluster.AsFailure(err)
	}
	view.reader, view.fitReader = reader, &fitReader{reader: reader}
	view.fitter = view.fitReader.newFitter(view.now)
	return view
}

func isDown(failure *cluster.Failure) bool {
	return failure != nil && slices.Contains([]cluster.Reason{cluster.Unreachable, cluster.Unauthorized, cluster.Timeout}, failure.Reason)
}

func (view *clusterView) session(budget cluster.Budget) *cluster.Session {
	session := view.Cluster.NewSession(budget)
	if view.redactor != nil {
		session.Observe = view.redactor.Learn
	}
	return session
}

func (view *clusterView) resolve(name string) (cluster.Resource, *cluster.Failure) {
	if view.down != nil {
		return cluster.Resource{}, view.down
	}
	return view.reader.Resolve(name)
}

func (view *clusterView) find(query cluster.Query) ([]cluster.Object, *cluster.Failure) {
	return decoded(view.items(query))
}

func decoded(items []*cluster.Item, failure *cluster.Failure) ([]cluster.Object, *cluster.Failure) {
	if failure != nil {
		return nil, failure
	}
	return cluster.Objects(items)
}

// items is find for a list that may be too long to hold decoded.
func (view *clusterView) items(query cluster.Query) ([]*cluster.Item, *cluster.Failure) {
	if view.down != nil {
		return nil, view.down
	}
	if query.Name != "" || strings.Contains(query.Fields, "metadata.name=") {
		return view.reader.Find(query)
	}
	// Only a name can make a refused list allowed, so a scan does not ask again for each object.
	return view.findUnlessRefused(query, cluster.Query{Resource: query.Resource, Namespace: query.Namespace})
}

// findUnlessRefused answers with the earlier refusal of a query of the same class, if there was one.
func (view *clusterView) findUnlessRefused(query, class cluster.Query) ([]*cluster.Item, *cluster.Failure) {
	if failure, refused := view.refusals.Load(class); refused {
		return nil, failure.(*cluster.Failure)
	}
	items, failure := view.reader.Find(query)
	if failure != nil && failure.Reason == cluster.Forbidden {
		view.refusals.Store(class, failure)
	}
	return items, failure
}

// sharing returns a view of the same cluster that lists each resource once, for a question about many objects.
func (view *clusterView) sharing(allNamespaces bool) *clusterView {
	shared := *view
	if reader, err := view.session(cluster.RunBudget).NewReader(view.ctx, &cluster.Share{AllNamespaces: allNamespaces}); err == nil {
		shared.reader = reader
	}
	return &shared
}
