package report

import (
	"cmp"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"kubepier-docs/internal/diagnose/result"
	"kubepier-docs/internal/report/program"
	"kubepier-docs/internal/site/i18n"
)

// Words puts the parts of a result into a reader's language. The page, the terminal and the report share them.
type Words struct{ i18n.Strings }

// Verdict is a result's headline. A clear one claims no more than its guide has looked for.
func (w Words) Verdict(r *result.Result) string {
	headline := w.T("verdict.guide-clear")
	switch {
	case r.Verdict == result.VerdictRan && len(r.Checks) == 0:
		return w.T("verdict.no-checks")
	case r.Verdict != result.VerdictClear:
		return w.T("verdict." + string(r.Verdict))
	case r.Target != nil && !r.Target.Found:
		return w.T("verdict.gone")
	case len(r.Judged().CausesThatAre(result.CauseSkipped)) > 0:
		headline = w.T("verdict.ruled-out", "title", r.Judged().Title)
	}
	if !r.Complete {
		return w.T("verdict.incomplete", "verdict", headline)
	}
	return headline
}

// neutral stands for a clear verdict where green would be taken to mean healthy.
const neutral result.Verdict = "info"

// Tone is the verdict whose colour a result's headline takes.
func (Words) Tone(r *result.Result) result.Verdict {
	if r.Verdict == result.VerdictClear && r.Elsewhere != nil {
		return neutral
	}
	return r.Verdict
}

// Builtin says which built-in guide has judged for a page, and what it found where the headline is the page's own.
func (w Words) Builtin(r *result.Result) string {
	if r.Builtin.Verdict == r.Verdict {
		return w.T("builtin.verdict", "title", r.Builtin.Title)
	}
	return w.T("builtin.differs", "title", r.Builtin.Title, "verdict", w.Verdict(r.Builtin))
}

// Elsewhere says what else is wrong.
func (w Words) Elsewhere(e *result.Elsewhere) string {
	if e.Guide != "" {
		return w.Object(e.Target) + ": " + e.Title
	}
	return w.Object(e.Target) + ": " + w.T("state."+string(e.State)) + ". " + e.Detail
}

// Change is a result in one line.
func (w Words) Change(res *result.Result) string {
	line := w.Verdict(res)
	if res.Target != nil {
		line += " · " + w.Object(res.Target.Ref)
	}
	if len(res.Judged().CausesThatAre(result.CauseFound)) > 0 || res.Verdict == result.VerdictUnknown {
		line += " · " + w.Summary(res)
	}
	if res.Elsewhere != nil {
		line += " · " + w.T("verdict.elsewhere")
	}
	return line
}

// Explanation says what a verdict that names no cause means, or is "".
func (w Words) Explanation(r *result.Result) string {
	switch {
	case r.Builtin != nil && r.Builtin.Verdict == r.Verdict && r.Builtin.Failure == r.Failure:
		return w.Explanation(r.Builtin)
	case r.Verdict == result.VerdictUnknown && r.Reason == result.NotFound && r.Target != nil && !r.Target.Found:
		return w.missing(r.Target)
	case r.Verdict == result.VerdictUnknown:
		return strings.TrimSpace(w.Failure(r.Failure) + ". " + w.advice(r.Reason, r.Origin))
	case r.Verdict == result.VerdictProblem && len(r.Causes) > 0 && len(r.CausesThatAre(result.CauseFound)) == 0:
		return w.T("verdict.no-cause")
	case r.Verdict == result.VerdictClear && len(r.CausesThatAre(result.CauseSkipped)) > 0 && r.Target != nil && r.Target.Found:
		return w.T("verdict.no-symptom")
	default:
		return ""
	}
}

// missing says that a target does not exist, and what may have been meant.
func (w Words) missing(target *result.Target) string {
	key := "target.missing"
	if target.MissingNamespace {
		key = "target.missing-namespace"
	} else if target.Namespace != "" {
		key = "target.missing-in"
	}
	text := w.T(key, "kind", target.Kind, "name", target.Name, "namespace", target.Namespace)
	if len(target.Similar) > 0 {
		text += " " + w.T("target.similar", "names", strings.Join(target.Similar, ", "))
	}
	return text
}

