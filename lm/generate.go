package lm

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
)

// A Draw is a way to pick words from a list.
type Draw uint8

// The draws.
const (
	// Gaussian lays the words out in an order that the seed decides, over six
	// standard deviations, so some are common and some are never picked.
	Gaussian Draw = iota
	Uniform
)

func (d Draw) String() string { return [...]string{"gaussian", "uniform"}[d] }

// MarshalText returns the name of the draw.
func (d Draw) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText takes the name of a draw.
func (d *Draw) UnmarshalText(name []byte) error {
	for _, draw := range []Draw{Gaussian, Uniform} {
		if strings.EqualFold(string(name), draw.String()) {
			*d = draw
			return nil
		}
	}
	return fmt.Errorf("choose %s or %s", Gaussian, Uniform)
}

// distinct returns the words sorted, once each, and without the marks.
func distinct(words []string) ([]string, error) {
	words = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(words))), isMark)
	if len(words) == 0 {
		return nil, errors.New("the word list is empty")
	}
	return words, nil
}

// RandomSentences draws sentences from the general grammar "word [word]", taking
// either branch equally often. The result depends on the set of words, not on their order.
func RandomSentences(words []string, sentences int, seed uint64, draw Draw) ([][]string, error) {
	words, err := distinct(words)
	if err != nil {
		return nil, err
	}
	random := rand.New(rand.NewPCG(seed, 0))
	random.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
	pick := func() string {
		for draw == Gaussian {
			if i := math.Floor((random.NormFloat64() + 3) / 6 * float64(len(words))); i >= 0 && int(i) < len(words) {
				return words[int(i)]
			}
		}
		return words[random.IntN(len(words))]
	}
	drawn, all := make([][]string, sentences), make([]string, 0, 2*sentences)
	for i := range drawn {
		for range 1 + random.IntN(2) {
			all = append(all, pick())
		}
		drawn[i], all = slices.Clip(all), all[len(all):]
	}
	return drawn, nil
}

// CorpusOf returns a corpus of sentences. Its models have all the given words
// too, whether or not a sentence does.
func CorpusOf(words []string, sentences [][]string) *Corpus {
	c := NewCorpus(slices.Sorted(slices.Values(words))...)
	for _, sentence := range sentences {
		c.Add(sentence, 1)
	}
	return c
}

// WordLoop returns the model in which every word, and the end of the sentence, is always equally likely.
func WordLoop(words []string) (*Model, error) {
	b, _, err := uniformWords(words, 1, 0)
	if err != nil {
		return nil, err
	}
	return b.Build()
}

// PairGrammar returns the general grammar "word [word]" as a model of order 3:
// every other sentence scores Never or less.
func PairGrammar(words []string) (*Model, error) {
	// After a word only the end may come. After the first word, a back-off weight
	// above zero lifts that ban, which spares the model a trigram for every pair.
	b, ids, err := uniformWords(words, 3, Never)
	if err != nil {
		return nil, err
	}
	n := float64(len(ids))
	for _, id := range ids {
		b.Add([]WordID{startID, id}, log10(1/n), log10(0.5*(n+1)/n)-Never)
		b.Add([]WordID{startID, id, endID}, log10(0.5), 0)
		b.Add([]WordID{id, endID}, 0, 0)
	}
	return b.Build()
}

func uniformWords(words []string, order int, backoff float32) (*Builder, []WordID, error) {
	words, err := distinct(words)
	if err != nil {
		return nil, nil, err
	}
	b, score := NewBuilder(order), log10(1/float64(len(words)+1))
	b.AddWord(Unknown, Never, 0)
	b.AddWord(SentenceStart, Never, backoff)
	b.AddWord(SentenceEnd, score, 0)
	ids := make([]WordID, len(words))
	for i, word := range words {
		ids[i] = b.AddWord(word, score, backoff)
	}
	return b, ids, nil
}
