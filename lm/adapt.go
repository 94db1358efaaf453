package lm

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// TrainAddition trains the model that Interpolate or Merge adds to base. It has
// the words of base as well as those of the sentences. Sentences that hold the unknown
// word are left out, or the recogniser would learn to give up.
func TrainAddition(base *Model, sentences [][]string, o Options) (*Model, Smoothings, error) {
	c := NewCorpus(base.Words()...)
	if err := c.addKnown(sentences, 1); err != nil {
		return nil, nil, err
	}
	return Train(c, o)
}

// MergeTexts is Merge for those who have the text of the base model: it adds the
// sentences to that corpus, each as if seen weight times, and trains again.
func MergeTexts(base *Corpus, sentences [][]string, weight float64, o Options) (*Model, Smoothings, error) {
	if err := base.addKnown(sentences, weight); err != nil {
		return nil, nil, err
	}
	return Train(base, o)
}

func (c *Corpus) addKnown(sentences [][]string, weight float64) error {
	before := c.sentences
	for _, sentence := range sentences {
		if !slices.ContainsFunc(sentence, isUnknown) {
			c.Add(sentence, weight)
		}
	}
	if c.sentences == before {
		return errors.New("there are no sentences to adapt with")
	}
	return nil
}

// Merge returns a model close to the one that the texts of two models would give
// together, knowing only how many tokens each had. After each context, the
// models weigh in by how often their texts are expected to hold that context.
func Merge(base *Model, baseTokens float64, other *Model, otherTokens float64) (*Model, error) {
	if !(baseTokens > 0 && otherTokens > 0) {
		return nil, fmt.Errorf("texts of %v and %v tokens cannot be merged", baseTokens, otherTokens)
	}
	return mix([2]*Model{base, other}, func(h [2]history) float64 {
		return 1 / (1 + baseTokens/otherTokens*pow10(h[0].share-h[1].share))
	})
}

// GuessTokens returns the fewest tokens that the model's text can have had: one
// for each n-gram of its largest order. For natural text that is within a small factor.
func (m *Model) GuessTokens() int {
	tokens := 0
	for order := 1; order <= m.Order(); order++ {
		tokens = max(tokens, m.Count(order))
	}
	return tokens
}

// FitWeight returns the weight for Interpolate that makes held-out sentences
// likeliest, found by expectation maximisation. Words that both models lack are left out.
func FitWeight(base, other *Model, heldOut [][]string) (float64, error) {
	var tokens [][2]float64 // the probabilities that the models give
	parts, words := [2]*Model{base, other}, 0
	for _, sentence := range heldOut {
		histories := [2]history{{state: base.Start()}, {state: other.Start()}}
		for _, word := range slices.Concat(sentence, []string{SentenceEnd}) {
			var p [2]float64
			for k, part := range parts {
				id, _ := part.Word(word)
				p[k], histories[k] = part.advance(histories[k], id, false)
			}
			if p[0]+p[1] > 0 && !isUnknown(word) {
				tokens = append(tokens, p)
				words += count(word != SentenceEnd)
			}
		}
	}
	if words == 0 {
		return 0, errors.New("the held-out text has no word that the models know")
	}
	weight := 0.5
	for range 1000 {
		sum := 0.0
		for _, p := range tokens {
			sum += weight * p[1] / ((1-weight)*p[0] + weight*p[1])
		}
		before := weight
		if weight = sum / float64(len(tokens)); math.Abs(weight-before) < 1e-6 {
			break
		}
	}
	// At either end one model's words would become impossible.
	return min(max(weight, 0.001), 0.999), nil
}
