// Package lm counts, smooths, stores, adapts and scores back-off n-gram
// language models.
//
// A Model is immutable and safe for concurrent use. It takes 8 bytes for each
// n-gram of its highest order and 16 to 20 for the others, and scores a word
// with one binary search for each order. Scores are log10 probabilities.
// Words keep the letter case in which they are given; see Spelling for text files.
package lm

import "slices"

// The words that every trained model has besides those of its text.
const (
	SentenceStart = "<s>"
	SentenceEnd   = "</s>"
	Unknown       = "<unk>"
)

// Never is the score that ARPA files give to what cannot happen.
const Never = -99

// MaxOrder is the highest order of a model that is built or read.
const MaxOrder = 10

// A WordID is a word's place in the vocabulary of one Model, from 0.
type WordID uint32

// A State is as much of a sentence so far as can change the score of any later
// word, so hypotheses with equal States can be merged. The zero State is the
// empty context, in which words have their unigram scores.
type State uint32

// A State holds the length of an n-gram and its index within that level.
const (
	indexBits = 28
	maxNGrams = 1<<indexBits - 1 // of one order
)

func stateOf(order int, index uint32) State { return State(uint32(order)<<indexBits | index) }
func (s State) order() int                  { return int(s >> indexBits) }
func (s State) index() uint32               { return uint32(s) & maxNGrams }

// A Model is a back-off n-gram model.
type Model struct {
	vocab  *vocabulary
	levels []level // by order; level 0 holds the empty context alone
}

// A level holds the n-grams of one order, sorted by their word ids.
type level struct {
	word []WordID // the last word
	prob []float32

	// The highest level lacks the rest.
	backoff []float32
	first   []uint32 // n-gram i is continued by first[i]:first[i+1] of the next level
	shorter []State  // from order 3: the longest proper suffix that the model has
}

// newModel returns a model whose levels, but for the unigrams' words, are yet to be filled.
func newModel(vocab *vocabulary, order int) *Model {
	m := &Model{vocab, make([]level, order+1)}
	m.levels[0] = level{backoff: []float32{0}, first: []uint32{0, uint32(vocab.size())}}
	m.levels[1].word = make([]WordID, vocab.size())
	for i := range m.levels[1].word {
		m.levels[1].word[i] = WordID(i)
	}
	return m
}

// Order returns the length of the longest n-grams.
func (m *Model) Order() int { return len(m.levels) - 1 }

// Count returns the number of n-grams of one order.
func (m *Model) Count(order int) int { return len(m.levels[order].word) }

// NumWords returns the size of the vocabulary, with the sentence marks and Unknown.
func (m *Model) NumWords() int { return m.vocab.size() }

// Word looks a word up exactly as it is written.
func (m *Model) Word(text string) (WordID, bool) {
	id := m.vocab.find([]byte(text))
	return id, id != noWord
}

// Text returns the word that has an id.
func (m *Model) Text(word WordID) string { return m.vocab.text(word) }

// Words returns the vocabulary without the sentence marks and the unknown word.
func (m *Model) Words() []string {
	words := make([]string, 0, m.NumWords())
	for _, id := range m.levels[1].word {
		if text := m.Text(id); !isMark(text) {
			words = append(words, text)
		}
	}
	return words
}

// UnknownWord returns the id of <unk> or, as some tools write it, <UNK>.
func (m *Model) UnknownWord() (WordID, bool) {
	id := m.vocab.unknown()
	return id, id != noWord
}

const upperUnknown = "<UNK>"

func isMark(word string) bool {
	return word == SentenceStart || word == SentenceEnd || word == Unknown || word == upperUnknown
}

// Start returns the state at the beginning of a sentence.
func (m *Model) Start() State {
	start, ok := m.Word(SentenceStart)
	if !ok {
		return 0
	}
	_, state := m.Score(0, start)
	return state
}

// Finish returns the score of ending the sentence in a state, or 0 if the model has no SentenceEnd.
func (m *Model) Finish(s State) float32 {
	end, ok := m.Word(SentenceEnd)
	if !ok {
		return 0
	}
	return m.prob(s, end)
}

// Score returns the score of a word in a state, and the state after it.
func (m *Model) Score(s State, word WordID) (log10 float32, next State) {
	log10, next, s = m.match(s, word)
	for !m.isContext(next) {
		if s == 0 {
			return log10, 0
		}
		_, next, s = m.match(m.shorten(s), word)
	}
	return log10, next
}

