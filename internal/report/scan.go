package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"kubepier-docs/internal/diagnose/result"
)

// ScanText is a scan for a terminal.
func (r Report) ScanText(t Terminal, scan *result.Scan) string {
	return r.scan(&terminal{Terminal: t}, scan)
}

// ScanMarkdown is a scan for a ticket. Give it the Export of one.
func (r Report) ScanMarkdown(scan *result.Scan) string { return r.scan(&markdown{}, scan) }

// scan gives each cause's advice once, if at all: in a short text, that of a whole namespace would bury the list.
func (r Report) scan(m medium, scan *result.Scan) string {
	advised := map[string]bool{}
	m.heading(1, verdictTone(r.ScanTone(scan)), r.ScanVerdict(scan)+" · "+r.Scope(scan))
	m.paragraph(quiet, r.origin(scan.Origin))
	r.totals(m, scan.Totals())
	for _, faults := range batches(scan.Faults(), r.isShort(m), func(fault result.Fault) string { return r.faultLikeness(m, fault) }) {
		group, first := faults[0].Group, faults[0].Group[0]
		m.heading(2, verdictTone(first.Verdict), r.Subject(group)+" · "+first.Title)
		m.paragraph(plain, r.Summary(first))
		m.paragraph(doubtful, r.incomplete(m, faults[0]))
		if found := first.CausesThatAre(result.CauseFound); len(found) > 0 {
			leading := found[0]
			r.evidence(m, leading)
			if (!r.isShort(m) || scan.Workload != nil) && !advised[leading.Advice] {
				advised[leading.Advice] = true
				r.remedy(m, leading, nil)
				m.gap()
			}
		}
		r.affected(m, faults[0].Affected)
		m.command("sh", r.rerun(first.Target.Namespace, append(r.valuesFor(first), first.Guide, cmp.Or(first.Target.Value, first.Target.Name))...))
		r.alike(m, names(faults[1:], func(fault result.Fault) string { return r.Subject(fault.Group) }))
	}
	for _, entries := range batches(scan.Unhealthy(), r.isShort(m), func(u result.Unchecked) string { return u.Target.Kind + " " + string(u.State) }) {
		entry := entries[0]
		m.heading(2, doubtful, r.UnhealthySubject(entry)+" · "+r.T("state."+string(entry.State)))
		m.paragraph(plain, r.Failure(entry.Failure))
		m.command("sh", entry.Command)
		r.alike(m, names(entries[1:], r.UnhealthySubject))
	}
	r.remarks(m, scan)
	r.looked(m, scan)
	return m.String()
}

func (r Report) incomplete(m medium, fault result.Fault) string {
	gaps := names(r.Gaps(fault.Covering(fault.Group[0])), func(gap Gap) string { return r.Failure(gap.Failure) })
	if len(gaps) == 0 {
		return ""
	}
	return r.T("run.unchecked") + ". " + strings.Join(r.abridgedIn(m, gaps, maxNamed), "; ")
}

// faultLikeness is all that a row says besides its object and its evidence.
func (r Report) faultLikeness(m medium, fault result.Fault) string {
	res := fault.Group[0]
	return strings.Join([]string{res.Guide, string(res.Verdict), r.Summary(res), r.incomplete(m, fault)}, "\n")
}

// A short text prints one of minBatch or more like rows, and names maxNamed of the others.
const (
	minBatch = 4
	maxNamed = 5
)

// batches keeps rows in order, each by itself, but that with fold many like ones follow their first.
func batches[T any](rows []T, fold bool, likeness func(T) string) [][]T {
	keys, like := names(rows, likeness), map[string][]T{}
	for i, row := range rows {
		like[keys[i]] = append(like[keys[i]], row)
	}
	var all [][]T
	for i, row := range rows {
		batch, isLeft := like[keys[i]]
		if isLeft && fold && len(batch) >= minBatch {
			all = append(all, batch)
			delete(like, keys[i])
		} else if isLeft {
			all = append(all, []T{row})
		}
	}
	return all
}

func names[T any](items []T, name func(T) string) []string {
	all := make([]string, len(items))
	for i, item := range items {
		all[i] = name(item)
	}
	return all
}

func (r Report) alike(m medium, subjects []string) {
	if len(subjects) == 0 {
		return
	}
	m.paragraph(plain, r.T("terminal.alike", "count", len(subjects)))
	m.list(r.abridged(subjects, maxNamed))
}

func (r Report) abridged(lines []string, most int) []string {
	if len(lines) <= most {
		return lines
	}
	return append(lines[:most:most], r.T("run.more", "count", len(lines)-most))
}

func (r Report) abridgedIn(m medium, lines []string, most int) []string {
	if !r.isShort(m) {
		return lines
	}
	return r.abridged(lines, most)
}

// remarks says what a scan could not check, and what keeps a workload from being complete.
func (r Report) remarks(m medium, scan *result.Scan) {
	if lines := r.UncheckedLines(scan); len(lines) > 0 {
		m.heading(2, doubtful, r.T("run.unchecked"))
		m.list(lines)
		m.paragraph(plain, r.advice(scan.Unchecked[slices.IndexFunc(scan.Unchecked, isUnread)].Reason, scan.Origin))
	}
	if lines := r.NoteLines(scan); len(lines) > 0 {
		m.heading(2, plain, r.T("scan.notes"))
		m.list(lines)
	}
}

// looked only counts the objects where a line for each guide would push the problems off the screen.
func (r Report) looked(m medium, scan *result.Scan) {
	lines := r.LookedLines(scan)
	if len(lines) == 0 {
		return
	}
	m.heading(2, plain, r.T("scan.looked"))
	if !r.isShort(m) || len(scan.Results)+len(scan.Unhealthy()) == 0 || len(lines) == 1 {
		m.list(lines)
		return
	}
	counts := map[string]int{}
	for _, looked := range scan.Looked {
		counts[looked.Kind] = max(counts[looked.Kind], looked.Count)
	}
	for _, counted := range scan.Health {
		counts[counted.Kind] = max(counts[counted.Kind], counted.Count)
	}
	maps.DeleteFunc(counts, func(_ string, count int) bool { return count == 0 })
	m.paragraph(quiet, strings.Join(names(slices.Sorted(maps.Keys(counts)), func(kind string) string {
		return fmt.Sprintf("%d × %s", counts[kind], kind)
	}), ", "))
}

// extent says how far a fault reaches beyond its first object.
func (r Report) extent(m medium, fault result.Fault) {
	if len(fault.Group) > 1 {
		m.paragraph(plain, r.T("terminal.replicas", "subject", r.Subject(fault.Group)))
	}
	r.affected(m, fault.Affected)
}

func (r Report) totals(m medium, totals []result.Total) {
	var rows [][]string
	for _, total := range totals {
		rows = append(rows, []string{strconv.Itoa(total.Rows), strconv.Itoa(total.Objects), r.TotalTitle(total)})
	}
	if len(rows) > 0 {
		m.heading(2, plain, r.T("scan.totals"))
		m.table([]string{r.T("scan.totals-problems"), r.T("live.members"), r.T("cause.problem")}, rows)
	}
}

// maxAffected keeps what a dead node affects from burying the next row.
const maxAffected = 8

func (r Report) affected(m medium, groups []result.Group) {
	lines := names(groups, func(group result.Group) string { return r.Subject(group) + " · " + group[0].Title })
	if !r.Verbose {
		lines = r.abridged(lines, maxAffected)
	}
	if len(lines) > 0 {
		m.paragraph(plain, r.T("scan.affects"))
		m.list(lines)
	}
}
