package redact

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"
)

// windows yields the bounds of every run of longValue characters.
func windows(text string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		start, count := 0, 0
		for end := 0; end < len(text); {
			_, size := utf8.DecodeRuneInString(text[end:])
			end += size
			if count++; count < longValue {
				continue
			}
			if !yield(start, end) {
				return
			}
			_, size = utf8.DecodeRuneInString(text[start:])
			start += size
		}
	}
}

// index adds the values learned since the last time to r.runs. It waits until then because few commands have a filter.
func (r *Redactor) index() {
	for value := range r.unindexed {
		if r.public[strings.TrimSpace(value)] {
			continue
		}
		forms := []string{value, inJSON(value, true), inJSON(value, false), strings.ReplaceAll(value, "'", "''"), inURI(value), inBase64(value)}
		if len(value) >= longValue {
			// Inside a longer text, base64 depends on where in a group of three bytes the value starts.
			forms = append(forms, inBase64(value[1:]), inBase64(value[2:]))
		}
		for _, form := range slices.Compact(forms) {
			for start, end := range windows(form) {
				if run := form[start:end]; !strings.Contains(run, "  ") { // any output has indentation
					r.runs[run] = true
				}
			}
		}
	}
	clear(r.unindexed)
}

// parts finds what a filter left of the values: the runs that text shares with one, unless they are ordinary words.
func (r *Redactor) parts(text string) (spans [][]int) {
	r.index()
	for start, end := range windows(text) {
		if !r.runs[text[start:end]] {
			continue
		}
		if last := len(spans) - 1; last >= 0 && start < spans[last][1] {
			spans[last][1] = end
		} else {
			spans = append(spans, []int{start, end})
		}
	}
	var kept [][]int
	done := 0
	for _, span := range spans {
		if span[1] <= done {
			continue
		}
		start, end := wholeWords(text, max(span[0], done), span[1])
		if done = end; !r.ordinary.covers(text[start:end]) {
			kept = append(kept, []int{start, end})
		}
	}
	return kept
}

// wholeWords takes the spaces and quotes off a span's ends, and widens it where it ends inside a word.
func wholeWords(text string, start, end int) (int, int) {
	const around = " \t\r\n\""
	start = end - len(strings.TrimLeft(text[start:end], around))
	end = start + len(strings.TrimRight(text[start:end], around))
	if first, _ := utf8.DecodeRuneInString(text[start:end]); isWordRune(first) {
		start = len(strings.TrimRightFunc(text[:start], isWordRune))
	}
	if last, _ := utf8.DecodeLastRuneInString(text[start:end]); isWordRune(last) {
		end = len(text) - len(strings.TrimLeftFunc(text[end:], isWordRune))
	}
	return start, end
}
