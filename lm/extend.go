package lm

import "math"

// absent stands for the index of an n-gram that the model lacks.
const absent = math.MaxUint32

// extendAll replaces each ngrams[i], an index at the given order or absent, by
// the index of that n-gram continued with words[i*stride], or by absent.
//
// A large model does not fit the cache, so the binary searches of a group take
// their steps side by side and without branches: their cache misses overlap.
func (m *Model) extendAll(order int, ngrams []uint32, words []WordID, stride int) {
	type search struct {
		from, size uint32
		word       WordID
		at         uint32
	}
	const group = 256
	var open, done [group]search
	first, next := m.levels[order].first, m.levels[order+1].word
	for base := 0; base < len(ngrams); base += group {
		results := ngrams[base:min(base+group, len(ngrams))]
		n, finished := 0, 0
		for i, ngram := range results {
			results[i] = absent
			open[n%group] = search{ngram, 0, words[(base+i)*stride], uint32(i)}
			n += count(ngram != absent)
		}
		for i := range open[:n] {
			s := &open[i]
			s.from, s.size = first[s.from], first[s.from+1]-first[s.from]
		}
		for n > 0 {
			left := 0
			for _, s := range open[:n] {
				open[left%group], done[finished%group] = s, s
				left += count(s.size > 1)
				finished += count(s.size == 1)
			}
			n = left
			for i := range open[:n] {
				s := &open[i]
				half := s.size / 2
				s.from += half & -uint32(count(next[s.from+half] <= s.word))
				s.size -= half
			}
		}
		for _, s := range done[:finished] {
			results[s.at] = s.from | -uint32(count(next[s.from] != s.word))
		}
	}
}

// count compiles to an instruction that does not branch.
func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
