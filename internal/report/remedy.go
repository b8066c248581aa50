package report

import (
	"cmp"
	"slices"
	"strings"

	"kubepier-docs/internal/diagnose/result"
)

// remedy writes a cause's advice and its fixes, which never come apart: the advice names the fixes, and warns of them.
// A short text puts a command under the sentence that introduces it, as long as that keeps the fixes in their order.
func (r Report) remedy(m medium, c result.Cause, checks []result.Check) {
	if r.isShort(m) {
		c.Advice = cmp.Or(c.ShortAdvice, c.Advice)
	}
	fixes := c.Fixes
	for i, passage := range c.Passages() {
		if passage.Text != "" || i == 0 && r.isShort(m) {
			m.gap()
		}
		introduces := func(id string) bool { return r.isShort(m) && strings.HasSuffix(passage.Text, " ["+id+"]") }
		check := slices.IndexFunc(checks, func(check result.Check) bool { return introduces(check.ID) })
		switch {
		case len(fixes) > 0 && introduces(fixes[0].ID):
			m.paragraph(plain, strings.TrimSuffix(passage.Text, " ["+fixes[0].ID+"]"))
			r.fix(m, fixes[0])
			fixes = fixes[1:]
		case check >= 0:
			m.paragraph(plain, passage.Text)
			m.command("sh", checks[check].Command)
		default:
			m.paragraph(plain, passage.Text)
			m.list(passage.Items)
		}
	}
	for _, fix := range fixes {
		m.gap()
		r.fix(m, fix)
	}
	if len(c.Fixes) == 0 && len(c.Withheld) > 0 {
		m.gap()
		m.paragraph(doubtful, r.T("fix.none"))
	}
}

func (r Report) fix(m medium, fix result.Fix) {
	tone := plain
	if fix.Risk == result.RiskDestructive {
		tone = bad
	}
	m.paragraph(tone, r.FixLabel(fix))
	m.paragraph(doubtful, r.FixNeeds(fix))
	m.command(fix.Language, fix.Text)
}

// FixLabel names a fix, and warns of a destructive one.
func (w Words) FixLabel(fix result.Fix) string {
	if fix.Risk == result.RiskDestructive {
		return w.T("fix.label") + " " + fix.ID + ". " + w.T("fix.destructive")
	}
	return w.T("fix.label") + " " + fix.ID
}

// FixNeeds names the values that a fix still lacks, or is "".
func (w Words) FixNeeds(fix result.Fix) string {
	if len(fix.Needs) == 0 {
		return ""
	}
	return w.T("fix.needs", "names", strings.Join(fix.Needs, ", "))
}
