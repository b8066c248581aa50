package search

import (
	"os"
	"strings"
	"testing"

	"kubepier-docs/internal/site"
)

func TestTheFinderLeadsWithWhatTheBrowserDoes(t *testing.T) {
	table, err := os.ReadFile("../../testutil/themetest/testdata/queries.txt")
	if err != nil {
		t.Fatal(err)
	}
	s, finders := site.Load(site.Builtin()), map[string]*Finder{}
	for line := range strings.Lines(string(table)) {
		lang, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		want, query, _ := strings.Cut(rest, " ")
		if lang == "" || lang == "#" {
			continue
		}
		if finders[lang] == nil {
			finders[lang] = NewFinder(s, lang)
		}
		first := append(finders[lang].Find(query), Hit{})[0]
		if got := strings.TrimSuffix(first.Page+"/#"+first.Section, "#"); got != want {
			t.Errorf("%s: %s: got %s, want %s first", lang, strings.TrimSpace(query), got, want)
		}
	}
	for _, query := range []string{"", "?", "zzyzx"} {
		if hits := finders["en"].Find(query); len(hits) > 0 {
			t.Errorf("%q finds %v", query, hits[0])
		}
	}
}
