package report

import (
	"strings"

	"kubepier-docs/internal/guide"
)

// ListText names pages for a terminal, one to a row, or if Verbose with their descriptions and the alerts that lead to them.
func (r Report) ListText(t Terminal, pages []*guide.Page, alertsOf func(id string) []string) string {
	m := &terminal{Terminal: t}
	if !r.Verbose {
		var rows [][]string
		for _, page := range pages {
			rows = append(rows, []string{page.ID, page.Target, page.Title})
		}
		m.table([]string{r.T("terminal.guide"), r.T("terminal.target"), r.T("terminal.title")}, rows)
		return m.String()
	}
	for _, page := range pages {
		m.heading(2, plain, page.ID+" "+page.Target+" · "+page.Title)
		m.paragraph(plain, page.Description)
		if alerts := alertsOf(page.ID); len(alerts) > 0 {
			m.paragraph(quiet, r.T("terminal.alerts", "names", strings.Join(alerts, ", ")))
		}
	}
	return m.String()
}
