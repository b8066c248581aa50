package report

import (
	"slices"
	"strings"
	"unicode/utf8"

	"kubepier-docs/internal/guide/source"
)

// Terminal is what the reader's terminal can do.
type Terminal struct {
	Width int // 0 for a pipe: nothing is wrapped
	Color bool
}

// Line is text after a marker, wrapped to fit.
func (t Terminal) Line(marker, text string) string {
	m := &terminal{Terminal: t}
	m.hanging("", marker, text)
	return m.String()
}

// minWidth leaves room for a gutter and a word.
const minWidth = 20

type terminal struct {
	Terminal
	strings.Builder
}

var colors = map[tone]string{bad: "31", good: "32", doubtful: "33", quiet: "2"}

func (t *terminal) line(style, text string) {
	t.WriteString(t.styled(style, strings.TrimRight(text, " ")) + "\n")
}

func (t *terminal) styled(style, text string) string {
	if style = strings.Trim(style, ";"); !t.Color || style == "" || text == "" {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

func width(text string) int { return utf8.RuneCountInString(text) }

// room is the width that is left after a prefix, or 0 for no limit.
func (t *terminal) room(used int) int {
	if t.Width == 0 {
		return 0
	}
	return max(max(t.Width, minWidth)-used, 1)
}

// wrap breaks text between words. One that is longer than a line overflows it, so that it can still be copied.
func wrap(text string, room int) []string {
	return pack(strings.Fields(source.Printable(text)), " ", room)
}

// pack joins parts into as few lines as fit.
func pack(parts []string, separator string, room int) []string {
	var lines [][]string
	used := 0
	for _, part := range parts {
		if used += width(separator) + width(part); len(lines) == 0 || room > 0 && used > room {
			lines, used = append(lines, nil), width(part)
		}
		lines[len(lines)-1] = append(lines[len(lines)-1], part)
	}
	joined := make([]string, len(lines))
	for i, line := range lines {
		joined[i] = strings.Join(line, separator)
	}
	return joined
}

// fold is wrap for a line of output, whose spaces align its columns.
func fold(line string, room int) []string {
	pieces := pack(strings.Split(strings.TrimRight(line, " "), " "), " ", room)
	for i := 1; i < len(pieces); i++ {
		pieces[i] = strings.TrimLeft(pieces[i], " ")
	}
	return append(pieces[:1], slices.DeleteFunc(pieces[1:], func(piece string) bool { return piece == "" })...)
}

// hanging writes text after a marker, and its further lines under its first.
func (t *terminal) hanging(style, marker, text string) {
	for _, line := range wrap(text, t.room(width(marker))) {
		t.line(style, marker+line)
		marker = strings.Repeat(" ", width(marker))
	}
}

func (t *terminal) heading(level int, tone tone, text string) {
	if t.Len() > 0 {
		t.line("", "")
	}
	marker := symbols[tone]
	if marker == "" && level > 2 {
		marker = "• "
	}
	t.hanging("1;"+colors[tone], marker, text)
}

var symbols = map[tone]string{bad: "✗ ", good: "✓ ", doubtful: "? "}

func (t *terminal) paragraph(tone tone, text string) { t.hanging(colors[tone], "  ", text) }

func (t *terminal) link(text, address, note string) { t.paragraph(quiet, text+": "+address+note) }

func (t *terminal) gap() { t.line("", "") }

func (t *terminal) list(items []string) {
	for _, item := range items {
		t.hanging("", "  - ", item)
	}
}

// table wraps the last column, and turns to "title: value" when the others leave it too little room.
func (t *terminal) table(header []string, rows [][]string) {
	if len(rows) == 0 || len(header) == 0 {
		return
	}
	last := len(header) - 1
	all := append([][]string{header}, rows...)
	starts := make([]string, len(all))
	for column := range last + 1 {
		widest := 0
		for _, start := range starts {
			widest = max(widest, width(start))
		}
		for i, row := range all {
			starts[i] += strings.Repeat(" ", widest-width(starts[i])+2)
			if column < last {
				starts[i] += strings.Join(wrap(row[column], 0), "")
			}
		}
	}
	needed := 0
	for _, row := range all {
		needed = max(needed, min(width(row[last]), minWidth))
	}
	if t.Width > 0 && t.room(width(starts[0])) < needed {
		t.records(header, rows)
		return
	}
	for i, row := range all {
		style := ""
		if i == 0 {
			style = colors[quiet]
		}
		if strings.TrimSpace(row[last]) == "" {
			t.line(style, starts[i])
		}
		t.hanging(style, starts[i], row[last])
	}
}

func (t *terminal) records(header []string, rows [][]string) {
	for _, row := range rows {
		var fields []string
		for i, cell := range row {
			if cell != "" {
				fields = append(fields, strings.TrimPrefix(header[i]+": "+cell, ": "))
			}
		}
		marker := "  - "
		for _, line := range pack(fields, " · ", t.room(width(marker))) {
			t.hanging("", marker, line)
			marker = "    "
		}
	}
}

func (t *terminal) output(caption, text string) {
	if text == "" {
		return
	}
	t.paragraph(quiet, caption+":")
	for line := range strings.SplitSeq(strings.TrimRight(source.Printable(text), "\n"), "\n") {
		if t.Width > 0 {
			line = strings.ReplaceAll(line, "\t", "    ")
		}
		gutter := "  │ "
		for _, piece := range fold(line, t.room(width(gutter))) {
			t.line("", gutter+piece)
			gutter = "  ┆ "
		}
	}
}
