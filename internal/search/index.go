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

// Index gathers the pages of one language. Pages may be added in any order, from any goroutine.
type Index struct {
	mu   sync.Mutex
	idle []*part
}

// NewIndex returns an empty index.
func NewIndex() *Index { return &Index{} }

// Add indexes a page that is published at address. causes are the ids of its sections that explain a cause.
func (x *Index) Add(page *guide.Page, document *markdown.Document, address string, causes []string) {
	own := x.takePart()
	own.add(page, document, address, causes)
	x.mu.Lock()
	defer x.mu.Unlock()
	x.idle = append(x.idle, own)
}

func (x *Index) takePart() *part {
	x.mu.Lock()
	defer x.mu.Unlock()
	if len(x.idle) == 0 {
		return newPart()
	}
	own := x.idle[len(x.idle)-1]
	x.idle = x.idle[:len(x.idle)-1]
	return own
}

// Files returns the index's files by name, once every Add has returned. They do not depend on the order of the pages.
func (x *Index) Files() map[string][]byte {
	var entries []*entry
	for _, p := range x.idle {
		entries = append(entries, p.entries...)
	}
	slices.SortFunc(entries, func(a, b *entry) int { return cmp.Or(strings.Compare(a.page, b.page), a.position-b.position) })
	total := 1
	for number, e := range entries {
		e.number, total = number, total+e.length
	}
	files := map[string][]byte{}
	files["index.json"] = marshal(map[string]any{
		"sections": len(entries),
		"texts":    textsFiles(files, entries),
		"words":    x.wordsFiles(files, float64(total)/float64(max(len(entries), 1))),
	})
	return files
}

func textsFiles(files map[string][]byte, entries []*entry) []int {
	counts := []int{}
	var pending [][]byte
	size := 0
	for i, e := range entries {
		pending, size = append(pending, e.json), size+len(e.json)
		if i == len(entries)-1 || size+len(entries[i+1].json) > textsFileBytes {
			files[fmt.Sprintf("texts-%d.json", len(counts))] = fmt.Appendf(nil, "[%s]", bytes.Join(pending, []byte(",")))
			counts, pending, size = append(counts, len(pending)), nil, 0
		}
	}
	return counts
}

func (x *Index) wordsFiles(files map[string][]byte, averageLength float64) []string {
	firstWord := func(key string) string { word, _, _ := strings.Cut(key, " "); return word }
	var keys []string
	for _, p := range x.idle {
		keys = slices.AppendSeq(keys, maps.Keys(p.terms))
	}
	slices.Sort(keys)
	keys, firsts := slices.Compact(keys), []string{}
	var pending [][]byte
	size := 0
	for i, key := range keys {
		if pending == nil {
			firsts = append(firsts, firstWord(key))
		}
		field := fmt.Appendf(nil, "%s:%s", marshal(key), marshal(encode(x.weigh(key, averageLength))))
		pending, size = append(pending, field), size+len(field)
		// The messages that start with a word stay in that word's file.
		if i == len(keys)-1 || size >= wordsFileBytes && firstWord(keys[i+1]) != firstWord(key) {
			files[fmt.Sprintf("words-%d.json", len(firsts)-1)] = fmt.Appendf(nil, "{%s}", bytes.Join(pending, []byte(",")))
			pending, size = nil, 0
		}
	}
	return firsts
}

type weighed struct{ number, weight int }

// weigh gives each section that has the key a weight from 1 to 99, as BM25 does.
func (x *Index) weigh(key string, averageLength float64) []weighed {
	var all []weighed
	for _, p := range x.idle {
		for _, found := range cmp.Or(p.terms[key], &term{}).postings {
			e, count, top := p.entries[found.entry], float64(found.count), 70.0
			if e.cause {
				top = 98
			}
			all = append(all, weighed{e.number, 1 + int(top*count/(count+3*(0.4+0.6*float64(e.length)/averageLength)))})
		}
	}
	return all
}

// encode keeps the best sections of a key.
func encode(best []weighed) []int {
	total := len(best)
	if len(best) > maxPostings {
		slices.SortFunc(best, func(a, b weighed) int { return cmp.Or(b.weight-a.weight, a.number-b.number) })
		best = best[:maxPostings]
	}
	slices.SortFunc(best, func(a, b weighed) int { return a.number - b.number })
	numbers, last := append(make([]int, 0, 1+2*len(best)), total), 0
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
