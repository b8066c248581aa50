package search

import (
	"iter"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"github.com/blevesearch/snowballstem/french"
	"github.com/blevesearch/snowballstem/german"
	"github.com/blevesearch/snowballstem/italian"
	"github.com/blevesearch/snowballstem/portuguese"
	"github.com/blevesearch/snowballstem/russian"
	"github.com/blevesearch/snowballstem/spanish"
	"golang.org/x/text/unicode/norm"

	"kubepier-docs/internal/site/i18n"
)

// maxWordBytes leaves out hashes and base64.
const maxWordBytes = 64

// words yields the runs of letters and digits; in scripts with no spaces, each character. The theme's
// search-index.js splits a query in the same way.
func words(text []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		start := -1
		for i, size := 0, 0; i < len(text); i += size {
			var r rune
			r, size = utf8.DecodeRune(text[i:])
			alone := r >= 0x3040 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
			if !alone && isInWord(r) {
				if start < 0 {
					start = i
				}
				continue
			}
			if start >= 0 && !yield(text[start:i]) || alone && !yield(text[i:i+size]) {
				return
			}
			start = -1
		}
		if start >= 0 {
			yield(text[start:])
		}
	}
}

func isInWord(r rune) bool {
	switch {
	case 'a' <= r && r <= 'z', 'а' <= r && r <= 'я': // most of all text, and far quicker than a table
		return true
	case r < utf8.RuneSelf:
		return 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
	}
	return unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark)
}

// fold drops case and accents, so ё is е.
func fold(word string) string {
	return strings.Map(func(r rune) rune {
		if r >= 0x300 && r <= 0x36f {
			return -1
		}
		return r
	}, norm.NFD.String(strings.ToLower(word)))
}

func stemmerFor(lang, word string) func(*snowballstem.Env) bool {
	if first, _ := utf8.DecodeRuneInString(word); unicode.Is(unicode.Cyrillic, first) {
		return russian.Stem
	}
	switch i18n.Primary(lang) {
	case "pt":
		return portuguese.Stem
	case "es":
		return spanish.Stem
	case "fr":
		return french.Stem
	case "de":
		return german.Stem
	case "it":
		return italian.Stem
	}
	return english.Stem
}

// keyOf returns what a word shares with its stem, so that the word's other forms start with it.
func keyOf(lang, word string) string {
	const shortest = 3
	lower := strings.ReplaceAll(strings.ToLower(word), "ё", "е")
	env := snowballstem.NewEnv(lower)
	stemmerFor(lang, lower)(env)
	// The stem of "memories" is "memori", which "memory" does not start with.
	whole, stem := []rune(fold(lower)), []rune(strings.TrimSuffix(fold(env.Current()), "i"))
	shared := 0
	for shared < min(len(whole), len(stem)) && whole[shared] == stem[shared] {
		shared++
	}
	return string(whole[:min(max(shared, shortest), len(whole))])
}

var wordBorder = regexp.MustCompile(`(\p{Ll}|\p{Lu}{2,}?)(\p{Lu}\p{Ll})`)

// keysOf returns the keys of a phrase's words, with a space between.
func keysOf(lang, phrase string) string {
	var keys []string
	for word := range words([]byte(phrase)) {
		if len(word) > 1 {
			keys = append(keys, keyOf(lang, string(word)))
		}
	}
	return strings.Join(keys, " ")
}
