package report

import (
	"fmt"
	"strconv"
	"strings"

	"kubepier-docs/internal/diagnose"
	"kubepier-docs/internal/diagnose/result"
	"kubepier-docs/internal/guide/script"
)

// maxListed bounds each list of a capture's summary.
const maxListed = 10

// CaptureText says what a snapshot holds, to someone who is about to share it.
func (r Report) CaptureText(t Terminal, c *diagnose.Capture, program, file string) string {
	m := &terminal{Terminal: t}
	m.heading(1, plain, r.T("snapshot.saved", "file", file, "size", size(len(c.File))))
	m.paragraph(quiet, r.origin(c.Origin))
	m.paragraph(verdictTone(c.Verdict()), r.ScanVerdict(c.Scan)+" · "+r.Scope(c.Scan))

	m.heading(2, plain, r.T("snapshot.holds"))
	var rows [][]string
	for _, held := range c.Resources {
		namespaces := strings.Join(held.Namespaces, ", ")
		if len(held.Namespaces) > 3 {
			namespaces = r.T("snapshot.many-namespaces", "count", len(held.Namespaces))
		}
		rows = append(rows, []string{held.Resource, strconv.Itoa(held.Count), namespaces})
	}
	if c.Logs > 0 {
		rows = append(rows, []string{"pods/log", strconv.Itoa(c.Logs), ""})
	}
	m.table([]string{r.T("label.resource"), r.T("snapshot.count"), r.T("snapshot.namespaces")}, rows)
	m.gap()
	m.paragraph(plain, r.T("snapshot.masked"))
	if len(c.NotAsked) > 0 {
		m.paragraph(quiet, r.T("snapshot.manual", "ids", strings.Join(c.NotAsked, ", ")))
	}
	if c.LeftOut > 0 {
		m.paragraph(doubtful, r.T("snapshot.left-out", "limit", diagnose.MaxCapturedGuides, "rest", c.LeftOut))
	}

	var altered, unread []string
	for _, a := range c.Altered {
		altered = append(altered, r.Object(result.Ref{Kind: a.Kind, Namespace: a.Namespace, Name: a.Name})+", "+a.Guide+": "+strings.Join(a.Parts(), ", "))
	}
	for _, failure := range c.Unread {
		unread = append(unread, r.Failure(result.Failure{Reason: result.Reason(failure.Reason), Detail: failure.Detail}))
	}
	r.warnings(m, r.T("snapshot.altered"), altered)
	r.warnings(m, r.T("snapshot.unread"), unread)

	m.heading(2, plain, r.T("snapshot.open"))
	for _, command := range []string{"check", "serve"} {
		m.command("sh", script.Join(append(strings.Fields(program), command, "--snapshot", file)))
	}
	return m.String()
}

func (r Report) warnings(m medium, title string, items []string) {
	if len(items) == 0 {
		return
	}
	m.heading(2, doubtful, title)
	m.list(items[:min(len(items), maxListed)])
	if len(items) > maxListed {
		m.paragraph(quiet, r.T("run.more", "count", len(items)-maxListed))
	}
}

func size(bytes int) string {
	if bytes < 1<<20 {
		return fmt.Sprintf("%d KiB", (bytes+1<<10-1)>>10)
	}
	return fmt.Sprintf("%.1f MiB", float64(bytes)/(1<<20))
}