// Failure is a reason in words, with its detail.
func (w Words) Failure(f result.Failure) string {
	if f.Detail == "" {
		return w.T("reason." + string(f.Reason))
	}
	return w.T("reason."+string(f.Reason)) + ": " + strings.TrimSuffix(f.Detail, ".")
}

// advice is what to do about a reason, or "". A snapshot's reader can do nothing about the way to the cluster.
func (w Words) advice(reason result.Reason, origin result.Origin) string {
	if key := "advice." + string(reason); w.Has(key) && (!origin.Snapshot || reason == result.Forbidden) {
		return program.Spell(w.T(key))
	}
	return ""
}

// Object names an object with its namespace.
func (w Words) Object(ref result.Ref) string {
	if ref.Namespace == "" {
		return ref.Kind + " " + ref.Name
	}
	return ref.Kind + " " + ref.Namespace + "/" + ref.Name
}

// Origin says which cluster was read, and of a snapshot when.
func (w Words) Origin(o result.Origin) string {
	cluster := w.T("run.origin", "context", o.Context, "version", cmp.Or(o.ServerVersion, w.T("run.no-version")))
	if o.Snapshot {
		return w.T("snapshot.from", "time", Moment(o.Time)) + " · " + cluster
	}
	return cluster
}

// Moment is a time that reads the same in every language and place.
func Moment(t time.Time) string { return t.UTC().Format("2006-01-02 15:04:05 UTC") }

// CauseLabel says what the found cause at a position is: the leading one, a further one, a suspicion or a note.
func (w Words) CauseLabel(c result.Cause, position int) string {
	if c.Severity == result.SeverityProblem && position > 0 {
		return w.T("cause.also")
	}
	return w.T("cause." + string(c.Severity))
}

// Gap is something that could not be read, with the causes that it leaves open.
type Gap struct {
	result.Failure
	Causes []result.Cause
}

// Gaps lists what could not be checked, but for what the verdict already says.
func (w Words) Gaps(r *result.Result) []Gap {
	var gaps []Gap
	unknown := r.Judged().CausesThatAre(result.CauseUnknown)
	for _, failure := range r.Unread {
		if failure == r.Failure && len(r.Judged().CausesThatAre(result.CauseFound)) == 0 {
			continue
		}
		gap := Gap{Failure: failure}
		for _, c := range unknown {
			if c.Failure == failure {
				gap.Causes = append(gap.Causes, c)
			}
		}
		gaps = append(gaps, gap)
	}
	return gaps
}

// Summary is a result in one line: the causes found, or why there is none.
func (w Words) Summary(r *result.Result) string {
	var titles []string
	for _, c := range r.Judged().CausesThatAre(result.CauseFound) {
		titles = append(titles, c.Title)
	}
	if r.Verdict == result.VerdictUnknown || len(titles) == 0 {
		return w.Explanation(r)
	}
	return strings.Join(titles, "; ")
}

// NoEvents says why a listing is empty, or is "".
func (w Words) NoEvents(events *result.Events) string {
	switch events.Status {
	case result.EventsListed:
		return ""
	case result.EventsUnknown:
		return w.T("events.unknown") + " " + w.Failure(events.Failure)
	default:
		return w.T("events." + string(events.Status))
	}
}

// Age is how long before a reading an event last happened.
func (w Words) Age(o result.Origin, e result.Event) string {
	return duration.HumanDuration(max(o.Time.Sub(e.LastSeen), 0))
}

// Room is one resource of a group of nodes: asked against free and allocatable.
func (w Words) Room(bar result.Bar) string {
	free := "?"
	if bar.Free != nil {
		free = bar.Free.Text
		if bar.LeastFree.Text != free {
			free = bar.LeastFree.Text + "–" + free
		}
	}
	return w.T("fit.room", "asked", bar.Asked.Text, "free", free, "allocatable", bar.Allocatable.Text)
}

// rejections lists what a group of nodes holds against the Pod.
func (w Words) rejections(group result.NodeGroup) string {
	var parts []string
	for _, cell := range group.Cells {
		name := w.T("fit." + cell.Constraint)
		switch {
		case cell.Rejects && cell.Detail != "":
			parts = append(parts, name+" ("+cell.Detail+")")
		case cell.Rejects:
			parts = append(parts, name)
		case cell.Unknown:
			parts = append(parts, name+" ("+w.T("fit.unknown")+")")
		}
	}
	return cmp.Or(strings.Join(parts, "; "), w.T("fit.fits"))
}
