package report

import (
	"regexp"
	"strings"
	"testing"

	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/guide/source"
)

func shown(t *testing.T, terminal Terminal, page *guide.Page, section string) string {
	t.Helper()
	text, err := english().GuideText(terminal, Reading{Page: page, Section: section, Refer: func(address string) string { return address }})
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestAGuidesTextCannotDriveATerminal(t *testing.T) {
	for _, said := range []string{"\x1b]0;title\a\x1b[2J\r\b\u009b\u202e\x7f", "&#27;[2J&#x9b;&#7;&#x202e;"} {
		page, _ := guide.Parse("x.md", "en", "x", strings.NewReplacer("@", said, "~", "`").Replace(
			"# a@\n\nb@ **c@** ~d@~ [e@](<f@>) <X@>[^1]\n\n<p>g@</p>\n\n:::note h@\n- i@\n:::\n\n| j@ | k |\n|-|-|\n| l@ | m@ |\n\n"+
				"~~~sh\nn@\n~~~\n\n~~~yaml fix id=a\no@\n~~~\n\n~~~text output\np@\n~~~\n\n    q@\n\n[^1]: r@\n"))
		for _, terminal := range []Terminal{{}, {Width: 20, Color: true}} {
			text := regexp.MustCompile(`\x1b\[[\d;]+m`).ReplaceAllString(shown(t, terminal, page, ""), "")
			if i := strings.IndexFunc(text, func(r rune) bool { return r != '\n' && source.IsHidden(r) }); i >= 0 {
				t.Errorf("a control character is left: %.40q", text[i:])
			}
			inOrder(t, text, "# a", "▌ Note:", "- i", "Fix: a", "│ p", "[1] r")
		}
	}
}

// A section is the same by itself as in its page, and has every word of its advice.
func TestEachShippedSectionIsShownWhole(t *testing.T) {
	letters := regexp.MustCompile(`\pL+`)
	for _, page := range builtin().Pages("ru") {
		whole, advice := shown(t, Terminal{Width: 80}, page, ""), page.Advice()
		for _, id := range page.SectionIDs() {
			text := shown(t, Terminal{Width: 80}, page, id)
			if !strings.Contains(whole, text) {
				t.Errorf("%s#%s differs from its page:\n%s", page.ID, id, text)
			}
			for _, word := range letters.FindAllString(advice[id].Text(func(string) bool { return true }), -1) {
				if !strings.Contains(text, word) {
					t.Errorf("%s#%s lacks %q", page.ID, id, word)
				}
			}
		}
	}
}
