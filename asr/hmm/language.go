package hmm

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"povel/asr/juliusfile"
	"povel/asr/search"
	"povel/lm"
)

// A Language is a dictionary with either a grammar or n-grams.
type Language struct {
	Words []juliusfile.Entry

	// Grammar reads a sentence backwards, as a .dfa file does.
	Grammar *juliusfile.DFA

	// Forward guides the search and Backward rescores its lattice. Either may be nil.
	Forward, Backward *lm.Model
	// Head and Tail name the entries that begin and end every sentence, and Unknown
	// the n-gram word that scores entries it lacks. Empty, they are <s>, </s> and <unk>.
	Head, Tail, Unknown string
}

// A language is a Language in the terms of the search.
type language struct {
	words   []int32   // of each entry
	shares  []float32 // log10 probability of each entry within its word
	guesses []float32 // of each word; nil for a grammar
	// sharesStates is set if entries that sound different often lead to one state.
	sharesStates bool
	edges        func(word int32) (opens, closes bool) // whether a sentence can begin and end with word
	model        func() search.LanguageModel           // for one decoder
	backward     search.LanguageModel                  // or nil
}

func newLanguage(lang Language, opts Options) (language, error) {
	switch {
	case lang.Grammar != nil:
		return grammarLanguage(lang, opts.ShortPause)
	case lang.Forward == nil && lang.Backward == nil:
		return language{}, errors.New("there is neither a grammar nor an n-gram")
	}
	return ngramLanguage(lang, opts.LMWeight)
}

// The words that every n-gram language has first.
const (
	head = iota
	tail
)

type word struct {
	name        string
	transparent bool
}

func ngramLanguage(lang Language, weight float32) (language, error) {
	words := []word{head: {name: cmp.Or(lang.Head, lm.SentenceStart)}, tail: {name: cmp.Or(lang.Tail, lm.SentenceEnd)}}
	numbers := map[word]int32{words[head]: head, words[tail]: tail}
	l := language{edges: func(w int32) (bool, bool) { return w == head, w == tail }}
	final := cmp.Or(lang.Backward, lang.Forward)
	unknown, hasUnknown := unknownWord(final, lang.Unknown)
	var strangers []int // the entries that share the unknown word's probability
	for i, e := range lang.Words {
		w := word{e.Name, e.Transparent && e.Name != words[head].name && e.Name != words[tail].name}
		if _, ok := numbers[w]; !ok {
			numbers[w], words = int32(len(words)), append(words, w)
		}
		if id, ok := final.Word(e.Name); !ok || hasUnknown && id == unknown {
			strangers = append(strangers, i)
		}
		l.words, l.shares = append(l.words, numbers[w]), append(l.shares, e.LogProb)
		l.sharesStates = l.sharesStates || e.Member != ""
	}
	for _, i := range strangers {
		l.shares[i] -= float32(math.Log10(float64(len(strangers))))
	}
	for _, mark := range []int32{head, tail} {
		if !slices.Contains(l.words, mark) {
			return l, fmt.Errorf("the dictionary has no entry %s for the silence around a sentence", words[mark].name)
		}
	}
	first, err := newNGram(cmp.Or(lang.Forward, lang.Backward), weight, words, lang.Unknown)
	if err != nil {
		return l, err
	}
	if lang.Backward != nil {
		backward, err := newNGram(lang.Backward, weight, words, lang.Unknown)
		if err != nil {
			return l, err
		}
		backward.readBackwards()
		l.backward = backward
		if lang.Forward == nil {
			first.ids, first.score = backward.ids, backward.turned
		}
	}
	l.model, l.guesses = func() search.LanguageModel { return first }, first.guesses()
	return l, nil
}

// The states of an ngram outside a sentence.
const (
	before = math.MaxInt32
	after  = -1
)

// An ngram is a search.LanguageModel whose sentences run from first to last.
type ngram struct {
	search.NGram
	words       []word
	ids         []lm.WordID // of each word
	first, last int32
	score       func(lm.State, lm.WordID) (float32, lm.State)
}

func unknownWord(model *lm.Model, name string) (lm.WordID, bool) {
	if id, ok := model.Word(name); ok {
		return id, true
	}
	return model.UnknownWord()
}

func newNGram(model *lm.Model, weight float32, words []word, unknownName string) (*ngram, error) {
	n := &ngram{NGram: search.NGram{Model: model, Weight: weight}, words: words, first: head, last: tail, score: model.Score}
	unknown, hasUnknown := unknownWord(model, unknownName)
	for _, w := range words {
		id, ok := model.Word(w.name)
		if !ok {
			if id = unknown; !hasUnknown {
				return nil, fmt.Errorf("the n-gram has neither the word %q nor %s", w.name, cmp.Or(unknownName, lm.Unknown))
			}
		}
		n.ids = append(n.ids, id)
	}
	return n, nil
}

// readBackwards turns n round. Most tools call the start of any sentence <s>,
// even a reversed one, which shows in a <s> that is never predicted.
func (n *ngram) readBackwards() {
	n.first, n.last = tail, head
	if n.Model.Unigram(n.ids[head]) <= lm.Never {
		n.ids[head], n.ids[tail] = n.ids[tail], n.ids[head]
	}
}

// unigram gives the mark that is never predicted the score of the other one.
func (n *ngram) unigram(id lm.WordID) float32 {
	score := n.Model.Unigram(id)
	if score <= lm.Never && (id == n.ids[head] || id == n.ids[tail]) {
		return max(n.Model.Unigram(n.ids[head]), n.Model.Unigram(n.ids[tail]))
	}
	return score
}

// turned is the forward bigram that Bayes' rule makes of a backward n-gram. Its
// state is the word before, plus one.
func (n *ngram) turned(state lm.State, id lm.WordID) (float32, lm.State) {
	score := n.unigram(id)
	if state != 0 {
		previous := lm.WordID(state - 1)
		_, context := n.Model.Score(0, id)
		back, _ := n.Model.Score(context, previous)
		score += back - n.unigram(previous)
	}
	return score, lm.State(id + 1)
}

func (n *ngram) guesses() []float32 {
	all, guesses := n.Guesses(), make([]float32, len(n.ids))
	for w, id := range n.ids {
		guesses[w] = all[id]
	}
	guesses[head] = n.Weigh(n.unigram(n.ids[head]))
	guesses[tail] = max(guesses[head], guesses[tail])
	return guesses
}

func (n *ngram) Start() int32 { return before }

func (n *ngram) Next(state, w int32) (float32, int32) {
	if state == after || (state == before) != (w == n.first) {
		return search.Impossible(), state
	}
	if state == before {
		state = 0
	}
	score, next := n.score(lm.State(state), n.ids[w])
	switch {
	case w == n.first:
		return n.Weigh(n.unigram(n.ids[w])), int32(next) // the same for all paths; Julius counts it
	case w == n.last:
		return n.Weigh(score), after
	case n.words[w].transparent:
		return n.Weigh(score), state
	}
	return n.Weigh(score), int32(next)
}

func (n *ngram) End(state int32) float32 {
	if state != after {
		return search.Impossible()
	}
	return 0
}
