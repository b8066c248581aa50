package diagnose

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"kubepier-docs/internal/diagnose/fit"
	"kubepier-docs/internal/diagnose/redact"
	"kubepier-docs/internal/diagnose/result"
	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/guide/cause"
	"kubepier-docs/internal/guide/script"
	"kubepier-docs/internal/kube/cluster"
)

// run is one guide being applied to one target.
type run struct {
	*clusterView
	guide        Guide
	namespace    string
	isNamed      bool // the reader asked about the target, and not about all that is around it
	isConsulted  bool // it is another guide's rules that asked
	hasConsulted bool // its own rules have asked other guides
	result       *finding
	evaluation   *cause.Evaluation // nil without rules, or without the target that they need
	noTarget     *result.Failure   // why the target is not at hand
	hasLeft      bool              // the target is gone, as it should be
	symptomErr   *result.Failure
	unconsulted  *result.Failure // the mistake in a guide that the rules would have asked
	unsettled    map[string]bool // the variables that a check has yet to set, for which nothing else may stand in
	beside       []*run          // of the backers whose object is not the target
	unread       []result.Failure
	fits         map[string]*fit.Report
}

// Run runs a guide. The error is for values that are not valid, or that of ctx; whatever else goes wrong is in the result.
func (e *Engine) Run(ctx context.Context, request Request) (*Diagnosis, error) {
	if err := cmp.Or(request.Validate(), e.validateWait(request.Wait)); err != nil {
		return nil, err
	}
	f, redactor := &follower{request: request}, &redact.Redactor{}
	var last *Diagnosis
	var unfinished string
	ending, err := request.Wait.repeat(ctx, func() reading {
		e.Warm(len(request.Guide.Checks))
		view := e.newClusterView(ctx, request.Guide.Lang, nil, redactor)
		view.guides, view.askedNamespace = request.Others, request.Namespace
		found, isDone := f.next(view)
		unfinished = ""
		if isDone && request.Wait.Time > 0 {
			unfinished = view.unfinished(found)
			isDone = unfinished == ""
		}
		last = view.diagnosis(found)
		if last.Seen = shown(e, redactor, f.request.Seen); ctx.Err() == nil {
			notify(request.Each, last)
		}
		next := reading{isDone: isDone, at: view.now}
		if found.Verdict == result.VerdictProblem {
			next.problems = []string{found.Guide}
		}
		return next
	})
	if err != nil {
		return nil, err
	}
	if ending == TimeUp && unfinished != "" {
		last.finding.Verdict, last.finding.Failure = result.VerdictUnknown, result.Failure{Reason: result.Timeout, Detail: unfinished}
		last.Result = shown(e, redactor, last.finding.Result)
	}
	last.Ending = ending
	return last, nil
}

func (view *clusterView) runWhole(request Request) *finding {
	r := view.newRun(request.Guide, request.Values)
	r.isNamed = true
	setters := r.runSetters(request)
	r.fetchTarget()
	r.begin()
	r.hasLeft = request.mayBeGone && r.isTargetMissing()
	if r.result.isAftermath = r.hasLeft || r.isNamesakeOf(request.Seen); r.result.isAftermath {
		for name, value := range request.Seen.Vars {
			r.result.Vars[name] = cmp.Or(r.result.Vars[name], value)
		}
	}
	r.fillVars()
	r.result.Checks = make([]result.Check, len(r.guide.Checks))
	for i, check := range r.guide.Checks {
		r.result.Checks[i] = result.Check{ID: check.ID, Command: r.fill(check.Script.Text)}
	}
	tell(view, request.Planned, r.result.Result)

	checks := slices.Clone(r.result.Checks)
	told := make([]result.Check, len(checks))
	var running sync.WaitGroup
	var reporting sync.Mutex
	for i, check := range r.guide.Checks {
		running.Go(func() {
			if res, hasRun := setters[check.ID]; hasRun {
				checks[i] = res
			} else {
				r.runCheck(check, &checks[i], slices.Contains(request.Manual, check.ID))
			}
			reporting.Lock()
			defer reporting.Unlock()
			told[i] = tell(view, request.Checked, checks[i])
		})
	}
	r.judge()
	r.describe()
	r.askBackers(request)
	r.result.Fit, r.result.Events = r.fitTable(), r.targetEvents()
	elsewhere := sync.OnceValue(func() *result.Elsewhere {
		for _, about := range append([]*run{r}, r.beside...) {
			if about.result.object == nil {
				continue
			}
			if found := about.findElsewhere(request.Others); found != nil {
				return found
			}
		}
		return nil
	})
	conclude := func() {
		if r.conclude(); r.hasLeft {
			clearAsGone(r.result.Result)
		} else if r.result.Verdict == result.VerdictClear || r.result.Verdict == result.VerdictRan {
			r.result.Elsewhere = elsewhere()
		}
	}
	if r.guide.HasSymptom() {
		conclude()
		reporting.Lock()
		tell(view, request.Judged, r.result.Result)
		reporting.Unlock()
	}
	running.Wait()
	r.result.Checks = checks
	conclude()
	if request.Checked != nil {
		for i, check := range shown(view.Engine, view.redactor, checks) {
			if check != told[i] {
				request.Checked(check)
			}
		}
	}
	return r.result
}

