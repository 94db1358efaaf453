package ctc

import (
	"math"

	"povel/asr/search"
)

// Favouring returns a graph that gives half of each word's probability to some
// words of the language model, such as the answers to a question. A word that is
// listed several times gets as many parts. The graph shares nearly everything with g.
func (g *Graph) Favouring(words []string) *Graph {
	ngram, ok := g.language.(search.NGram)
	if !ok || len(words) == 0 || ngram.Weight == 0 {
		return g
	}
	f := favouring{NGram: ngram, words: map[int32]float64{}}
	for _, text := range words {
		if word, ok := ngram.Model.Word(text); ok {
			f.words[int32(word)] += 1 / float64(len(words))
		}
	}
	favoured := *g
	favoured.language = f
	return &favoured
}

type favouring struct {
	search.NGram
	words map[int32]float64 // their shares
}

func (f favouring) Next(state, word int32) (float32, int32) {
	score, next := f.NGram.Next(state, word)
	return f.mix(score, f.words[word]), next
}

// End lets an answer stand alone, though its words rarely end a command.
func (f favouring) End(state int32) float32 { return f.mix(f.NGram.End(state), 0.5) }

func (f favouring) mix(score float32, probability float64) float32 {
	return f.Weight * float32(math.Log10((math.Pow(10, float64(score/f.Weight))+probability)/2))
}
