package lm

import (
	"math"
	"math/bits"
)

// absent stands for the index of an n-gram that the model lacks.
const absent = math.MaxUint32

// A search looks for a word among the n-grams from to last of a level.
type search struct {
	from, last uint32
	word       WordID
	result     uint32 // where the answer goes
}

// extendAll replaces each ngrams[i], an index at the given order or absent, by
// the index of that n-gram continued with words[i*stride], or by absent.
//
// A large model does not fit the cache, so the binary searches of a group take
// their steps side by side and without branches: their cache misses overlap.
func (m *Model) extendAll(order int, ngrams []uint32, words []WordID, stride int) {
	const group = 512
	var unsorted, sorted [group]search
	first, next := m.levels[order].first, m.levels[order+1].word
	for base := 0; base < len(ngrams); base += group {
		results := ngrams[base:min(base+group, len(ngrams))]
		n := 0
		for i, ngram := range results {
			results[i] = absent
			unsorted[n%group] = search{ngram, 0, words[(base+i)*stride], uint32(i)}
			n += count(ngram != absent)
		}
		for i := range unsorted[:n] {
			s := &unsorted[i]
			s.from, s.last = first[s.from], first[s.from+1]-1
		}
		needing := sortBySteps(sorted[:n], unsorted[:n])
		for steps := indexBits; steps > 0; steps-- {
			halve(sorted[:needing[steps]], next, 1<<(steps-1))
		}
		for _, s := range sorted[:needing[0]] {
			results[s.result] = s.from | below(0, uint32(next[s.from]^s.word))
		}
	}
}

// sortBySteps puts the longest searches first and the empty ones last. It
// returns how many of them take at least 0, 1, 2… steps.
func sortBySteps(sorted, searches []search) (ends [33]uint32) {
	const empty = 32 // the steps of a search whose last comes before its from
	for i := range searches {
		ends[bits.Len32(searches[i].last-searches[i].from)]++
	}
	var total uint32
	for steps := empty - 1; steps >= 0; steps-- {
		ends[steps], total = total, total+ends[steps]
	}
	ends[empty] = total
	for i := range searches {
		end := &ends[bits.Len32(searches[i].last-searches[i].from)]
		sorted[*end] = searches[i]
		*end++
	}
	return ends
}

func halve(searches []search, words []WordID, step uint32) {
	for i := range searches {
		s := &searches[i]
		ahead := step &^ below(s.last, s.from+step)
		s.from += ahead &^ below(uint32(s.word), uint32(words[s.from+ahead]))
	}
}

// below returns all ones if a < b, and otherwise 0.
func below(a, b uint32) uint32 { return uint32((int64(a) - int64(b)) >> 63) }

// count compiles to an instruction that does not branch.
func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
