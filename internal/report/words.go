// Package report writes a result for a terminal, for a program and for a ticket.
package report

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"kubepier-docs/internal/cause"
	"kubepier-docs/internal/cluster"
	"kubepier-docs/internal/diagnose"
	"kubepier-docs/internal/event"
	"kubepier-docs/internal/fit"
	"kubepier-docs/internal/i18n"

	"k8s.io/apimachinery/pkg/util/duration"
)

// Words puts the parts of a result into a reader's language. The page, the terminal and the report share them.
type Words struct{ i18n.Strings }

// Printable shows the characters that could drive a terminal or reorder a line as escapes. It keeps tabs and newlines.
func Printable(text string) string {
	var b strings.Builder
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		switch {
		case r == '\n' || r == '\t' || !isHidden(r):
			b.WriteRune(r)
		case r <= unicode.MaxLatin1:
			fmt.Fprintf(&b, `\x%02x`, r)
		default:
			fmt.Fprintf(&b, `\u%04x`, r)
		}
	}
	return b.String()
}

func isHidden(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }

// Verdict is a result's headline.
func (w Words) Verdict(r *diagnose.Result) string {
	switch {
	case r.Verdict == diagnose.VerdictClear && r.Target != nil && !r.Target.Found:
		return w.T("verdict.gone")
	case r.Verdict == diagnose.VerdictClear && !r.Complete:
		return w.T("verdict.clear-incomplete")
	default:
		return w.T("verdict." + string(r.Verdict))
	}
}

// Explanation says what a verdict that names no cause means, or is "".
func (w Words) Explanation(r *diagnose.Result) string {
	switch {
	case r.Verdict == diagnose.VerdictUnknown && r.Reason == cluster.NotFound && r.Target != nil && !r.Target.Found:
		return w.Missing(r.Target)
	case r.Verdict == diagnose.VerdictUnknown:
		return strings.TrimSpace(w.Failure(r.Failure) + ". " + w.Advice(r.Reason))
	case r.Verdict == diagnose.VerdictProblem && len(r.Causes) > 0 && len(r.CausesThatAre(cause.Found)) == 0:
		return w.T("verdict.no-cause")
	case r.Verdict == diagnose.VerdictClear && len(r.CausesThatAre(cause.Skipped)) > 0 && r.Target != nil && r.Target.Found:
		return w.T("verdict.no-symptom")
	default:
		return ""
	}
}

