package search

import (
	"cmp"
	"slices"
	"strings"

	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/markdown"
)

// How many times a word counts, by where it stands.
const (
	inCode      = 1
	inProse     = 2
	inPageTitle = 2
	inHeading   = 12
)

// part is the share of an index that one goroutine fills, so that counting a word takes one lookup and no lock.
type part struct {
	entries []*entry
	terms   map[string]*term            // by key
	words   map[string]map[string]*term // by language, then by the word as it is written
}

// entry is one section.
type entry struct {
	page     string
	position int
	json     []byte
	length   int
	cause    bool
	number   int // given once all are known
}

type term struct{ postings []posting }

type posting struct{ entry, count int32 }

func newPart() *part {
	return &part{terms: map[string]*term{}, words: map[string]map[string]*term{}}
}

func (p *part) add(page *guide.Page, document *markdown.Document, address string, causes []string) {
	if p.words[page.Lang] == nil {
		p.words[page.Lang] = map[string]*term{}
	}
	for position, s := range sections(document, page.Title) {
		e := &entry{page: page.ID, position: position, cause: slices.Contains(causes, s.id)}
		p.entries = append(p.entries, e)
		e.length = p.countWords(page.Lang, s.prose.String(), inProse) + p.countWords(page.Lang, s.code.String(), inCode)
		link, text := address+"#"+s.id, s.text()
		if position == 0 {
			link, text = address, cmp.Or(text, page.Description)
			e.length += p.countWords(page.Lang, page.Title, 2*inHeading) + p.countWords(page.Lang, page.Description, inProse)
		} else {
			e.length += p.countWords(page.Lang, page.Title, inPageTitle) + p.countWords(page.Lang, s.title, inHeading)
		}
		if e.cause {
			for _, sign := range s.signs() {
				p.count(p.term(sign), inHeading)
			}
		}
		e.json = marshal([]string{link, page.Title, s.title, text})
	}
}

// countWords adds a text to the last entry, and returns how many of its words are worth finding.
func (p *part) countWords(lang, text string, times int32) (length int) {
	known := p.words[lang]
	for word := range words(text) {
		if len(word) < 2 || len(word) > maxWordBytes {
			continue
		}
		t := known[word]
		if t == nil {
			t = p.term(keyOf(lang, word))
			known[strings.Clone(word)] = t
		}
		p.count(t, times)
		length++
	}
	return length
}

func (p *part) term(key string) *term {
	if p.terms[key] == nil {
		p.terms[key] = &term{}
	}
	return p.terms[key]
}

func (p *part) count(t *term, times int32) {
	current := int32(len(p.entries) - 1)
	if len(t.postings) == 0 || t.postings[len(t.postings)-1].entry != current {
		t.postings = append(t.postings, posting{entry: current})
	}
	t.postings[len(t.postings)-1].count += times
}
