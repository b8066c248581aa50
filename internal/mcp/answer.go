package mcp

import (
	"fmt"
	"strings"
	"unicode"

	"kubepier-docs/internal/guide/source"
)

// dataMark starts each line that holds text from the cluster. The line's end is all that ends it, so there is no closing
// mark to forge, and data sees to it that the text cannot start a line of its own.
const dataMark = "data| "

// maxLineBytes is the most of one line from the cluster.
const maxLineBytes = 1000

// answer is a tool's text, before it is cut into pages.
type answer struct {
	// head is on every page.
	head []string
	// A page ends between blocks, unless one is longer than a page; then between its parts, and never inside one.
	blocks  [][]string
	isError bool
}

// block starts a block.
func (a *answer) block(parts ...string) { a.blocks = append(a.blocks, parts) }

// endHead makes the head of all that has been written.
func (a *answer) endHead() { a.head, a.blocks = a.blocks[0], nil }

func (a *answer) add(part string) {
	last := len(a.blocks) - 1
	a.blocks[last] = append(a.blocks[last], part)
}

// say adds our own words or a guide's. Nothing from the cluster may pass through it.
func (a *answer) say(format string, args ...any) { a.add(visible(fmt.Sprintf(format, args...))) }

// data adds text that holds something from the cluster, be it only a name.
func (a *answer) data(texts ...string) {
	for _, text := range texts {
		for line := range strings.Lines(visible(text)) {
			a.add(dataMark + shortened(strings.TrimSuffix(line, "\n"), maxLineBytes))
		}
	}
}

// fenced is a guide's command, whole, in a fence that it cannot close. Its values hold no line break: diagnose refuses those.
func fenced(language, text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + language + "\n" + text + "\n" + fence
}

// visible writes as escapes the characters that some reader takes for a line break, and those that a model reads and a
// person cannot see, such as Unicode's tags.
func visible(text string) string {
	var b strings.Builder
	for _, r := range source.Printable(text) {
		if unicode.In(r, unicode.Zl, unicode.Zp, unicode.Cf, unicode.Variation_Selector) {
			fmt.Fprintf(&b, `\u%04x`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func shortened(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	kept := strings.ToValidUTF8(text[:limit], "")
	return fmt.Sprintf("%s… (%d more bytes)", kept, len(text)-len(kept))
}
