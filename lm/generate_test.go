package lm

import (
	"math"
	"slices"
	"strconv"
	"testing"
)

func numberedWords(n int) []string {
	words := make([]string, n)
	for i := range words {
		words[i] = "w" + strconv.Itoa(i)
	}
	return words
}

func TestSeedAloneDecidesTheSentences(t *testing.T) {
	words := numberedWords(50)
	draw := func(seed uint64) string { return joinLines(must(RandomSentences(words, 200, seed, Gaussian))) }
	first := draw(7)
	slices.Reverse(words)
	words = append(words, words[3])
	if draw(7) != first || draw(8) == first {
		t.Error("the order of the list matters, or the seed does not")
	}
}

func TestUndrawnWordsAreInTheModel(t *testing.T) {
	words := numberedWords(500)
	// 1,500 draws are expected to miss 137 words of a bell curve and 25 of a flat one.
	for draw, missed := range map[Draw]float64{Gaussian: 137, Uniform: 25} {
		sentences := must(RandomSentences(words, 1000, 1, draw))
		drawn := slices.Concat(sentences...)
		if !near(float64(len(drawn)), 1500, 60) || !near(float64(500-len(must(distinct(drawn)))), missed, 18) {
			t.Errorf("%v: %d words, %d distinct", draw, len(drawn), len(must(distinct(drawn))))
		}
		m := mustTrain(t, CorpusOf(words, sentences), Options{Order: 2})
		for _, word := range words {
			if _, ok := m.Word(word); !ok || scoreOf(m, word) < -5 {
				t.Fatalf("%v: %s cannot be recognised", draw, word)
			}
		}
	}
}

func TestBaselines(t *testing.T) {
	words := numberedWords(10)
	grammar, loop := fromARPA(t, arpaOf(t, must(PairGrammar(words)))), fromARPA(t, arpaOf(t, must(WordLoop(words))))
	checkSums(t, grammar)
	checkSums(t, loop)
	if !near(sentenceScore(grammar, "w1"), math.Log10(0.05), 1e-4) || !near(sentenceScore(grammar, "w1", "w2"), math.Log10(0.005), 1e-4) {
		t.Error("the grammar's sentences are not equally likely")
	}
	if sentenceScore(grammar) > Never || sentenceScore(grammar, "w1", "w2", "w3") > Never {
		t.Error("the grammar takes a sentence of no or three words")
	}
	if !near(sentenceScore(loop, "w1", "w2", "w3"), 4*math.Log10(1.0/11), 1e-4) {
		t.Error("the loop is not uniform")
	}
}
