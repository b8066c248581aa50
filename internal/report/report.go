// Package report writes a result for a terminal, for a program and for a ticket.
package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"kubepier-docs/internal/diagnose/result"
	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/guide/script"
)

// tone is how good or bad a line's news is.
type tone int

const (
	plain tone = iota
	bad
	good
	doubtful
	quiet
)

// medium is what a report is written on. Each keeps the text that it is given from being read as its own markup.
type medium interface {
	heading(level int, tone tone, text string)
	paragraph(tone tone, text string)
	link(text, address, note string)
	gap() // between paragraphs that a terminal would run together
	list(items []string)
	table(header []string, rows [][]string)
	command(language, text string) // to be copied as it is
	output(caption, text string)
	String() string
}

// Report lays results out, the verdict first.
type Report struct {
	Words
	// Link returns the address of a guide, with its host.
	Link func(guide string) string
	// ServedBy is the command that must be running for the links to work, if the site is not published.
	ServedBy string
	// Rerun is the command line, up to its guide, that runs a guide as this report's run did.
	Rerun []string
	// Show is the same for printing a guide.
	Show []string
	// Values are the reader's, as NAME=VALUE.
	Values []string
	// Verbose gives a terminal everything, in place of the answer alone.
	Verbose bool
	// Asked holds the checks that the reader named, whose outputs even a short text has.
	Asked []string
}

// screen is the lines that any terminal shows at once.
const screen = 24

// Text is a result for a terminal. page supplies the documented outputs.
func (r Report) Text(t Terminal, res *result.Result, page *guide.Page) string {
	return r.FindingText(t, nil, res, page)
}

// FindingText is Text for the whole run on a scan's only problem, with what the scan alone knows. scan may be nil.
func (r Report) FindingText(t Terminal, scan *result.Scan, res *result.Result, page *guide.Page) string {
	m := &terminal{Terminal: t}
	// A reader who stops at the first line must not take "ruled out" for healthy.
	r.elsewhere(m, res)
	r.header(m, res)
	if scan != nil {
		fault := scan.Faults()[0]
		r.extent(m, fault)
		res = fault.Covering(res)
	}
	if r.Verbose {
		r.whole(m, res, page)
	} else {
		r.short(m, res)
	}
	if scan != nil {
		r.remarks(m, scan)
	}
	if strings.Count(m.String(), "\n") > screen { // the first line has scrolled away
		headline := r.Change(res)
		if res.Snapshot {
			headline += " · " + r.T("snapshot.from", "time", Moment(res.Time))
		}
		m.heading(1, verdictTone(r.Tone(res)), headline)
	}
	return m.String()
}

// Markdown is a result for a ticket. Give it the Export of one.
func (r Report) Markdown(res *result.Result) string {
	m := &markdown{}
	r.header(m, res)
	r.elsewhere(m, res)
	r.whole(m, res, nil)
	return m.String()
}

func verdictTone(verdict result.Verdict) tone {
	return map[result.Verdict]tone{result.VerdictProblem: bad, result.VerdictClear: good, result.VerdictUnknown: doubtful}[verdict]
}

func (r Report) header(m medium, res *result.Result) {
	headline := r.Verdict(res)
	if res.Target != nil {
		headline += " · " + r.Object(res.Target.Ref)
	}
	m.heading(1, verdictTone(r.Tone(res)), headline)
	m.paragraph(quiet, res.Title+" · "+r.origin(res.Origin))
	if res.Target != nil && res.Target.Replaces != "" {
		m.paragraph(plain, r.T("target.replaces", "name", res.Target.Replaces))
	}
	m.paragraph(plain, r.Explanation(res))
}

func (r Report) elsewhere(m medium, res *result.Result) {
	if res.Elsewhere != nil {
		m.heading(2, doubtful, r.T("verdict.elsewhere"))
		m.paragraph(plain, r.Elsewhere(res.Elsewhere))
		m.command("sh", r.rerun(res.Elsewhere.Under.Namespace, res.Elsewhere.Under.String()))
	}
}

func (r Report) whole(m medium, res *result.Result, page *guide.Page) {
	if res.Builtin != nil {
		r.builtin(m, res)
	}
	r.causes(m, res.Judged(), 2)
	r.ownFixes(m, res)
	r.fit(m, res.Judged().Fit)
	if ruledOut := res.Judged().CausesThatAre(result.CauseRuledOut); len(ruledOut) > 0 {
		m.heading(2, plain, r.T("cause.ruled-out", "count", len(ruledOut)))
		m.paragraph(quiet, titles(ruledOut))
	}
	r.gaps(m, res, 2)
	r.events(m, res)
	r.checks(m, res, page)
}

// rerun is the command that checks something else in the same cluster.
func (r Report) rerun(namespace string, args ...string) string {
	words := slices.Concat(r.Rerun, args)
	if namespace != "" {
		words = append(words, "-n", namespace)
	}
	return script.Join(words)
}

// valuesFor passes on those of the reader's values that a result's guide took. It would refuse any other.
func (r Report) valuesFor(res *result.Result) (args []string) {
	for _, pair := range r.Values {
		if name, _, _ := strings.Cut(pair, "="); res.Vars[name] != "" {
			args = append(args, "--var", pair)
		}
	}
	return args
}

