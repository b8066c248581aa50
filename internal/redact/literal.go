package redact

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// literal is an env value, or a part of one.
type literal struct {
	text    string
	word    string   // a part of it that no output format changes
	names   []string // of the variables that have it
	pattern *regexp.Regexp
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

// occurrences finds the value anywhere, or else only where it follows one of its names.
func (l *literal) occurrences(text string, anywhere bool) [][]int {
	if l.pattern == nil {
		l.pattern = regexp.MustCompile(anyForm(l.text))
	}
	return slices.DeleteFunc(l.pattern.FindAllStringIndex(text, -1), func(span []int) bool {
		before, _ := utf8.DecodeLastRuneInString(text[:span[0]])
		after, _ := utf8.DecodeRuneInString(text[span[1]:])
		insideWord := len(l.text) < longValue && (isWordRune(before) || isWordRune(after))
		return insideWord || !anywhere && !l.isAssigned(text[:span[0]])
	})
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
