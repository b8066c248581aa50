package report

import (
	"slices"

	"kubepier-docs/internal/cause"
	"kubepier-docs/internal/diagnose"
	"kubepier-docs/internal/script"
)

// ScanText is a scan for a terminal.
func (r Report) ScanText(t Terminal, scan *diagnose.Scan) string {
	return r.scan(&terminal{Terminal: t}, scan)
}

// ScanMarkdown is a scan for a ticket. Redact it first.
func (r Report) ScanMarkdown(scan *diagnose.Scan) string { return r.scan(&markdown{}, scan) }

func (r Report) scan(m medium, scan *diagnose.Scan) string {
	m.heading(1, verdictTone(scan.Verdict()), r.ScanVerdict(scan)+" · "+r.Scope(scan))
	m.paragraph(quiet, r.origin(scan.Origin))
	for _, group := range scan.Groups() {
		first := group[0]
		m.heading(2, verdictTone(first.Verdict), r.Subject(group)+" · "+first.Title)
		m.paragraph(plain, r.Summary(first))
		if found := first.CausesThatAre(cause.Found); len(found) > 0 {
			r.evidence(m, found[0])
		}
		if !first.Complete && first.Verdict != diagnose.VerdictUnknown {
			m.paragraph(doubtful, r.T("run.unchecked")+". "+r.Failure(first.Unread[0]))
		}
		words := append(slices.Clone(r.Rerun), first.Guide, first.Target.Name)
		if first.Target.Namespace != "" {
			words = append(words, "-n", first.Target.Namespace)
		}
		m.command("sh", script.Join(words))
	}
	if lines := r.UncheckedLines(scan); len(lines) > 0 {
		m.heading(2, doubtful, r.T("run.unchecked"))
		m.list(lines)
		m.paragraph(plain, r.advice(scan.Unchecked[0].Reason))
	}
	if len(scan.Looked) > 0 {
		m.heading(2, plain, r.T("scan.looked"))
		lines := make([]string, len(scan.Looked))
		for i, looked := range scan.Looked {
			lines[i] = r.Looked(looked)
		}
		m.list(lines)
	}
	return m.String()
}
