package lm

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

// A Builder makes a Model from n-grams whose scores are known. They may come in
// any order. Where the context of an n-gram is missing, it is added with the
// score that backing off gives it.
type Builder struct {
	vocab   *vocabulary
	batches [][]*batch // by order
	err     error
}

// A batch is some n-grams of one order.
type batch struct {
	words   []WordID // of all n-grams, one after another
	prob    []float32
	backoff []float32 // none at the highest order
	context []uint32  // found by Build
}

// NewBuilder starts a model of order 1 to MaxOrder.
func NewBuilder(order int) *Builder {
	if order < 1 || order > MaxOrder {
		return &Builder{vocab: newVocabulary(), err: fmt.Errorf("the order is %d; it must be 1 to %d", order, MaxOrder)}
	}
	return &Builder{vocab: newVocabulary(), batches: make([][]*batch, order+1)}
}

// AddWord adds a unigram. Words get the ids 0, 1, 2… in the order of the calls.
func (b *Builder) AddWord(text string, log10, backoff float32) WordID {
	next := WordID(b.vocab.size())
	id := b.vocab.add([]byte(text))
	if id != next {
		b.err = cmp.Or(b.err, errRepeated(text))
	}
	b.add([]WordID{id}, log10, backoff)
	return id
}

// Add adds an n-gram of two or more words, given in the order in which they are
// said. The back-off weight is ignored at the highest order.
func (b *Builder) Add(words []WordID, log10, backoff float32) {
	switch {
	case b.err != nil:
	case len(words) < 2 || len(words) >= len(b.batches):
		b.err = fmt.Errorf("an n-gram of %d words does not fit a model of order %d", len(words), len(b.batches)-1)
	case int(slices.Max(words)) >= b.vocab.size():
		b.err = fmt.Errorf("an n-gram has the word number %d, but there are %d words", slices.Max(words), b.vocab.size())
	default:
		b.add(words, log10, backoff)
	}
}

func (b *Builder) add(words []WordID, log10, backoff float32) {
	if b.err != nil {
		return
	}
	list := &b.batches[len(words)]
	if len(*list) == 0 || len((*list)[len(*list)-1].prob) >= grain {
		*list = append(*list, new(batch))
	}
	last := (*list)[len(*list)-1]
	last.words = append(last.words, words...)
	last.prob = append(last.prob, log10)
	if len(words) < len(b.batches)-1 {
		last.backoff = append(last.backoff, backoff)
	}
}

func errRepeated(ngram string) error { return fmt.Errorf("the n-gram %q is listed twice", ngram) }

// Build returns the model, or the first fault in what was added. The Builder must not be used again.
func (b *Builder) Build() (*Model, error) {
	if b.err != nil {
		return nil, b.err
	}
	if b.vocab.size() == 0 {
		return nil, errors.New("the model has no words")
	}
	m := newModel(b.vocab, len(b.batches)-1)
	for _, words := range b.batches[1] {
		m.levels[1].prob = append(m.levels[1].prob, words.prob...)
		m.levels[1].backoff = append(m.levels[1].backoff, words.backoff...)
	}
	incomplete := false
	for order := 2; order <= m.Order(); order++ {
		if b.addMissingContexts(m, order) {
			incomplete = true
			order -= 2 // the level below has to be built again
			continue
		}
		if err := b.buildLevel(m, order); err != nil {
			return nil, err
		}
	}
	b.batches = nil
	for order := 2; order < m.Order(); order++ {
		m.link(order)
		if incomplete {
			m.scoreAddedContexts(order)
		}
	}
	return m, nil
}

// addMissingContexts finds the context of each n-gram of an order in the level
// below. It adds those that are not there, unscored, and reports whether it had to.
func (b *Builder) addMissingContexts(m *Model, order int) bool {
	batches := b.batches[order]
	forEach(len(batches), func(i int) { batches[i].findContexts(m, order) })
	added := map[[MaxOrder]WordID]bool{}
	for _, ngrams := range batches {
		for i, context := range ngrams.context {
			if context != absent {
				continue
			}
			var key [MaxOrder]WordID
			copy(key[:], ngrams.words[i*order:][:order-1])
			if !added[key] {
				added[key] = true
				b.add(key[:order-1], float32(math.NaN()), 0)
			}
		}
	}
	return len(added) > 0
}

