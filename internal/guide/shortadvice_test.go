package guide

import (
	"slices"
	"strings"
	"testing"
)

func TestShortAdviceKeepsWhatGuardsAFix(t *testing.T) {
	padding := strings.Repeat(" and so on", 50)
	page := parsed(t, `## Full {#full}

Opening`+padding+`.

Background`+padding+`.

Cases.

- **Full now:** wait.
- **Never fits:** grow.
- **Anything else:** ask.

Remark.

> [!WARNING]
> Careful.

Measure first. Then lower it:

~~~sh fix id=lower
kubectl scale deploy/a --replicas=1
~~~

Aside.

Drop it:

~~~sh fix id=drop risk=destructive
kubectl delete deploy/a
~~~

Closing.

### More

Nested.
`)
	for _, c := range []struct{ offered, evidence, want string }{
		{"lower", "never fits", "- Never fits: grow.|Careful.|Measure first. Then lower it: [lower]|Aside.|Closing."},
		{"", "never fits,an autoscaler spoke", "Opening.|Cases.|- Full now: wait.|- Never fits: grow.|- Anything else: ask.|Remark.|Careful.|Measure first.|Aside.|Closing."},
		{"drop", "never fits", "Opening.|Background.|Cases.|- Full now: wait.|- Never fits: grow.|- Anything else: ask.|Remark.|Careful.|" +
			"Measure first.|Aside.|Drop it: [drop]|Closing.|More|Nested."},
	} {
		got := page.ShortAdvice(page.Advice()["full"], strings.Fields(c.offered), slices.Collect(slices.Chunk(strings.Split(c.evidence, ","), 1)))
		if got = strings.NewReplacer(padding, "", "\n", "|").Replace(got); got != c.want {
			t.Errorf("offering %q, with %q:\n got %s\nwant %s", c.offered, c.evidence, got, c.want)
		}
	}
}

func TestAdviceIsWholeWhereNoSentenceIntroducesAFix(t *testing.T) {
	opening := "## Full {#full}\n\nOpening" + strings.Repeat(" and so on", 100) + ".\n\n"
	const fix = "\n\n~~~sh fix id=lower\nkubectl scale deploy/a --replicas=1\n~~~\n\nClosing.\n"
	for _, warning := range []string{"Only at night.", "### On bare metal\n\nOnly at night.\n\nLower it:"} {
		page := parsed(t, opening+warning+fix)
		if got := page.ShortAdvice(page.Advice()["full"], []string{"lower"}, nil); !strings.Contains(got, "Only at night.") {
			t.Errorf("%q is lost", warning)
		}
	}
}
