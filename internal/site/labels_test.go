package site_test

import (
	"fmt"
	"testing"

	"kubepier-docs/internal/site"
	"kubepier-docs/internal/testutil/sitetest"
)

func TestAPageTakesFromTheThemeTheLabelsThatItLeavesEmpty(t *testing.T) {
	from := sitetest.Folder(t, `
-- content/en/a.md --
---
labels:
  node:
  free: Free
  reason:
  message:
  unheard-of:
---
-- content/ru/a.md --
---
labels: {free: Свободно, reason: Почему}
---
-- content/de/a.md --
---
labels: {free: Frei}
---
-- content/en/own.md --
---
labels: {reason: Why, free: Free}
---
-- content/de/own.md --
---
labels: {free: Frei}
---
-- themes/default/i18n/de/labels.yaml --
label.node: Knoten
`)
	s := site.Load(from)
	sitetest.Must(t, s.Problems.Err())
	sitetest.Write(t, from, "themes/default/i18n/de/labels.yaml", "label.reason: Grund")
	updated := s.Update([]string{"themes/default/i18n/de/labels.yaml"})
	for _, c := range []struct {
		site           *site.Site
		lang, id, want string
	}{
		{s, "en", "a", "[{node Node} {free Free} {reason Reason} {message Message} {unheard-of }]"},
		{s, "ru", "a", "[{node Узел} {free Свободно} {reason Почему} {message Сообщение} {unheard-of }]"},
		{s, "de", "a", "[{node Knoten} {free Frei} {reason Reason} {message Message} {unheard-of }]"},
		{updated, "de", "a", "[{node Node} {free Frei} {reason Grund} {message Message} {unheard-of }]"},
		{s, "en", "own", "[{reason Why} {free Free}]"},
		{s, "de", "own", "[{free Frei}]"},
	} {
		if got := fmt.Sprint(c.site.Page(c.lang, c.id).Labels); got != c.want {
			t.Errorf("%s/%s: got %s, want %s", c.lang, c.id, got, c.want)
		}
	}
}

func TestAPageTakesFromTheThemeTheLabelsThatItOmits(t *testing.T) {
	s := sitetest.Load(t, `
-- content/en/a.md --
---
labels: {reason: Why}
---
## Found {#found}
-- content/ru/a.md --
## Найдено {#found}
-- checks/a/causes.yaml --
causes: [{id: found, when: 'true', evidence: "[word('node-gone')]"}]
`)
	if len(s.Problems) > 0 {
		t.Error(s.Problems)
	}
	for lang, want := range map[string]string{"en": "Why, Node, unheard-of", "ru": "Причина, Узел, unheard-of"} {
		page := s.Page(lang, "a")
		if got := page.Label("reason") + ", " + page.Label("node") + ", " + page.Label("unheard-of"); got != want {
			t.Errorf("%s: got %s, want %s", lang, got, want)
		}
	}
}
