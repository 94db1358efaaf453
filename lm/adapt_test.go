package lm

import (
	"math"
	"slices"
	"testing"
)

// reversed gives a second speaker: the same words in another order.
func reversed(text [][]string) [][]string {
	for _, sentence := range text {
		slices.Reverse(sentence)
	}
	return text
}

func addition(tb testing.TB, base *Model, sentences [][]string) *Model {
	tb.Helper()
	m, _, err := TrainAddition(base, sentences, Options{Order: base.Order()})
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

func TestInterpolationMixesProbabilities(t *testing.T) {
	base := mustTrain(t, CorpusOf(nil, [][]string{{"a", "b"}, {"b"}}), Options{Order: 2})
	other := addition(t, base, [][]string{{"a", "new"}, {"b", Unknown}})
	m := must(Interpolate(base, other, 0.25))
	p := func(m *Model, word string) float64 { return math.Pow(10, scoreOf(m, "a", word)) }
	if !near(p(m, "b"), 0.75*p(base, "b")+0.25*p(other, "b"), 1e-6) || !near(p(m, "new"), 0.25*p(other, "new"), 1e-6) {
		t.Error(arpaOf(t, m))
	}
	if other.Count(2) != 3 {
		t.Errorf("a sentence with the unknown word was learnt:\n%s", arpaOf(t, other))
	}
}

func TestFittedWeightIsBest(t *testing.T) {
	base := mustTrain(t, CorpusOf(nil, randomText(1, 2000, 60)), Options{Order: 2})
	other := addition(t, base, reversed(randomText(2, 2000, 60)))
	heldOut := slices.Concat(randomText(3, 500, 60), reversed(randomText(4, 1500, 60)))
	best := must(FitWeight(base, other, heldOut))
	at := func(weight float64) float64 {
		return must(evaluate(must(Interpolate(base, other, weight)), joinLines(heldOut))).Perplexity()
	}
	if best < 0.55 || at(best) >= at(best-0.08) || at(best) >= at(best+0.08) {
		t.Errorf("weight %v: perplexities %v, %v, %v", best, at(best-0.08), at(best), at(best+0.08))
	}
	if _, err := FitWeight(base, other, [][]string{{"stranger"}}); err == nil {
		t.Error("a weight was fitted to unknown words")
	}
}

func TestMergeWithoutTextIsCloseToMergeWithIt(t *testing.T) {
	speech := randomText(1, 600, 200)
	added, test := speech[:200], joinLines(speech[200:])
	words := mustTrain(t, CorpusOf(nil, speech), Options{Order: 1}).Words()
	random := must(RandomSentences(words, 1000, 1, Gaussian))
	for _, order := range []int{2, 3} {
		o := Options{Order: order}
		base := mustTrain(t, CorpusOf(words, random), o)
		for _, weight := range []float64{1, 3} {
			exact, _, err := MergeTexts(CorpusOf(words, random), added, weight, o)
			if err != nil {
				t.Fatal(err)
			}
			tokens := float64(CorpusOf(nil, added).Words() + len(added))
			estimated := must(Merge(base, float64(base.GuessTokens()), addition(t, base, added), weight*tokens))
			checkSums(t, exact)
			checkSums(t, estimated)
			before, want, got := must(evaluate(base, test)).Perplexity(), must(evaluate(exact, test)).Perplexity(), must(evaluate(estimated, test)).Perplexity()
			t.Logf("order %d, weight %v: base %.1f, with text %.1f, without %.1f", order, weight, before, want, got)
			if want > before/2 || got > want*1.1 {
				t.Fail()
			}
		}
	}
}
