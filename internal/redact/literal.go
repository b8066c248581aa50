package redact

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// literal is an env value, or a line of one.
type literal struct {
	text   string
	word   string   // a part of it that no output format changes
	names  []string // of the variables that have it
	pieces []*regexp.Regexp
}

func (l *literal) addName(name string) {
	if !slices.Contains(l.names, name) {
		l.names = append(l.names, name)
	}
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func longestWord(value string) string {
	longest := ""
	for word := range strings.FieldsFuncSeq(value, func(r rune) bool { return !isWordRune(r) }) {
		if len(word) > len(longest) {
			longest = word
		}
	}
	return longest
}

// pieceLength keeps each pattern small: a value can be a megabyte, which regexp would refuse.
const pieceLength = 512

// compile cuts the value into patterns, inside words where it can: no format changes anything there.
func (l *literal) compile() {
	start := ""
	for runes := []rune(l.text); len(runes) > 0; start = `^(?:\s|\\+[nrt_]?)*` {
		end := min(pieceLength, len(runes))
		for end < min(2*pieceLength, len(runes)) && (!isWordRune(runes[end-1]) || !isWordRune(runes[end])) {
			end++
		}
		l.pieces, runes = append(l.pieces, regexp.MustCompile(start+anyForm(string(runes[:end])))), runes[end:]
	}
}

// occurrences finds the value anywhere, or else only where it follows one of its names.
func (l *literal) occurrences(text string, anywhere bool) (spans [][]int) {
	if l.pieces == nil {
		l.compile()
	}
	for end := 0; ; {
		match := l.pieces[0].FindStringIndex(text[end:])
		if match == nil {
			return spans
		}
		start := end + match[0]
		end += match[1]
		for _, piece := range l.pieces[1:] {
			if match = piece.FindStringIndex(text[end:]); match == nil {
				break
			}
			end += match[1]
		}
		before, _ := utf8.DecodeLastRuneInString(text[:start])
		after, _ := utf8.DecodeRuneInString(text[end:])
		insideWord := len(l.text) < longValue && (isWordRune(before) || isWordRune(after))
		if !insideWord && (anywhere || l.isAssigned(text[:start])) {
			spans = append(spans, []int{start, end})
		}
	}
}

// isAssigned reports whether text ends as the value's key does in describe, YAML or JSON.
func (l *literal) isAssigned(text string) bool {
	text = strings.TrimRight(text, " \t\n\\\"'|")
	key := strings.TrimRight(text, ":=")
	if key == text {
		return false
	}
	key = strings.TrimRight(key, `\"'`)
	return strings.HasSuffix(key, "value") || slices.ContainsFunc(l.names, func(name string) bool { return strings.HasSuffix(key, name) })
}
