package lm

import (
	"errors"
	"fmt"
	"io"
	"math/bits"
	"slices"
)

// A Scorer is a model that can only score whole texts, which it does about
// twice as fast as a Model could. It finds an n-gram by a 64-bit hash of its
// words, in one cache miss, where a Model takes several. It is safe for concurrent use.
type Scorer struct {
	vocab    *vocabulary
	unigrams []entry
	tables   []table // by order, from 2

	start, end, unknown WordID // noWord if the model lacks them
}

// A table holds the n-grams of one order, by linear probing.
type table []entry

type entry struct {
	hash          uint64 // 0 in an empty place
	prob, backoff float32
}

// ReadScorer reads what ReadARPA reads.
func ReadScorer(r io.Reader, name string) (*Scorer, error) {
	b, err := parseARPA(r, name)
	if err != nil {
		return nil, err
	}
	s := &Scorer{
		vocab: b.vocab, unigrams: make([]entry, 0, b.vocab.size()), tables: make([]table, len(b.batches)),
		start: b.vocab.find([]byte(SentenceStart)), end: b.vocab.find([]byte(SentenceEnd)), unknown: b.vocab.unknown(),
	}
	for _, words := range b.batches[1] {
		for i := range words.prob {
			s.unigrams = append(s.unigrams, words.entry(i, 1))
		}
	}
	faults := make([]error, len(s.tables))
	forEach(len(s.tables)-2, func(i int) { faults[i] = s.fill(i+2, b.batches[i+2]) })
	if err := errors.Join(faults...); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return s, nil
}

// Case is as for a Model.
func (s *Scorer) Case() Case { return s.vocab.letterCase() }

func (b *batch) entry(i int, hash uint64) entry {
	if b.backoff == nil {
		return entry{hash, b.prob[i], 0}
	}
	return entry{hash, b.prob[i], b.backoff[i]}
}

// probeGroup is how many places of a table are read before any is compared, so that their cache misses overlap.
const probeGroup = 64

func (s *Scorer) fill(order int, batches []*batch) error {
	size := 0
	for _, ngrams := range batches {
		size += len(ngrams.prob)
	}
	t := make(table, size+size/2+1)
	var hashes [probeGroup]uint64
	var found [probeGroup]entry
	for _, ngrams := range batches {
		for base := 0; base < len(ngrams.prob); base += probeGroup {
			group := hashes[:min(probeGroup, len(ngrams.prob)-base)]
			for i := range group {
				group[i] = s.hash(ngrams.words[(base+i)*order:][:order])
			}
			t.touch(found[:], group)
			for i, hash := range group {
				place := t.place(hash)
				if place.hash != 0 {
					return errRepeated(s.vocab.join(ngrams.words[(base+i)*order:][:order]))
				}
				*place = ngrams.entry(base+i, hash)
			}
		}
	}
	s.tables[order] = t
	return nil
}

func (s *Scorer) hash(words []WordID) uint64 {
	hash := s.vocab.factor
	for _, word := range words {
		high, low := bits.Mul64(hash^uint64(word), goldenRatio)
		hash = high ^ low
	}
	return hash*goldenRatio | 1
}

func (t table) home(hash uint64) int {
	home, _ := bits.Mul64(hash, uint64(len(t)))
	return int(home)
}

// touch copies the first place in which each hash may be.
func (t table) touch(found []entry, hashes []uint64) {
	for i, hash := range hashes {
		found[i] = t[t.home(hash)]
	}
}

// place returns the entry that has a hash, or else the empty one that would.
func (t table) place(hash uint64) *entry {
	i := t.home(hash)
	for t[i].hash != hash && t[i].hash != 0 {
		if i++; i == len(t) {
			i = 0
		}
	}
	return &t[i]
}

// scoreTokens scores a block one order at a time, from the highest down. It looks
// up an n-gram if its last token has no score yet, or the next token needs its back-off weight.
func (s *Scorer) scoreTokens(j *fitJob) {
	n := len(j.tokens)
	j.scores, j.open = cleared(j.scores, n+1), cleared(j.open, n+1)
	for _, one := range j.sentences {
		for i := one.from + 1; i < one.to; i++ {
			j.open[i] = true
		}
	}
	for order := len(s.tables) - 1; order > 1; order-- {
		j.places, j.hashes = j.places[:0], j.hashes[:0]
		for _, one := range j.sentences {
			for i := one.from + order - 1; i < one.to; i++ {
				if j.open[i] || j.open[i+1] {
					j.places, j.hashes = append(j.places, i), append(j.hashes, s.hash(j.tokens[i+1-order:i+1]))
				}
			}
		}
		s.tables[order].applyAll(j)
	}
	for i, word := range j.tokens {
		if word != noWord && (j.open[i] || j.open[i+1]) {
			j.apply(i, s.unigrams[word])
		}
	}
}

func (t table) applyAll(j *fitJob) {
	var found [probeGroup]entry
	for base := 0; base < len(j.hashes); base += probeGroup {
		group := j.hashes[base:min(base+probeGroup, len(j.hashes))]
		t.touch(found[:], group)
		for i, hash := range group {
			e := found[i]
			if e.hash != hash {
				e = *t.place(hash)
			}
			if e.hash != 0 {
				j.apply(j.places[base+i], e)
			}
		}
	}
}

// apply takes account of the n-gram that ends at a token.
func (j *fitJob) apply(at int, e entry) {
	j.scores[at] += e.prob * float32(count(j.open[at]))
	j.scores[at+1] += e.backoff * float32(count(j.open[at+1]))
	j.open[at] = false
}

func cleared[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}
