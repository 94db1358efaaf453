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

// A table holds the n-grams of one order in rows of one cache line. A full row spills into the next.
type table [][4]entry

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

// CheckUTF8 is as for a Model.
func (s *Scorer) CheckUTF8() error { return s.vocab.checkUTF8() }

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
	t := make(table, size*3/8+1)
	clear(t) // a fresh page that is read before it is written costs two faults
	var hashes [probeGroup]uint64
	for _, ngrams := range batches {
		for base := 0; base < len(ngrams.prob); base += probeGroup {
			group := hashes[:min(probeGroup, len(ngrams.prob)-base)]
			for i := range group {
				group[i] = s.hash(ngrams.words[(base+i)*order:][:order])
			}
			t.touch(group)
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

// touch brings the first row of each hash into the cache. It returns what it read, so that it has to.
//
//go:noinline
func (t table) touch(hashes []uint64) (sum uint64) {
	for _, hash := range hashes {
		sum += t[t.home(hash)][0].hash
	}
	return sum
}

// place returns the entry that has a hash, or else the empty one that would. Within a row it does not branch.
func (t table) place(hash uint64) *entry {
	for i := t.home(hash); ; i = (i + 1) % len(t) {
		row := &t[i]
		fits := func(k int) int { return (count(row[k].hash == hash) | count(row[k].hash == 0)) << k }
		if k := bits.TrailingZeros(uint(fits(0) | fits(1) | fits(2) | fits(3))); k < len(row) {
			return &row[k]
		}
	}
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
	for base := 0; base < len(j.hashes); base += probeGroup {
		group := j.hashes[base:min(base+probeGroup, len(j.hashes))]
		t.touch(group)
		for i, hash := range group {
			j.apply(j.places[base+i], *t.place(hash))
		}
	}
}

// apply takes account of the n-gram that ends at a token. An empty entry changes nothing.
func (j *fitJob) apply(at int, e entry) {
	j.scores[at] += e.prob * float32(count(j.open[at]))
	j.scores[at+1] += e.backoff * float32(count(j.open[at+1]))
	j.open[at] = count(j.open[at])&count(e.hash == 0) != 0
}

func cleared[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}