// Missing says that a target does not exist, and what may have been meant.
func (w Words) Missing(target *diagnose.Target) string {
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
func (w Words) Failure(f cluster.Failure) string {
	if f.Detail == "" {
		return w.T("reason." + string(f.Reason))
	}
	return w.T("reason."+string(f.Reason)) + ": " + strings.TrimSuffix(f.Detail, ".")
}

// Advice is what to do about a reason, or "".
func (w Words) Advice(reason cluster.Reason) string {
	if key := "advice." + string(reason); w.Has(key) {
		return w.T(key)
	}
	return ""
}

// Object names an object with its namespace.
func (w Words) Object(ref diagnose.Ref) string {
	if ref.Namespace == "" {
		return ref.Kind + " " + ref.Name
	}
	return ref.Kind + " " + ref.Namespace + "/" + ref.Name
}

// Origin says which cluster was read.
func (w Words) Origin(o diagnose.Origin) string {
	return w.T("run.origin", "context", o.Context, "version", cmp.Or(o.ServerVersion, w.T("run.no-version")))
}

// Gap is something that could not be read, with the causes that it leaves open.
type Gap struct {
	cluster.Failure
	Causes []diagnose.Cause
}

// Gaps lists what could not be checked, but for what the verdict already says.
func (w Words) Gaps(r *diagnose.Result) []Gap {
	var gaps []Gap
	unknown := r.CausesThatAre(cause.Unknown)
	for _, failure := range r.Unread {
		if failure == r.Failure && len(r.CausesThatAre(cause.Found)) == 0 {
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

// Scope says what a scan was about.
func (w Words) Scope(s *diagnose.Scan) string {
	scope := w.T("scan.all-namespaces")
	if s.Workload != nil {
		scope = w.Object(s.Workload.Ref)
	} else if s.Namespace != "" {
		scope = w.T("scan.namespace", "namespace", s.Namespace)
	}
	if s.Selector != "" {
		scope += ", -l " + s.Selector
	}
	return scope
}

// ScanVerdict is a scan's headline.
func (w Words) ScanVerdict(s *diagnose.Scan) string {
	if s.Verdict() != diagnose.VerdictProblem {
		return w.T("verdict." + string(s.Verdict()))
	}
	problems := 0
	for _, group := range s.Groups() {
		if group[0].Verdict == diagnose.VerdictProblem {
			problems++
		}
	}
	return w.T("scan.problems", "count", problems)
}

// ScanChange is a scan in one line.
func (w Words) ScanChange(s *diagnose.Scan) string {
	line := w.ScanVerdict(s)
	for _, group := range s.Groups() {
		line += " · " + w.Subject(group) + ": " + w.Summary(group[0])
	}
	return line
}

// Progress says how far a scan is. latest is nil before it has heard from the cluster.
func (w Words) Progress(latest *diagnose.Progress) string {
	switch {
	case latest == nil:
		return w.T("run.connecting")
	case latest.Total == 0:
		return w.T("scan.listing", "guide", latest.Title)
	default:
		return w.T("scan.progress", "guide", latest.Title, "done", latest.Done, "total", latest.Total)
	}
}

// Summary is a result in one line: the causes found, or why there is none.
func (w Words) Summary(r *diagnose.Result) string {
	var titles []string
	for _, c := range r.CausesThatAre(cause.Found) {
		titles = append(titles, c.Title)
	}
	if r.Verdict == diagnose.VerdictUnknown || len(titles) == 0 {
		return w.Explanation(r)
	}
	return strings.Join(titles, "; ")
}

// Subject names what a row of a scan is about: one object, or the replicas of an owner.
func (w Words) Subject(group diagnose.Group) string {
	first := group[0].Target
	if len(group) == 1 {
		return w.Object(first.Ref)
	}
	return fmt.Sprintf("%s: %d × %s", w.Object(*first.Owner), len(group), first.Kind)
}

// Unchecked says what a scan could not cover, and why.
func (w Words) Unchecked(s *diagnose.Scan, u diagnose.Unchecked) string {
	switch {
	case u.Target != nil && u.Reason == cluster.NotFound:
		return w.Missing(s.Workload)
	case len(u.Similar) > 0:
		return w.Missing(&diagnose.Target{Ref: diagnose.Ref{Namespace: s.Namespace}, MissingNamespace: true, Similar: u.Similar})
	case u.Target != nil:
		return w.Object(*u.Target) + ": " + w.Failure(u.Failure)
	case u.Title != "":
		return u.Title + ": " + w.Failure(u.Failure)
	default:
		return w.Failure(u.Failure)
	}
}

// Looked says what one guide of a scan was applied to.
func (w Words) Looked(l diagnose.Looked) string {
	text := fmt.Sprintf("%s: %d × %s", l.Title, l.Count, l.Kind)
	if l.Harmless > 0 {
		text += " (" + w.T("scan.harmless", "count", l.Harmless) + ")"
	}
	return text
}

// NoEvents says why a listing is empty, or is "".
func (w Words) NoEvents(events *diagnose.Events) string {
	switch events.Status {
	case diagnose.EventsListed:
		return ""
	case diagnose.EventsUnknown:
		return w.T("events.unknown") + " " + w.Failure(events.Failure)
	default:
		return w.T("events." + string(events.Status))
	}
}

// Age is how long before a reading an event last happened.
func (w Words) Age(o diagnose.Origin, e event.Event) string {
	return duration.HumanDuration(max(o.Time.Sub(e.LastSeen), 0))
}

// Room is one resource of a group of nodes: asked against free and allocatable.
func (w Words) Room(bar fit.Bar) string {
	free := "?"
	if bar.Free != nil {
		free = bar.Free.Text
		if bar.LeastFree.Text != free {
			free = bar.LeastFree.Text + "–" + free
		}
	}
	return w.T("fit.room", "asked", bar.Asked.Text, "free", free, "allocatable", bar.Allocatable.Text)
}

// Rejections lists what a group of nodes holds against the Pod.
func (w Words) Rejections(group fit.Group) string {
	var parts []string
	for _, cell := range group.Cells {
		name := w.T("fit." + string(cell.Constraint))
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
