package guide

import (
	"strings"
	"testing"
)

func parsed(t *testing.T, text string) *Page {
	t.Helper()
	page, problems := Parse("x.md", "en", "x", strings.ReplaceAll(text, "~~~", "```"))
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	return page
}

func TestMarkdownIsASectionWithItsValues(t *testing.T) {
	page := parsed(t, `---
vars:
  NS: {kind: namespace}
  POD: {kind: pod, example: never}
  NOTE: {kind: text}
  TAIL: {kind: text, default: "5"}
---
Intro.

## One {#one}

1. Look:

   ~~~sh check id=logs
   kubectl -n "$NS" logs "$POD" \
     --tail "$TAIL"
   ~~~

### Inner

> ~~~text fix id=note
> ${NOTE}
> ~~~

## Two {#two}

Last.`)
	fill := page.Fill(map[string]string{"NOTE": "```"}, "shop", []string{"--context", "a b"})
	for section, want := range map[string]string{
		"one": "## One {#one}\n\n1. Look:\n\n   ```sh check id=logs\n   kubectl --context 'a b' -n shop logs <POD> \\\n     --tail 5\n   ```\n\n" +
			"### Inner\n\n> ````text fix id=note\n> ```\n> ````\n",
		"two": "## Two {#two}\n\nLast.\n",
	} {
		if got, err := page.Markdown(section, fill); got != want {
			t.Errorf("%s: %v\n%s\nwant:\n%s", section, err, got, want)
		}
	}
	if got, _ := page.Markdown("", fill); !strings.HasPrefix(got, "Intro.\n") || !strings.HasSuffix(got, "Last.\n") {
		t.Errorf("the whole page is %q", got)
	}
	if _, err := page.Markdown("onr", fill); err == nil || !strings.Contains(err.Error(), `"one"`) {
		t.Errorf("a misspelt section gives %v", err)
	}
}
