package search

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"hash/maphash"
	"slices"
)

// How many times a word counts, by where it stands.
const (
	inCode      = 1
	inProse     = 2
	inPageTitle = 2
	inHeading   = 12
	inKeyword   = 4
)

// part is the share of an index that one goroutine fills, so that counting a word takes one lookup and no lock.
type part struct {
	entries []*entry

	// A term is the number of a key within the part.
	keys    []string
	tallies []tally
	terms   map[string]int32            // by key
	words   map[string]map[uint64]int32 // by language, then by the hash of the word as it is written
	seed    maphash.Seed
	counted []int32 // the terms of the section that is being added

	section section // its buffers serve one section after another
	scratch []byte
}

type tally struct {
	count    int32 // in the section that is being added
	sections int32
}

// entry is one section.
type entry struct {
	part     *part
	page     string
	position int
	json     []byte
	terms    []occurrence
	length   int
	cause    bool
	checksum uint32
}

type occurrence struct{ term, count int32 }

func newPart() *part {
	return &part{terms: map[string]int32{}, words: map[string]map[uint64]int32{}, seed: maphash.MakeSeed()}
}

func (p *part) add(page Page) {
	if p.words[page.Lang] == nil {
		p.words[page.Lang] = map[uint64]int32{}
	}
	count := func(text []byte, times int32) int { return p.countWords(page.Lang, text, times) }
	position, title := 0, []byte(page.Title)
	p.section.readEach(page.Document, page.Title, func(s *section) {
		e := &entry{part: p, page: page.ID, position: position, cause: slices.Contains(page.Causes, s.id)}
		e.length = count(s.prose, inProse) + count(s.cells, inProse) + count(s.code, inCode)
		link, text, keywords := page.Address+"#"+s.id, s.text(), s.keywords
		if position == 0 {
			link, text, keywords = page.Address, cmp.Or(text, page.Description), slices.Concat(keywords, page.Keywords, page.AlertNames)
			for _, alert := range page.Alerts {
				count([]byte(alert.Name), inCode)
			}
			e.length += count(title, 2*inHeading) + count([]byte(page.Description), inProse)
		} else {
			e.length += count(title, inPageTitle) + count([]byte(s.title), inHeading)
		}
		if e.cause {
			for _, sign := range s.signs(page.Document.Source) {
				p.count(p.term(sign), inHeading)
			}
		}
		for _, keyword := range keywords {
			count([]byte(keyword), inKeyword)
			// DiskPressure is also typed as two words.
			for _, spelling := range []string{keyword, wordBorder.ReplaceAllString(keyword, "$1 $2")} {
				p.count(p.term(keysOf(page.Lang, spelling)+" ="), inKeyword)
			}
		}
		p.scratch = appendJSON(p.scratch[:0], []string{link, page.Title, s.title, text, page.Takes})
		e.json, e.terms = slices.Clone(p.scratch), p.takeCounts()
		for _, part := range [][]byte{e.json, s.prose, s.cells, s.code, fmt.Append(nil, keywords)} {
			e.checksum = crc32.Update(e.checksum, crc32.IEEETable, part)
		}
		p.entries, position = append(p.entries, e), position+1
	})
}

// countWords adds a text to the section, and returns how many of its words are worth finding.
func (p *part) countWords(lang string, text []byte, times int32) (length int) {
	known := p.words[lang]
	for word := range words(text) {
		if len(word) < 2 || len(word) > maxWordBytes {
			continue
		}
		// To compare the words themselves would miss the processor's cache once more, and 64 bits do not collide by chance.
		hash := maphash.Bytes(p.seed, word)
		term, ok := known[hash]
		if !ok {
			term = p.term(keyOf(lang, string(word)))
			known[hash] = term
		}
		p.count(term, times)
		length++
	}
	return length
}

func (p *part) term(key string) int32 {
	term, ok := p.terms[key]
	if !ok {
		term = int32(len(p.keys))
		p.terms[key], p.keys, p.tallies = term, append(p.keys, key), append(p.tallies, tally{})
	}
	return term
}

func (p *part) count(term, times int32) {
	if p.tallies[term].count == 0 {
		p.counted = append(p.counted, term)
	}
	p.tallies[term].count += times
}

// takeCounts ends a section.
func (p *part) takeCounts() []occurrence {
	found := make([]occurrence, len(p.counted))
	for i, term := range p.counted {
		found[i] = occurrence{term, p.tallies[term].count}
		p.tallies[term] = tally{sections: p.tallies[term].sections + 1}
	}
	p.counted = p.counted[:0]
	return found
}
