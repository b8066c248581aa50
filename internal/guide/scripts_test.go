package guide

import (
	"slices"
	"testing"
)

func TestPagesShareACommandOnlyWhereItMeansTheSame(t *testing.T) {
	const (
		declared = "---\nvars: {POD: {kind: pod}}\n---\n"
		check    = "```sh check id=a\nkubectl get pod $POD\n```\n"
		fix      = "```sh fix id=a\nkubectl get pod $POD\n```\n"
	)
	var pages Parser
	source, _ := pages.Parse("a.md", "en", "a", declared+check+fix)
	translation, _ := pages.Parse("a.md", "pt", "a", declared+"Texto.\n"+check)
	if source.Checks[0].Script != translation.Checks[0].Script || !slices.Equal(source.Fixes[0].Text.Vars(), []string{"POD"}) {
		t.Errorf("the check is not shared, or the fix is %v", source.Fixes[0].Text)
	}
	if other, _ := pages.Parse("b.md", "en", "b", fix); len(other.Fixes[0].Text.Vars()) > 0 {
		t.Errorf("a page with no variables got the fix %v", other.Fixes[0].Text)
	}
	for line, text := range map[int]string{2: check, 4: "Text.\n\n" + check} {
		if _, problems := pages.Parse("c.md", "en", "c", text); len(problems) != 1 || problems[0].Line != line {
			t.Errorf("want the undeclared variable on line %d, got %v", line, problems)
		}
	}
}
