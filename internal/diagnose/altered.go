package diagnose

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"kubepier-docs/internal/diagnose/redact"
	"kubepier-docs/internal/diagnose/result"
	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/kube/cluster"
	"kubepier-docs/internal/kube/snapshot"
)

// Rules may read what a snapshot masks, such as an env value. So a snapshot is tried before it is saved, and keeps a list of
// the findings that came out differently. Its reader gets those as unknown, never as the wrong answer.

// alterations compares what the cluster gave with what a reader of the file would get.
func (e *Engine) alterations(ctx context.Context, masked *snapshot.Snapshot, live map[result.Link]*result.Result, runs []Request, request ScanRequest) ([]snapshot.Altered, error) {
	var file bytes.Buffer
	if err := masked.Write(&file); err != nil {
		return nil, err
	}
	reopened, err := snapshot.Read(bytes.NewReader(file.Bytes()), int64(file.Len()))
	if err != nil {
		return nil, err
	}
	replay, err := e.standingOn(reopened)
	if err != nil {
		return nil, err
	}
	survey, err := replay.Scan(ctx, request)
	if err != nil {
		return nil, err
	}
	saved := replay.outcomes(ctx, survey, runs, request, &redact.Redactor{})

	clear := &result.Result{Verdict: result.VerdictClear}
	for link := range saved {
		live[link] = cmp.Or(live[link], clear)
	}
	var all []snapshot.Altered
	for link, before := range live {
		if altered, differs := compare(link, before, cmp.Or(saved[link], clear)); differs {
			all = append(all, altered)
		}
	}
	slices.SortFunc(all, func(a, b snapshot.Altered) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
	return all, nil
}

func compare(link result.Link, before, after *result.Result) (snapshot.Altered, bool) {
	altered := snapshot.Altered{
		Guide: link.Guide, Kind: link.Kind, Namespace: link.Namespace, Name: link.Name, Verdict: string(before.Verdict), Found: foundCauses(before),
	}
	was, is := conclusionsOf(before), conclusionsOf(after)
	altered.Causes, altered.Fixes, altered.Checks = differing(was.causes, is.causes), differing(was.fixes, is.fixes), differing(was.checks, is.checks)
	// A scan reads the log of whichever replica comes first, so only a whole guide is sure to ask for the same things twice.
	lacksMore := before.Checks != nil && gaps(after) > gaps(before)
	return altered, before.Verdict != after.Verdict || len(altered.Causes)+len(altered.Fixes)+len(altered.Checks) > 0 || lacksMore
}

// gaps counts what a result lacks for a reason that masking can give, such as a selector that is no longer valid.
func gaps(res *result.Result) (count int) {
	for _, failure := range res.Unread {
		if failure.Reason == result.Failed || failure.Reason == result.NotCaptured {
			count++
		}
	}
	return count
}

// conclusions are what a reader acts on, by id. Evidence is no part of it: a report masks that too.
type conclusions struct{ causes, fixes, checks map[string]string }

func conclusionsOf(res *result.Result) conclusions {
	all := conclusions{map[string]string{}, map[string]string{}, map[string]string{}}
	for _, c := range res.Causes {
		if c.Status == result.CauseFound || c.Status == result.CauseUnknown {
			all.causes[c.ID] = string(c.Status)
		}
		for _, fix := range c.Fixes {
			if c.Status == result.CauseFound {
				all.fixes[fix.ID] = fix.Text
			}
		}
	}
	for _, check := range res.Checks {
		all.checks[check.ID] = string(check.Status)
	}
	return all
}

func differing(a, b map[string]string) (ids []string) {
	for _, side := range []map[string]string{a, b} {
		for id := range side {
			if a[id] != b[id] && !slices.Contains(ids, id) {
				ids = append(ids, id)
			}
		}
	}
	slices.Sort(ids)
	return ids
}

func foundCauses(res *result.Result) (ids []string) {
	for _, c := range res.CausesThatAre(result.CauseFound) {
		ids = append(ids, c.ID)
	}
	return ids
}

// alteration is what the snapshot being read says of this run. The failure is nil if it says nothing.
func (r *run) alteration() (snapshot.Altered, *result.Failure) {
	if r.result.Target == nil || r.Snapshot == nil {
		return snapshot.Altered{}, nil
	}
	for _, a := range r.Snapshot.Altered {
		if a.Guide == r.guide.ID && r.result.Target.Ref == (result.Ref{Kind: a.Kind, Namespace: a.Namespace, Name: a.Name}) {
			gave := strings.Join(append([]string{a.Verdict}, a.Found...), ", ")
			return a, &result.Failure{Reason: result.NotCaptured, Detail: "a value that this finding depends on is masked; the cluster itself gave: " + gave}
		}
	}
	return snapshot.Altered{}, nil
}

// maskedOutput is for a guide whose checks decide, which a snapshot may never have tried: that no rule matches an output
// says nothing when a part of it is masked.
func (r *run) maskedOutput(outputs []*guide.Output, stdout string) *cluster.Failure {
	if r.Snapshot == nil || r.guide.HasSymptom() || !strings.Contains(stdout, redact.Mask) {
		return nil
	}
	var failure *cluster.Failure
	for _, output := range outputs {
		if output.Rule == nil {
			continue
		}
		if matches, _ := output.Rule.Match(stdout); matches {
			return nil
		}
		failure = &cluster.Failure{Reason: cluster.NotCaptured, Detail: "a value in this output is masked"}
	}
	return failure
}

// distrustAltered takes back the causes and the fixes that masking is known to have changed.
func (r *run) distrustAltered() {
	altered, failure := r.alteration()
	if failure == nil {
		return
	}
	for i := range r.result.Causes {
		c := &r.result.Causes[i]
		if slices.Contains(altered.Causes, c.ID) {
			*c = result.Cause{ID: c.ID, Severity: c.Severity, Status: result.CauseUnknown, Failure: *failure, Evidence: []any{}}
		}
		for _, fix := range r.guide.Fixes {
			if slices.Contains(altered.Fixes, fix.ID) && slices.Contains(fix.Within, c.ID) && !slices.Contains(c.Withheld, fix.ID) {
				c.Withheld = append(slices.Clone(c.Withheld), fix.ID)
			}
		}
	}
}
