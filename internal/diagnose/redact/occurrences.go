package redact

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// occurrences finds the known credentials in text, and with export the env values too.
func (r *Redactor) occurrences(text string, u use, export bool) []span {
	if len(r.credentials.list) == 0 && (!export || len(r.env.list) == 0) {
		return nil
	}
	r.folded.fold(text)
	s := search{Redactor: r, text: string(r.folded.text), toPaste: u.toPaste, isOutput: u.printedBy != ""}
	s.asksForEnv = s.isOutput && envPath.MatchString(u.printedBy)
	spans := s.through(&r.credentials)
	if export {
		spans = append(spans, s.through(&r.env)...)
	}
	if u.toPaste && len(spans) > 0 {
		var flags []span
		for _, match := range connectionFlag.FindAllStringIndex(text, -1) {
			flags = append(flags, span{match[0], match[1]})
		}
		spans = outside(spans, flags)
	}
	return spans
}

// search is one folded text being held against the known values.
type search struct {
	*Redactor
	text       string
	toPaste    bool
	isOutput   bool
	asksForEnv bool

	name     span // the last that a match was inside of
	isPublic bool // whether it was read
}

func (s *search) through(v *values) (spans []span) {
	isEnv := v == &s.env
	v.index(!isEnv)
	s.name = span{}
	done := 0
	for match, p := range v.matches(s.folded.text) {
		isNextPiece := match.start < done && match.end-match.start == maxPattern
		if match.end <= done || !isNextPiece && !s.counts(match, p, isEnv) {
			continue
		}
		if p.encoded && !isEnv { // its first and last bytes share their characters with their neighbours
			for first := match.start - 3; match.start > first && isAlnum(at(s.text, match.start-1)); {
				match.start--
			}
			match.end = skip(s.text[:min(len(s.text), match.end+4)], match.end, isBase64)
		}
		done = match.end
		spans = append(spans, s.folded.original(match))
	}
	return spans
}

// counts tells the value from the same characters by chance.
func (s *search) counts(match span, p pattern, isEnv bool) bool {
	found := s.text[match.start:match.end]
	before, _ := utf8.DecodeLastRuneInString(s.text[:match.start])
	after, _ := utf8.DecodeRuneInString(s.text[match.end:])
	mayBeWord := len(found) < longValue || len(found) < 12 && all(found, isLower)
	switch {
	case mayBeWord && (isWordRune(before) || isWordRune(after)):
		return false
	case s.asksForEnv && s.env.known.hasHash(p.whole), isEnv && s.isAssigned(match.start, p):
		return true
	case !p.encoded && s.public.hasHash(p.whole):
		return false
	case p.common: // unless it is all that a command printed, as jsonpath does
		return s.isOutput && !isEnv && len(found) >= shortValue && strings.TrimSpace(s.text) == found
	case isEnv && s.fields[found] != nil && !looksGenerated(found): // a key, such as a device's name
		return false
	case s.toPaste && strings.ContainsFunc(found, isWordRune) && s.authored.covers(found):
		return false
	}
	if match.start >= s.name.end {
		s.name = span{skipBack(s.text, match.start, isNameByte), skip(s.text, match.start, isNameByte)}
		s.isPublic = s.public.has(strings.TrimRight(s.text[s.name.start:s.name.end], "."))
	}
	if s.isPublic && match.end <= s.name.end {
		return false
	}
	// A command may name an object or a file that was not read.
	isInName := isPathByte(at(s.text, match.start-1)) || isPathByte(at(s.text, match.end))
	return !s.toPaste || !isInName || len(found) >= 16 || found != strings.ToLower(found) || !all(found, isNameByte)
}

func assignment(name string, value uint64) uint64 { return hash(name) ^ value*31 }

// isAssigned reports whether the text before i ends as the value's key does in describe, YAML or JSON.
func (s *search) isAssigned(i int, p pattern) bool {
	text := strings.TrimRight(s.text[max(0, i-maxName):i], ` "'|`)
	key := strings.TrimRight(text, ":=")
	if key == text {
		return false
	}
	key = strings.TrimRight(key, `"'`)
	key = key[skipBack(key, len(key), isNameByte):]
	return strings.HasSuffix(key, "value") || s.assignments.hasHash(assignment(key, p.whole))
}

// connectionFlag matches the flags that take a pasted command to the same cluster and objects, with their values.
var connectionFlag = regexp.MustCompile(`(?:^|\s)(?:--(?:kubeconfig|context|cluster|namespace|as|as-group|container)|-n)[ =]` +
	`(?:'[^']*'|"[^"]*"|\\.|[^\s'"])+`)

// outside returns the spans that start in none of the ranges, which are in order.
func outside(spans, ranges []span) []span {
	return slices.DeleteFunc(spans, func(s span) bool {
		i, _ := slices.BinarySearchFunc(ranges, s.start, func(r span, start int) int { return r.end - 1 - start })
		return i < len(ranges) && ranges[i].start <= s.start
	})
}
