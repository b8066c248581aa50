package mcp

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestDataCannotStartALine(t *testing.T) {
	for text, want := range map[string]string{
		"a\n# b\r\n\n```":              "data| a\ndata| # b\ndata| \ndata| ```",
		"a\rb\vc\fd\u0085e\x1b[2K":     `data| a\x0db\x0bc\x0cd\x85e\x1b[2K`,
		"a\u2028b\u2029c\u200bd\u202e": `data| a\u2028b\u2029c\u200bd\u202e`,
		"a\U000e0041\U000e0100 ação":   `data| a\ue0041\ue0100 ação`,
		"a" + strings.Repeat("я", 600): "data| a" + strings.Repeat("я", 499) + "… (202 more bytes)",
	} {
		var a answer
		a.block()
		a.data(text)
		if got := strings.Join(a.blocks[0], "\n"); got != want {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestACommandCannotCloseItsFence(t *testing.T) {
	if got, want := fenced("text", "a\n````\nb"), "`````text\na\n````\nb\n`````"; got != want {
		t.Errorf("got %q", got)
	}
}

var nextCursor = regexp.MustCompile(`cursor "(.*)"\.$`)

func TestPagesLoseNothing(t *testing.T) {
	a := &answer{head: []string{"# head"}}
	var parts []string
	for _, count := range []int{3, 900, 1, 150, 150} {
		a.block()
		for range count {
			parts = append(parts, fmt.Sprintf("part %d, первая строка\nand its second", len(parts)))
			a.add(parts[len(parts)-1])
		}
	}
	var kept keptAnswers
	pages := []string{kept.firstPage(a)}
	for {
		page := pages[len(pages)-1]
		if len(page) > maxPageBytes || !utf8.ValidString(page) || !strings.HasPrefix(page, "# head\n\npart") {
			t.Errorf("page %d has %d bytes, and starts with %.30q", len(pages), len(page), page)
		}
		match := nextCursor.FindStringSubmatch(page)
		if match == nil {
			break
		}
		next, err := kept.page(match[1])
		if err != nil {
			t.Fatal(err)
		}
		pages = append(pages, next)
	}
	rest := strings.Join(pages, "\n")
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("%q is missing, cut or out of order", part)
		}
	}

	second := nextCursor.FindStringSubmatch(pages[0])[1]
	for range maxKept {
		kept.firstPage(a)
	}
	if page, err := kept.page(second); err == nil {
		t.Errorf("an answer that is no longer kept gives %.60q", page)
	}
}

func TestAFenceIsNeverCut(t *testing.T) {
	got := fmt.Sprintf("%q", paragraphsOf("a\nb\n\n\n- c\n  ````sh\n  d\n\n  ```\n  ````\n\n~~~\ne"))
	if want := `[["a" "b"] ["- c" "  FFFFsh\n  d\n\n  FFF\n  FFFF"] ["~~~\ne\n"]]`; got != strings.ReplaceAll(want, "F", "`") {
		t.Errorf("got %s", got)
	}
}
