// Package search builds the index that the theme's search-index.js reads: one per language, by section, in small
// files of which a query needs few. A Finder answers from the same index without a browser.
//
//	index.json           {"version": V, "sections": N, "words": [the first key of each words file], "texts": [the sections in each texts file]}
//	VERSION/words-I.json {key: [sections that have it, then for each of the best: gap from the last one's number, weight]}
//	VERSION/texts-I.json [[address, page title, section title, prose, the values that the page takes], …]
//
// The version changes with the content, so that a tab which stays open never joins the parts of two builds.
//
// A key is what a word shares with its Snowball stem, without case or accents, so the browser needs no stemmer: it
// looks for the keys that a typed word starts with. A key with spaces is a message that a cause's section quotes, or,
// if it ends in " =", the keys of a keyword.
package search

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"iter"
	"slices"
	"strings"
	"sync"

	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/guide/markdown"
	"kubepier-docs/internal/site"
)

// These sizes and the browser's count of files together keep a query under 300 KB on a site of 3,000 pages.
const (
	wordsFileBytes = 3 << 10
	textsFileBytes = 8 << 10
	maxTextBytes   = 4 << 10
	maxPostings    = 800
	maxSignWords   = 8
)

// Index gathers the pages of one language. Pages may be added in any order, from any goroutine.
// Its zero value is empty.
type Index struct {
	mu   sync.Mutex
	idle []*part
}

// Page is a page as it is published.
type Page struct {
	*guide.Page
	Document *markdown.Document
	Address  string
	Takes    string   // the values that follow a link to it
	Causes   []string // the ids of its sections that explain a cause
	// AlertNames are those that lead to it. One that it declares may lead to another page.
	AlertNames []string
}

// PageOf is one of a site's pages, without what only a published one has.
func PageOf(s *site.Site, page *guide.Page, document *markdown.Document) Page {
	indexed := Page{Page: page, Document: document, AlertNames: s.AlertsOf(page.ID)}
	if rules := s.Rules(page.ID); rules != nil {
		for _, cause := range rules.Causes {
			indexed.Causes = append(indexed.Causes, cause.ID)
		}
	}
	return indexed
}

// Add indexes a page.
func (x *Index) Add(page Page) {
	own := x.takePart()
	own.add(page)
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

// Files yields the index's files and their names, once every Add has returned. They do not depend on the order of the
// pages.
func (x *Index) Files() iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		entries := x.entries()
		counts, firsts, version := []int{}, []string{}, versionOf(entries)
		for count, file := range textsFiles(entries) {
			if !yield(fmt.Sprintf("%s/texts-%d.json", version, len(counts)), file) {
				return
			}
			counts = append(counts, count)
		}
		for first, file := range wordsFiles(invert(x.idle, entries)) {
			if !yield(fmt.Sprintf("%s/words-%d.json", version, len(firsts)), file) {
				return
			}
			firsts = append(firsts, first)
		}
		yield("index.json", appendJSON(nil, map[string]any{"version": version, "sections": len(entries), "texts": counts, "words": firsts}))
	}
}

func (x *Index) entries() (entries []*entry) {
	for _, p := range x.idle {
		entries = append(entries, p.entries...)
	}
	slices.SortFunc(entries, func(a, b *entry) int { return cmp.Or(strings.Compare(a.page, b.page), a.position-b.position) })
	return entries
}

func versionOf(entries []*entry) string {
	var sum uint32
	for _, e := range entries {
		sum = crc32.Update(sum, crc32.IEEETable, fmt.Appendf(nil, "%d %t", e.checksum, e.cause))
	}
	return fmt.Sprintf("%08x", sum)
}

// textsFiles yields each file, and how many sections it holds.
func textsFiles(entries []*entry) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		for len(entries) > 0 {
			count, size := 1, len(entries[0].json)
			for ; count < len(entries) && size+len(entries[count].json) <= textsFileBytes; count++ {
				size += len(entries[count].json)
			}
			file := make([]byte, 0, size+count+1)
			for _, e := range entries[:count] {
				file = append(append(file, ','), e.json...)
			}
			if file[0], entries = '[', entries[count:]; !yield(count, append(file, ']')) {
				return
			}
		}
	}
}

// wordsFiles yields each file, and the word that it starts with.
func wordsFiles(keys []string, sections [][]weighed) iter.Seq2[string, []byte] {
	firstWord := func(key string) string { word, _, _ := strings.Cut(key, " "); return word }
	return func(yield func(string, []byte) bool) {
		var file []byte
		start := 0
		for i, key := range keys {
			file = appendBest(append(appendJSON(append(file, ','), key), ':'), sections[i])
			size := len(file) - (i + 1 - start) // without the commas
			// The messages that start with a word stay in that word's file.
			if i == len(keys)-1 || size >= wordsFileBytes && firstWord(keys[i+1]) != firstWord(key) {
				if file[0] = '{'; !yield(firstWord(keys[start]), append(file, '}')) {
					return
				}
				file, start = make([]byte, 0, 2*wordsFileBytes), i+1
			}
		}
	}
}

func appendJSON(to []byte, value any) []byte {
	out := bytes.NewBuffer(to)
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // strings and numbers always encode
	return bytes.TrimSuffix(out.Bytes(), []byte("\n"))
}
