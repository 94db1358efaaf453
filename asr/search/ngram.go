package search

import "povel/lm"

// leastGuess, in log10, keeps a word whose unigram is all but zero from being
// pruned before its context is asked.
const leastGuess = -7

// An NGram is the LanguageModel of an n-gram, whose word ids it takes.
type NGram struct {
	Model  *lm.Model
	Weight float32 // multiplies the model's log10 scores
}

// Weigh turns one of the model's scores into one of the search.
func (n NGram) Weigh(log10 float32) float32 {
	if log10 <= lm.Never {
		return Impossible()
	}
	return n.Weight * log10
}

// Start implements LanguageModel.
func (n NGram) Start() int32 { return int32(n.Model.Start()) }

// Next implements LanguageModel.
func (n NGram) Next(state, word int32) (float32, int32) {
	score, next := n.Model.Score(lm.State(state), lm.WordID(word))
	return n.Weigh(score), int32(next)
}

// End implements LanguageModel.
func (n NGram) End(state int32) float32 { return n.Weigh(n.Model.Finish(lm.State(state))) }

// Guesses returns each word's score in no context, for GrowTree.
func (n NGram) Guesses() []float32 {
	guesses := make([]float32, n.Model.NumWords())
	for w := range guesses {
		guesses[w] = n.Weigh(max(n.Model.Unigram(lm.WordID(w)), leastGuess))
	}
	return guesses
}
