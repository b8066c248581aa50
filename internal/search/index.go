// Package search builds the index that the theme's search-index.js reads: one per language, by section, in small
// files of which a query needs few.
//
//	index.json   {"sections": N, "words": [the first key of each words file], "texts": [the sections in each texts file]}
//	words-I.json {key: [sections that have it, then for each of the best: gap from the last one's number, weight]}
//	texts-I.json [[address, page title, section title, text], …]
//
// A key is what a word shares with its Snowball stem, without case or accents, so the browser needs no stemmer: it
// looks for the keys that a typed word starts with. A key with spaces is a message that a cause's section quotes.
package search

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/markdown"
)

// These sizes and the browser's count of files together keep a query under 300 KB on a site of any size.
const (
	wordsFileBytes = 3 << 10
	textsFileBytes = 8 << 10
	maxTextBytes   = 4 << 10
	maxPostings    = 800
	maxSignWords   = 8
)

// How many times a word counts, by where it stands.
const (
	inCode      = 1
	inProse     = 2
	inPageTitle = 2
	inHeading   = 12
)

// Index gathers the pages of one language. Pages may be added in any order, from any goroutine.
type Index struct {
	mu           sync.Mutex
	vocabularies map[string]*vocabulary
	entries      []*entry
	postings     map[string][]posting
}

type entry struct {
	page     string
	position int
	json     []byte
	length   int
	cause    bool
	number   int // given once all are known
}

type posting struct {
	entry *entry
	count int32
}

// NewIndex returns an empty index.
func NewIndex() *Index {
	return &Index{vocabularies: map[string]*vocabulary{}, postings: map[string][]posting{}}
}

// Add indexes a page that is published at address. causes are the ids of its sections that explain a cause.
func (x *Index) Add(page *guide.Page, document *markdown.Document, address string, causes []string) {
	vocabulary := x.vocabulary(page.Lang)
	for position, s := range sections(document, page.Title) {
		e := &entry{page: page.ID, position: position, cause: slices.Contains(causes, s.id)}
		counts := map[string]int32{}
		count := func(text string, times int32) {
			for word := range words(text) {
				if key := vocabulary.key(word); key != "" {
					counts[key] += times
					e.length++
				}
			}
		}
		count(s.prose.String(), inProse)
		count(s.code.String(), inCode)
		link, text := address+"#"+s.id, s.text()
		if position == 0 {
			link, text = address, cmp.Or(text, page.Description)
			count(page.Title, 2*inHeading)
			count(page.Description, inProse)
		} else {
			count(page.Title, inPageTitle)
			count(s.title, inHeading)
		}
		if e.cause {
			for _, sign := range s.signs() {
				counts[sign] += inHeading
			}
		}
		e.json = marshal([]string{link, page.Title, s.title, text})
		x.add(e, counts)
	}
}

func (x *Index) vocabulary(lang string) *vocabulary {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.vocabularies[lang] == nil {
		x.vocabularies[lang] = &vocabulary{lang: lang}
	}
	return x.vocabularies[lang]
}

func (x *Index) add(e *entry, counts map[string]int32) {
	x.mu.Lock()
	defer x.mu.Unlock()
	x.entries = append(x.entries, e)
	for key, count := range counts {
		x.postings[key] = append(x.postings[key], posting{e, count})
	}
}

// Files returns the index's files by name. They depend only on the pages added, not on their order.
func (x *Index) Files() map[string][]byte {
	slices.SortFunc(x.entries, func(a, b *entry) int { return cmp.Or(strings.Compare(a.page, b.page), a.position-b.position) })
	total := 1
	for number, e := range x.entries {
		e.number, total = number, total+e.length
	}
	files := map[string][]byte{}
	files["index.json"] = marshal(map[string]any{
		"sections": len(x.entries),
		"texts":    x.textsFiles(files),
		"words":    x.wordsFiles(files, float64(total)/float64(max(len(x.entries), 1))),
	})
	return files
}

func (x *Index) textsFiles(files map[string][]byte) []int {
	counts := []int{}
	var pending [][]byte
	size := 0
	for i, e := range x.entries {
		pending, size = append(pending, e.json), size+len(e.json)
		if i == len(x.entries)-1 || size+len(x.entries[i+1].json) > textsFileBytes {
			files[fmt.Sprintf("texts-%d.json", len(counts))] = fmt.Appendf(nil, "[%s]", bytes.Join(pending, []byte(",")))
			counts, pending, size = append(counts, len(pending)), nil, 0
		}
	}
	return counts
}

func (x *Index) wordsFiles(files map[string][]byte, averageLength float64) []string {
	firstWord := func(key string) string { word, _, _ := strings.Cut(key, " "); return word }
	keys, firsts := slices.Sorted(maps.Keys(x.postings)), []string{}
	var pending [][]byte
	size := 0
	for i, key := range keys {
		if pending == nil {
			firsts = append(firsts, firstWord(key))
		}
		field := fmt.Appendf(nil, "%s:%s", marshal(key), marshal(encode(x.postings[key], averageLength)))
		pending, size = append(pending, field), size+len(field)
		// The messages that start with a word stay in that word's file.
		if i == len(keys)-1 || size >= wordsFileBytes && firstWord(keys[i+1]) != firstWord(key) {
			files[fmt.Sprintf("words-%d.json", len(firsts)-1)] = fmt.Appendf(nil, "{%s}", bytes.Join(pending, []byte(",")))
			pending, size = nil, 0
		}
	}
	return firsts
}

// encode weighs each posting as BM25 does, from 1 to 99, and keeps the best.
func encode(postings []posting, averageLength float64) []int {
	type weighed struct{ number, weight int }
	best := make([]weighed, len(postings))
	for i, p := range postings {
		count, top := float64(p.count), 70.0
		if p.entry.cause {
			top = 98
		}
		best[i] = weighed{p.entry.number, 1 + int(top*count/(count+3*(0.4+0.6*float64(p.entry.length)/averageLength)))}
	}
	if len(best) > maxPostings {
		slices.SortFunc(best, func(a, b weighed) int { return cmp.Or(b.weight-a.weight, a.number-b.number) })
		best = best[:maxPostings]
	}
	slices.SortFunc(best, func(a, b weighed) int { return a.number - b.number })
	numbers, last := append(make([]int, 0, 1+2*len(best)), len(postings)), 0
	for _, w := range best {
		numbers, last = append(numbers, w.number-last, w.weight), w.number
	}
	return numbers
}

func marshal(value any) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // strings and numbers always encode
	return bytes.TrimSuffix(out.Bytes(), []byte("\n"))
}
