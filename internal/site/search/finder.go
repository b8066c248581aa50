package search

import (
	"cmp"
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strings"

	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/site"
	"kubepier-docs/internal/site/parallel"
)

// These and the scoring below are those of the theme's search-index.js. One table of queries tests both.
const (
	maxResults    = 8
	longestEnding = 8
	usualEnding   = 6
)

// Finder answers queries from an index in memory, as the browser does from its files. It is safe for concurrent use.
type Finder struct {
	entries  []*entry
	postings map[string][]weighed
}

// Hit is a section that a query found.
type Hit struct {
	Page, PageTitle string
	Section, Title  string // both are "" for the text before the first heading
	Text            string
	score           float64
}

// NewFinder indexes what a site has for the readers of a language.
func NewFinder(s *site.Site, lang string) *Finder {
	var index Index
	parallel.All(s.Pages(lang), func(page *guide.Page) { index.Add(PageOf(s, page, page.Document())) })
	f := &Finder{entries: index.entries(), postings: map[string][]weighed{}}
	keys, sections := invert(index.idle, f.entries)
	for i, key := range keys {
		f.postings[key] = sections[i]
	}
	return f
}

// Find returns the best sections for some words or a pasted message, the best first.
func (f *Finder) Find(query string) []Hit {
	typed := wordsOf(query)
	scores := f.score(typed)
	for _, bonuses := range []map[int32]float64{f.quotedSigns(query), f.keywordBonuses(typed)} {
		for number, bonus := range bonuses {
			scores[number] += bonus
		}
	}
	best := slices.SortedFunc(maps.Keys(scores), func(a, b int32) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), cmp.Compare(a, b)) })
	var hits []Hit
	for _, number := range best[:min(len(best), maxResults)] {
		hit := f.entries[number].hit()
		hit.score = scores[number] * (1 + closeness(typed, hit))
		hits = append(hits, hit)
	}
	slices.SortStableFunc(hits, func(a, b Hit) int { return cmp.Compare(b.score, a.score) })
	return hits
}

func (e *entry) hit() Hit {
	var fields [4]string
	_ = json.Unmarshal(e.json, &fields) // add has written it
	return Hit{Page: e.page, PageTitle: fields[1], Section: strings.TrimPrefix(fields[0], "#"), Title: fields[2], Text: fields[3]}
}

func wordsOf(text string) (found []string) {
	for word := range words([]byte(fold(text))) {
		if len(word) > 1 {
			found = append(found, string(word))
		}
	}
	return found
}

// keysFor returns the keys that a word stands for, each with how sure that is. The last word may have been cut short.
func (f *Finder) keysFor(word string, isLast bool) map[string]float64 {
	keys, letters, longest := map[string]float64{}, []rune(word), 0
	for length := len(letters); length == len(letters) || length >= max(3, len(letters)-longestEnding); length-- {
		if key := string(letters[:length]); f.postings[key] != nil && (length > 3 || len(letters) <= 5) {
			longest = max(longest, length)
			keys[key] = math.Pow(float64(length)/float64(longest), 4)
		}
	}
	if !isLast {
		return keys
	}
	sure := 0.8
	if longest > 0 {
		sure = 0.4
	}
	for key := range f.postings {
		if key != word && strings.HasPrefix(key, word) && !strings.Contains(key, " ") {
			keys[key] = sure
		}
	}
	return keys
}

// score is BM25, in favour of the sections that have all the words.
func (f *Finder) score(typed []string) map[int32]float64 {
	sums, covered, whole := map[int32]float64{}, map[int32]float64{}, 0.0
	for _, word := range slices.Compact(slices.Sorted(slices.Values(typed))) {
		weights, count := map[int32]float64{}, 0.0
		for key, sure := range f.keysFor(word, word == typed[len(typed)-1]) {
			count = max(count, float64(len(f.postings[key]))*sure)
			for _, section := range f.postings[key] {
				weights[section.number] = max(weights[section.number], float64(section.weight)*sure)
			}
		}
		if len(weights) == 0 {
			continue
		}
		worth := math.Log(1 + (float64(len(f.entries))-count+0.5)/(count+0.5))
		for number, weight := range weights {
			sums[number] += worth * weight
			covered[number] += worth
		}
		whole += worth
	}
	for number := range sums {
		sums[number] *= covered[number] / (whole * whole)
	}
	return sums
}

// bonuses gives each section the highest bonus of the phrases that it has.
func (f *Finder) bonuses(bonusOf func(phrase string, sections int) float64) map[int32]float64 {
	bonuses := map[int32]float64{}
	for key, sections := range f.postings {
		if !strings.Contains(key, " ") {
			continue
		}
		if bonus := bonusOf(key, len(sections)); bonus > 0 {
			for _, section := range sections {
				bonuses[section.number] = max(bonuses[section.number], bonus)
			}
		}
	}
	return bonuses
}

// quotedSigns rewards the causes whose quoted message is in the query: more if it is early, and if it is long.
func (f *Finder) quotedSigns(message string) map[int32]float64 {
	query := " " + strings.Join(wordsOf(quotedName.ReplaceAllString(message, " ")), " ") + " "
	return f.bonuses(func(sign string, sections int) float64 {
		at := strings.Index(query, " "+sign+" ")
		if at < 0 {
			return 0
		}
		length := float64(min(len(strings.Fields(sign)), 4))
		return 400 * (1 - 0.75*float64(at)/float64(len(query))) * math.Pow(length, 0.25) / math.Sqrt(float64(sections))
	})
}

// keywordBonuses rewards the sections that state some of the query as a keyword, and most of all one that states all of it.
func (f *Finder) keywordBonuses(typed []string) map[int32]float64 {
	isMissing := func(key string) bool {
		return !slices.ContainsFunc(typed, func(word string) bool {
			ending, ok := strings.CutPrefix(word, key)
			return ok && len([]rune(ending)) <= usualEnding
		})
	}
	return f.bonuses(func(phrase string, _ int) float64 {
		keyword, isKeyword := strings.CutSuffix(phrase, " =")
		keys := strings.Split(keyword, " ")
		if !isKeyword || slices.ContainsFunc(keys, isMissing) {
			return 0
		}
		if share := float64(len(keys)) / float64(len(typed)); share < 1 {
			return 100 * share * share
		}
		return 1000 * float64(len([]rune(phrase)))
	})
}

// closeness goes from 0 to 1: how much of the query stands in a hit word for word.
func closeness(typed []string, hit Hit) float64 {
	title := wordsOf(cmp.Or(hit.Title, hit.PageTitle))
	if slices.Equal(title, typed) {
		return 1
	}
	text, pairs := " "+strings.Join(append(title, wordsOf(hit.Text)...), " "), 0
	for i := 1; i < len(typed); i++ {
		if strings.Contains(text, " "+typed[i-1]+" "+typed[i]) {
			pairs++
		}
	}
	return 0.4 * float64(pairs) / float64(max(len(typed)-1, 1))
}
