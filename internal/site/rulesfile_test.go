package site_test

import (
	"fmt"
	"strings"
	"testing"

	"kubepier-docs/internal/site"
	"kubepier-docs/internal/testutil/sitetest"
)

const guideOfPods = "---\ntarget: IT\nvars: {IT: {kind: pod}}\n---\n## Placed {#placed}\n"

func TestAStaticSiteHasTheSameProblemsAndCauses(t *testing.T) {
	from := sitetest.Folder(t, "-- content/en/a.md --\n"+guideOfPods+`
-- content/en/draft.md --
---
draft: true
---
-- checks/a/causes.yaml --
causes:
  - id: placed
    when: |
      target.spec.nodeNam != '' &&
      vars.OTHER == word('unheard-of')
  - id: unwritten
    when: 1 +
-- checks/orphan/causes.yaml --
symptom: nothing
`)
	whole, static := site.Load(from).Published(), site.LoadStatic(from).Published()
	got := static.Problems.Error()
	if got != whole.Problems.Error() {
		t.Errorf("got\n%s\nwant\n%s", got, whole.Problems)
	}
	for _, want := range []string{"a/causes.yaml:4: ", "a/causes.yaml:5: ", "OTHER", "unheard-of", "a/causes.yaml:7: ", "nothing is not defined", "belong to no page"} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in\n%s", want, got)
		}
	}
	if causes := static.Rules("a").Causes; len(causes) != 2 || causes[0].ID != "placed" {
		t.Errorf("the causes are %+v", causes)
	}
}

func TestAReloadCompilesRulesAgainOnlyForAnotherKindOfTarget(t *testing.T) {
	from := sitetest.Folder(t, "-- content/en/a.md --\n"+guideOfPods+"-- checks/a/causes.yaml --\ncauses: [{id: placed, when: has(target.spec.nodeName)}]")
	first := site.Load(from)
	sitetest.Write(t, from, "content/en/a.md", guideOfPods+"More.\n")
	reworded := first.Update([]string{"content/en/a.md"})
	if reworded.Rules("a") != first.Rules("a") || len(reworded.Problems) > 0 {
		t.Errorf("new words gave new rules, or problems: %v", reworded.Problems)
	}
	sitetest.Write(t, from, "content/en/a.md", strings.Replace(guideOfPods, "pod", "service", 1))
	if got := fmt.Sprint(reworded.Update([]string{"content/en/a.md"}).Problems); !strings.Contains(got, "nodeName") {
		t.Errorf("a Service has no nodeName, and the problems are %s", got)
	}
}
