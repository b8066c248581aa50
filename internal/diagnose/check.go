package diagnose

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"kubepier-docs/internal/diagnose/result"
	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/guide/script"
	"kubepier-docs/internal/kube/cluster"
	"kubepier-docs/internal/kube/worker"
)

// runCheck runs one check into result. It may run beside others: it changes nothing of the run.
func (r *run) runCheck(check *guide.Check, res *result.Check, asked bool) {
	skip := func(reason result.Reason, detail string) {
		res.Status, res.Failure = result.CheckSkipped, result.Failure{Reason: reason, Detail: detail}
	}
	if unset := r.unset(check.Script.Text); len(unset) > 0 {
		skip(result.NeedsInput, strings.Join(unset, ", "))
		return
	}
	if check.Manual && !asked {
		skip(result.Manual, "")
		return
	}
	outcome, failure := r.execute(check.Script)
	if failure == noNamespace {
		skip(result.NeedsInput, r.guide.NamespaceVar())
		return
	}
	res.Stdout, res.Stderr, res.ExitCode = outcome.Stdout, outcome.Stderr, outcome.ExitCode
	if failure = cmp.Or(failure, r.maskedOutput(check.Outputs, outcome.Stdout)); failure == nil {
		res.Status, failure = statusOf(check.Outputs, outcome.Stdout)
	}
	if failure != nil {
		res.Status, res.Failure = result.CheckUnknown, *reported(failure)
	}
	if altered, masking := r.alteration(); slices.Contains(altered.Checks, check.ID) {
		res.Status, res.Failure = result.CheckUnknown, *masking
	}
	if r.hasLeft && res.Reason == result.NotFound {
		res.Status = result.CheckSkipped
	}
}

// noNamespace is the failure of a check that has strayed.
var noNamespace = &cluster.Failure{}

// execute returns a failure whenever the outcome must not be read as the cluster's state.
func (r *run) execute(check *script.Check) (worker.Outcome, *cluster.Failure) {
	nothing := worker.Outcome{ExitCode: 1}
	pipelines, err := check.Expand(r.result.Vars)
	if err != nil {
		return nothing, cluster.AsFailure(err)
	}
	if r.down != nil && slices.ContainsFunc(pipelines, func(p script.Pipeline) bool { return !p.Kubectl.Offline() }) {
		return nothing, r.down
	}
	if r.isTargetMissing() && slices.Contains(check.Text.Vars(), r.guide.Target) && !slices.ContainsFunc(pipelines, expectsAbsence) {
		return nothing, &cluster.Failure{Reason: cluster.NotFound, Detail: r.noTarget.Detail}
	}
	job := worker.Job{Server: r.Cluster.Server(), Context: r.Cluster.Context, Namespace: r.namespace, Pipelines: pipelines, Limits: r.limits}
	outcome, attempts, failure := r.runJob(job)
	if slices.ContainsFunc(attempts, func(a cluster.Attempt) bool { return a.Expired }) {
		outcome, attempts, failure = r.runJob(job) // kubectl does not start a list again
	}
	if r.strayed(check, attempts) {
		return nothing, noNamespace
	}
	if failure != nil {
		// What kept the check waiting, or what kubectl crashed over, says more than that it was late or crashed.
		if refused := refusal(attempts, outcome); refused != nil && failure.Reason != cluster.TooLarge {
			if !strings.Contains(refused.Detail, failure.Detail) {
				refused.Detail = failure.Detail + "; " + refused.Detail
			}
			return nothing, &cluster.Failure{Reason: failure.Reason, Detail: refused.Detail}
		}
		return nothing, failure
	}
	if outcome.TooLarge != "" {
		return nothing, &cluster.Failure{Reason: cluster.TooLarge, Detail: outcome.TooLarge}
	}
	if failure := refusal(attempts, outcome); failure != nil {
		if failure.Reason == cluster.TooLarge {
			return nothing, failure
		}
		if failure.Reason == cluster.NotCaptured {
			outcome.Stderr = "" // kubectl would blame the connection
		}
		return outcome, failure
	}
	if failure := r.emptyNamespace(attempts); failure != nil {
		return outcome, failure
	}
	if outcome.Failure != "" {
		return outcome, commandFailure(attempts, outcome.Failure)
	}
	if failure := r.describedAnother(pipelines, attempts); failure != nil {
		return nothing, failure
	}
	return outcome, swallowedNotFound(attempts)
}

func expectsAbsence(pipeline script.Pipeline) bool {
	return pipeline.Kubectl.Flag("ignore-not-found") == "true"
}

func (r *run) runJob(job worker.Job) (worker.Outcome, []cluster.Attempt, *cluster.Failure) {
	session := r.session(cluster.CheckBudget)
	outcome, failure := r.pool.Run(r.ctx, job, session)
	return outcome, session.Attempts(), failure
}

// swallowedNotFound finds a 404 that a command took for nothing to show. An object may well be absent, but a list or a
// log that is not found was not read.
func swallowedNotFound(attempts []cluster.Attempt) *cluster.Failure {
	for _, attempt := range attempts {
		switch access := attempt.Access; {
		case attempt.Failure == nil || access.Resource == "" || dispensable(access):
		case access.Name == "":
			return &cluster.Failure{Reason: cluster.Unavailable, Detail: attempt.Failure.Detail}
		case access.Subresource == "log":
			return attempt.Failure
		}
	}
	return nil
}