// tell gives a listener, if there is one, what the reader may see of a value, and returns that.
func tell[T any](view *clusterView, listener func(T), value T) T {
	if listener != nil {
		value = shown(view.Engine, view.redactor, value)
		listener(value)
	}
	return value
}

func notify[T any](listener func(T), value T) {
	if listener != nil {
		listener(value)
	}
}

// newRun settles the values that need no cluster: the reader's, the namespace, and the target's default.
func (view *clusterView) newRun(g Guide, given map[string]string) *run {
	values := g.Given(given)
	namespaceVar, _ := g.Var(g.NamespaceVar())
	namespace := cmp.Or(values[namespaceVar.Name], view.askedNamespace, view.Cluster.ChosenNamespace, namespaceVar.Default, view.Cluster.ContextNamespace)
	if namespaceVar.Name != "" {
		values[namespaceVar.Name] = namespace
	}
	if target, ok := g.Var(g.Target); ok && values[target.Name] == "" && target.Default != "" {
		values[target.Name] = target.Canonical(target.Default)
	}
	return &run{
		clusterView: view, guide: g, namespace: namespace, fits: map[string]*fit.Report{},
		result: &finding{Result: &result.Result{SchemaVersion: result.SchemaVersion, Guide: g.ID, Title: g.Title, Origin: view.origin, Vars: values}},
	}
}

// fillVars gives each variable that the reader left unset the value of causes.yaml, else its default.
func (r *run) fillVars() {
	filled := map[string]string{}
	for _, v := range r.guide.Vars {
		if r.unsettled[v.Name] {
			continue
		}
		filled[v.Name] = r.result.Vars[v.Name]
		if filled[v.Name] == "" {
			filled[v.Name] = v.Canonical(cmp.Or(r.computedVar(v), v.Default))
		}
		if filled[v.Name] == "" && v.Kind == guide.KindNamespace {
			filled[v.Name] = r.namespace
		}
		if filled[v.Name] == "" {
			delete(filled, v.Name)
		}
	}
	r.result.Vars = filled
}

func (r *run) computedVar(v guide.Var) string {
	if r.evaluation == nil {
		return ""
	}
	for _, named := range r.guide.Rules.Vars {
		if named.Name != v.Name {
			continue
		}
		value, err := r.evaluation.Var(named)
		r.note(failureOf(err))
		// Cluster text is trusted no more than a reader's.
		if v.Validate(value) == nil {
			return value
		}
	}
	return ""
}

// fill writes a command so that, pasted into a shell, it reaches the same cluster and namespace as the same user.
func (r *run) fill(text script.Template) string { return r.fillWith(text, script.Fill{}) }

func (r *run) fillWith(text script.Template, fill script.Fill) string {
	r.keepWords(text)
	fill.Values, fill.Flags = r.result.Vars, r.Cluster.Flags
	if r.namespace != r.Cluster.ContextNamespace {
		fill.Namespace = r.namespace
	}
	return strings.TrimRight(text.Fill(fill), "\n")
}

func (r *run) unset(text script.Template) []string {
	return slices.DeleteFunc(text.Vars(), func(name string) bool { return r.result.Vars[name] != "" })
}

// note remembers that something could not be read.
func (r *run) note(failure *cluster.Failure) { r.noteReported(reported(failure)) }

func (r *run) noteReported(failure *result.Failure) {
	if failure != nil && !slices.Contains(r.unread, *failure) {
		r.unread = append(r.unread, *failure)
	}
}

// reported is a failure to read as a result has it. It returns nil for nil.
func reported(failure *cluster.Failure) *result.Failure {
	if failure == nil {
		return nil
	}
	return &result.Failure{Reason: result.Reason(failure.Reason), Detail: failure.Detail}
}