func (b *batch) findContexts(m *Model, order int) {
	b.context = make([]uint32, len(b.prob))
	var previous []WordID
	for i := range b.context {
		words := b.words[i*order:][:order-1]
		if slices.Equal(words, previous) {
			b.context[i] = b.context[i-1]
		} else {
			b.context[i], previous = m.find(words), words
		}
	}
}

// absent stands for the index of an n-gram that the model lacks.
const absent = math.MaxUint32

// find returns the index of an n-gram in its level, or absent.
func (m *Model) find(words []WordID) uint32 {
	index := uint32(words[0])
	for k := 1; k < len(words); k++ {
		first := m.levels[k].first
		i, ok := search(m.levels[k+1].word[first[index]:first[index+1]], words[k])
		if !ok {
			return absent
		}
		index = first[index] + uint32(i)
	}
	return index
}

func (m *Model) scoreAddedContexts(order int) {
	l := &m.levels[order]
	m.eachContext(order-1, func(context State, from, to uint32) {
		for i := from; i < to; i++ {
			if math.IsNaN(float64(l.prob[i])) {
				backoff, shorter := m.Backoff(context)
				l.prob[i] = min(0, backoff+m.prob(shorter, l.word[i]))
			}
		}
	})
}

// buildLevel sorts the n-grams of an order by context, by counting, and then by word.
func (b *Builder) buildLevel(m *Model, order int) error {
	first := make([]uint32, m.Count(order-1)+2)
	total := 0
	for _, ngrams := range b.batches[order] {
		total += len(ngrams.context)
		for _, context := range ngrams.context {
			first[context+2]++
		}
	}
	if total > maxNGrams {
		return errTooMany(order)
	}
	for i := 2; i < len(first); i++ {
		first[i] += first[i-1]
	}
	l := level{word: make([]WordID, total), prob: make([]float32, total)}
	if order < m.Order() {
		l.backoff = make([]float32, total)
	}
	for _, ngrams := range b.batches[order] {
		for i, context := range ngrams.context {
			at := first[context+1]
			first[context+1]++
			l.word[at], l.prob[at] = ngrams.words[(i+1)*order-1], ngrams.prob[i]
			if l.backoff != nil {
				l.backoff[at] = ngrams.backoff[i]
			}
		}
	}
	m.levels[order], m.levels[order-1].first = l, first[:len(first)-1]
	m.eachContext(order-1, func(_ State, from, to uint32) {
		if !slices.IsSorted(l.word[from:to]) {
			l.sort(from, to)
		}
	})
	return m.checkRepeats(order)
}

func errTooMany(order int) error {
	return fmt.Errorf("the model has more than %d %d-grams", maxNGrams, order)
}

func (l *level) sort(from, to uint32) {
	keys := make([]uint64, 0, 32)
	for i, word := range l.word[from:to] {
		keys = append(keys, uint64(word)<<32|uint64(i))
	}
	slices.Sort(keys)
	old := make([]float32, 0, 32)
	for _, column := range [][]float32{l.prob, l.backoff} {
		if column != nil {
			old = append(old[:0], column[from:to]...)
			for i, key := range keys {
				column[int(from)+i] = old[uint32(key)]
			}
		}
	}
	for i, key := range keys {
		l.word[int(from)+i] = WordID(key >> 32)
	}
}

// checkRepeats refuses an n-gram that a sorted level has twice.
func (m *Model) checkRepeats(order int) error {
	words, first := m.levels[order].word, m.levels[order-1].first
	for context, from := range first[:len(first)-1] {
		for i := from + 1; i < first[context+1]; i++ {
			if words[i] == words[i-1] {
				return errRepeated(m.spell(order, i))
			}
		}
	}
	return nil
}

func (m *Model) spell(order int, index uint32) (text string) {
	m.eachNGram(order, index, index+1, func(_ uint32, words []WordID) { text = m.vocab.join(words) })
	return text
}