const maxRefusalsNamed = 3

// refusal finds the requests that did not get their answer, whatever kubectl made of that: describe prints
// "Events: <none>" and exits with 0 when events are forbidden.
func refusal(attempts []cluster.Attempt, outcome worker.Outcome) *cluster.Failure {
	var first *cluster.Failure
	var details []string
	for _, attempt := range attempts {
		failure := attempt.Failure
		if failure == nil || failure.Reason == cluster.NotFound || outcome.Failure == "" && dispensable(attempt.Access) {
			continue
		}
		if first == nil {
			first = failure
		}
		if failure.Reason == first.Reason && !slices.Contains(details, failure.Detail) && len(details) < maxRefusalsNamed {
			details = append(details, failure.Detail)
		}
	}
	if first == nil {
		return nil
	}
	if first.Reason == cluster.Failed && strings.HasPrefix(outcome.Failure, "Error from server") {
		details = append(details, firstLine(outcome.Failure)) // "400 Bad Request" alone does not say what to change
	}
	return &cluster.Failure{Reason: first.Reason, Detail: strings.Join(details, "; ")}
}

// dispensable reports whether a command that succeeded without an answer to this request lacks nothing that matters:
// the extras of describe node, and the discovery of some other API.
func dispensable(access cluster.Access) bool {
	return access.Resource == "leases" || access.Resource == "resourceslices" || strings.HasPrefix(access.Path, "/apis/")
}

// emptyNamespace tells a namespace that does not exist from one with nothing in it, which kubectl does not.
func (r *run) emptyNamespace(attempts []cluster.Attempt) *cluster.Failure {
	for _, attempt := range attempts {
		if target := r.result.Target; target != nil && target.Found && target.Namespace == attempt.Access.Namespace {
			continue
		}
		if attempt.Access.Name == "" || attempt.Failure != nil && !dispensable(attempt.Access) {
			if failure := r.missingNamespace(attempt.Access.Namespace); failure != nil {
				return failure
			}
		}
	}
	return nil
}

// firstLine is the line of a failed stage's stderr that says what went wrong.
func firstLine(message string) string {
	for line := range strings.Lines(message) {
		if !strings.HasPrefix(line, "Warning: ") && !strings.HasPrefix(line, "Defaulted container ") {
			return strings.TrimPrefix(strings.TrimSpace(line), "error: ")
		}
	}
	return message
}

func commandFailure(attempts []cluster.Attempt, message string) *cluster.Failure {
	failure := &cluster.Failure{Reason: cluster.Failed, Detail: firstLine(message)}
	// Another command of the check may have shrugged off a 404, and a filter's failure is never about one.
	missing := -1
	if strings.Contains(message, "NotFound") || strings.Contains(message, "not found") || strings.Contains(message, "could not find") {
		missing = slices.IndexFunc(attempts, func(a cluster.Attempt) bool { return a.Failure != nil && a.Access.Resource != "" })
	}
	switch {
	case strings.Contains(message, "doesn't have a resource type"), strings.Contains(message, "Metrics API not available"):
		failure.Reason = cluster.Unavailable
	case missing >= 0 && attempts[missing].Access.Name == "":
		failure.Reason = cluster.Unavailable // a list is never missing, but its API can be
	case missing >= 0:
		failure.Reason = cluster.NotFound
	}
	return failure
}

// describedAnother catches describe falling back from a name that a variable gave to every name that starts with it.
func (r *run) describedAnother(pipelines []script.Pipeline, attempts []cluster.Attempt) *cluster.Failure {
	var values []string
	for _, value := range r.result.Vars {
		values = append(values, path.Base(value)) // of KIND/NAME, the name
	}
	for _, pipeline := range pipelines {
		for _, attempt := range attempts {
			name := attempt.Access.Name
			if pipeline.Kubectl.Verb == "describe" && attempt.Failure != nil && !dispensable(attempt.Access) && slices.Contains(values, name) &&
				slices.ContainsFunc(pipeline.Kubectl.Args, func(arg string) bool { return arg == name || strings.HasSuffix(arg, "/"+name) }) {
				return notFound(attempt.Access.Resource, name)
			}
		}
	}
	return nil
}

// statusOf reads a live output against the rules of the documented ones.
func statusOf(outputs []*guide.Output, stdout string) (result.CheckStatus, *cluster.Failure) {
	var hasProblemRule, hasHealthyRule, healthy bool
	var unreadable error
	for _, output := range outputs {
		if output.Rule == nil {
			continue
		}
		matches, err := output.Rule.Match(stdout)
		switch {
		case err != nil:
			unreadable = err
		case output.Rule.Healthy:
			hasHealthyRule, healthy = true, healthy || matches
		case matches:
			return result.CheckProblem, nil
		default:
			hasProblemRule = true
		}
	}
	switch {
	case unreadable != nil:
		return result.CheckUnknown, cluster.AsFailure(unreadable)
	case healthy:
		return result.CheckOK, nil
	case hasHealthyRule:
		return result.CheckProblem, nil
	case hasProblemRule:
		return result.CheckNoMatch, nil
	default:
		return result.CheckRan, nil
	}
}
