package search

import (
	"slices"
	"strconv"
)

const maxWeight = 99

// weighed is a section that has a key, and how well the key describes it.
type weighed struct{ number, weight int32 }

// invert returns all keys, sorted, and for each the sections that have it, in the order of entries.
func invert(parts []*part, entries []*entry) (keys []string, sections [][]weighed) {
	for _, p := range parts {
		keys = append(keys, p.keys...)
	}
	slices.Sort(keys)
	keys = slices.Compact(keys)
	places, sizes := map[*part][]int{}, make([]int, len(keys))
	for _, p := range parts {
		for term, key := range p.keys {
			place, _ := slices.BinarySearch(keys, key)
			places[p] = append(places[p], place)
			sizes[place] += int(p.tallies[term].sections)
		}
	}
	for _, size := range sizes {
		sections = append(sections, make([]weighed, 0, size))
	}
	totalLength := 1
	for _, e := range entries {
		totalLength += e.length
	}
	averageLength := float64(totalLength) / float64(max(len(entries), 1))
	for number, e := range entries {
		placeOf := places[e.part]
		for _, found := range e.terms {
			place := placeOf[found.term]
			sections[place] = append(sections[place], weighed{int32(number), e.weigh(float64(found.count), averageLength)})
		}
	}
	return keys, sections
}

// weigh goes from 1 to maxWeight, as BM25 does.
func (e *entry) weigh(count, averageLength float64) int32 {
	top := 70.0
	if e.cause {
		top = maxWeight - 1
	}
	return 1 + int32(top*count/(count+3*(0.4+0.6*float64(e.length)/averageLength)))
}

// appendBest writes a key's maxPostings heaviest sections. Of those that weigh the same, the first are kept.
func appendBest(to []byte, all []weighed) []byte {
	var byWeight [maxWeight + 1]int
	for _, w := range all {
		byWeight[w.weight]++
	}
	lightest, room := int32(maxWeight), maxPostings
	for ; lightest > 0 && byWeight[lightest] < room; lightest-- {
		room -= byWeight[lightest]
	}
	to = strconv.AppendInt(append(to, '['), int64(len(all)), 10)
	last := int32(0)
	for _, w := range all {
		if w.weight == lightest {
			room--
		}
		if w.weight > lightest || w.weight == lightest && room >= 0 {
			to = strconv.AppendInt(append(to, ','), int64(w.number-last), 10)
			to, last = strconv.AppendInt(append(to, ','), int64(w.weight), 10), w.number
		}
	}
	return append(to, ']')
}