// Unigram returns the score of a word in the empty context.
func (m *Model) Unigram(word WordID) float32 { return m.levels[1].prob[word] }

// Successors returns the words, in rising order, that have scores of their own
// in a state, and those scores. The caller must not change the slices.
func (m *Model) Successors(s State) (words []WordID, log10 []float32) {
	first, next := m.levels[s.order()].first, &m.levels[s.order()+1]
	from, to := first[s.index()], first[s.index()+1]
	return next.word[from:to:to], next.prob[from:to:to]
}

// Backoff tells how a state scores the words that are not its Successors: as
// the shorter state does, plus log10. The zero State gives 0 and itself.
func (m *Model) Backoff(s State) (log10 float32, shorter State) {
	return m.levels[s.order()].backoff[s.index()], m.shorten(s)
}

func (m *Model) shorten(s State) State {
	switch s.order() {
	case 0, 1:
		return 0
	case 2:
		return stateOf(1, uint32(m.levels[2].word[s.index()]))
	}
	return m.levels[s.order()].shorter[s.index()]
}

func (m *Model) prob(s State, word WordID) float32 {
	log10, _, _ := m.match(s, word)
	return log10
}

// match backs off from s to the longest context that word continues, and
// returns the word's score, that n-gram and that context.
func (m *Model) match(s State, word WordID) (log10 float32, ngram, context State) {
	for ; s != 0; s = m.shorten(s) {
		here, next := &m.levels[s.order()], &m.levels[s.order()+1]
		from, to := here.first[s.index()], here.first[s.index()+1]
		if i, ok := search(next.word[from:to], word); ok {
			at := from + uint32(i)
			return log10 + next.prob[at], stateOf(s.order()+1, at), s
		}
		log10 += here.backoff[s.index()]
	}
	return log10 + m.levels[1].prob[word], stateOf(1, uint32(word)), 0
}

// search finds a word among sorted ones. Unlike slices.BinarySearch it has no branch to mispredict.
func search(words []WordID, word WordID) (at int, found bool) {
	if len(words) == 0 {
		return 0, false
	}
	for n := len(words); n > 1; n -= n / 2 {
		at += n / 2 & -count(words[at+n/2] <= word)
	}
	return at, words[at] == word
}

// isContext reports whether an n-gram bears on the word after it.
func (m *Model) isContext(ngram State) bool {
	if ngram.order() == m.Order() {
		return false
	}
	l, i := &m.levels[ngram.order()], ngram.index()
	return l.first[i] != l.first[i+1] || l.backoff[i] != 0
}

// eachNGram calls visit for the n-grams from:to of one order. The words are valid during the call.
func (m *Model) eachNGram(order int, from, to uint32, visit func(index uint32, words []WordID)) {
	var path [MaxOrder + 1]uint32 // the index of each prefix of the n-gram
	path[order] = from
	for k := order - 1; k > 0; k-- {
		after, _ := slices.BinarySearch(m.levels[k].first, path[k+1]+1)
		path[k] = uint32(after - 1)
	}
	words := make([]WordID, order)
	for i := from; i < to; i++ {
		path[order] = i
		words[order-1] = m.levels[order].word[i]
		for k := order - 1; k > 0; k-- {
			l := &m.levels[k]
			for l.first[path[k]+1] <= path[k+1] {
				path[k]++
			}
			words[k-1] = l.word[path[k]]
		}
		visit(i, words)
	}
}

// eachContext calls visit, on all cores, for every n-gram of one order, with
// the range of its continuations in the next level.
func (m *Model) eachContext(order int, visit func(context State, from, to uint32)) {
	first := m.levels[order].first
	inParallel(len(first)-1, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			visit(stateOf(order, uint32(i)), first[i], first[i+1])
		}
	})
}

// link fills in the shorter states of one order, given those of the orders below.
func (m *Model) link(order int) {
	if order < 3 || order == m.Order() {
		return
	}
	l := &m.levels[order]
	l.shorter = make([]State, len(l.word))
	m.eachContext(order-1, func(context State, from, to uint32) {
		for i := from; i < to; i++ {
			_, l.shorter[i], _ = m.match(m.shorten(context), l.word[i])
		}
	})
}