func (r Report) origin(o result.Origin) string {
	if o.Snapshot {
		return r.Origin(o)
	}
	return r.Origin(o) + " · " + o.Time.Format(time.RFC3339)
}

func titles(causes []result.Cause) string {
	names := make([]string, len(causes))
	for i, c := range causes {
		names[i] = c.Title
	}
	return strings.Join(names, "; ")
}

func (r Report) causes(m medium, res *result.Result, level int) {
	for i, c := range res.CausesThatAre(result.CauseFound) {
		r.causeHeading(m, level, c, i)
		r.evidence(m, c)
		r.explainers(m, c)
		r.remedy(m, c, nil)
		if res.IsReplaced {
			continue
		}
		m.gap()
		note := ""
		if r.ServedBy != "" {
			note = " " + r.T("link.served", "command", r.ServedBy)
		}
		m.link(r.T("cause.read"), r.Link(res.Guide)+"#"+c.ID, note)
	}
}

func (r Report) ownFixes(m medium, res *result.Result) {
	for _, section := range res.OwnFixes() {
		m.heading(2, plain, section.Title)
		r.remedy(m, section, nil)
	}
}

func (r Report) causeHeading(m medium, level int, c result.Cause, position int) {
	tone := map[result.Severity]tone{result.SeverityProblem: bad, result.SeveritySuspected: doubtful}[c.Severity]
	m.heading(level, tone, fmt.Sprintf("%s: %s (%s)", r.CauseLabel(c, position), c.Title, c.ID))
}

func (r Report) explainers(m medium, c result.Cause) {
	if len(c.Objects) > 0 {
		m.gap()
		m.paragraph(plain, r.T("cause.objects"))
	}
	for _, object := range c.FirstObjects() {
		m.command("sh", r.rerun(object.Namespace, object.String()))
	}
}

// isShort reports whether the reader is at a terminal, and has not asked for everything.
func (r Report) isShort(m medium) bool {
	_, isTerminal := m.(*terminal)
	return isTerminal && !r.Verbose
}

// The most evidence of one cause in a short text.
const (
	shortRows = 6
	shortLogs = 2
)

func (r Report) evidence(m medium, c result.Cause) {
	facts, rows, logs := c.Facts(), c.Rows(), c.Logs()
	left := 0
	if r.isShort(m) {
		left = len(facts) + len(rows) + len(logs)
		facts, rows, logs = first(facts, shortRows), first(rows, shortRows), first(logs, shortLogs)
		left -= len(facts) + len(rows) + len(logs)
	}
	m.list(facts)
	var header []string
	for _, column := range c.TableColumns() {
		header = append(header, column.Title)
	}
	m.table(header, rows)
	if c.MoreEvidence > 0 {
		m.paragraph(quiet, r.T("run.more", "count", c.MoreEvidence))
	}
	for _, log := range logs {
		m.output(log.Title, log.Text)
	}
	if left > 0 {
		m.paragraph(quiet, r.T("terminal.more-evidence"))
	}
	if c.Reason != "" {
		m.paragraph(doubtful, r.T("cause.no-evidence")+" "+r.Failure(c.Failure))
	}
}

func first[T any](items []T, count int) []T { return items[:min(len(items), count)] }

func (r Report) fit(m medium, table *result.Fit) {
	if table == nil || len(table.Columns) == 0 {
		return
	}
	m.heading(2, plain, r.T("fit.title"))
	var rows [][]string
	for _, group := range table.Groups {
		var room []string
		for _, bar := range group.Resources {
			room = append(room, bar.Resource+": "+r.Room(bar))
		}
		rows = append(rows, []string{group.Label, r.rejections(group), strings.Join(room, "; ")})
	}
	m.table([]string{r.T("fit.nodes"), r.T("fit.rejections"), r.T("fit.resources")}, rows)
}

// MaxGaps is the most that a short answer lists of what could not be read: each of many replicas may add its own.
const MaxGaps = 10

func (r Report) gaps(m medium, res *result.Result, level int) {
	var items []string
	for _, gap := range r.Gaps(res) {
		item := r.Failure(gap.Failure)
		if len(gap.Causes) > 0 {
			item += ". " + r.T("cause.left-open") + " " + titles(gap.Causes)
		}
		items = append(items, item)
	}
	if len(items) > 0 {
		m.heading(level, doubtful, r.T("run.unchecked"))
		m.list(r.abridgedIn(m, items, MaxGaps))
	}
}

// maxEventRows keeps the events from pushing the checks out of sight.
const maxEventRows = 10

func (r Report) events(m medium, res *result.Result) {
	if res.Events == nil {
		return
	}
	m.heading(2, plain, r.T("events.title"))
	m.paragraph(quiet, r.NoEvents(res.Events))
	shown := res.Events.Items
	if !r.Verbose {
		shown = first(shown, maxEventRows)
	}
	var rows [][]string
	for _, e := range shown {
		rows = append(rows, []string{r.Age(res.Origin, e), e.Type, e.Reason, strconv.FormatInt(e.Count, 10), e.Message})
	}
	m.table([]string{r.T("events.last-seen"), r.T("events.type"), r.T("events.reason"), r.T("events.count"), r.T("events.message")}, rows)
	if more := res.Events.Total - len(shown); more > 0 {
		m.paragraph(quiet, r.T("run.more", "count", more))
	}
}
