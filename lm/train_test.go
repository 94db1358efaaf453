package lm

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestEveryContextSumsToOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for seed := range uint64(90) {
		o := Options{Order: 1 + int(seed%5), Smoothing: Smoothing(seed % 3), MinCount: float64(random.IntN(3))}
		t.Run(fmt.Sprintf("%d %+v", seed, o), func(t *testing.T) {
			text := randomText(seed, 1+random.IntN(1<<random.IntN(9)), 1+random.IntN(60))
			c := NewCorpus("unseen")
			if random.IntN(3) == 0 {
				c = NewClosedCorpus([]string{"w0", "žw1", "unseen"})
			}
			weighted := random.IntN(2) == 0
			for _, sentence := range text {
				if weighted {
					c.Add(sentence, 0.01+3*random.Float64())
				} else {
					c.Add(sentence, 1)
				}
			}
			m := mustTrain(t, c, o)
			other := mustTrain(t, CorpusOf(nil, randomText(seed+1000, 20, 80)), Options{Order: 1 + random.IntN(4)})
			for _, model := range []*Model{m, m.Prune(1e-3), must(Interpolate(m, other, random.Float64())), must(Interpolate(m, other, float64(seed%2)))} {
				checkSums(t, model)
				checkSums(t, fromARPA(t, arpaOf(t, model)))
			}
		})
	}
}

func TestWittenBellByHand(t *testing.T) {
	m := mustTrain(t, CorpusOf(nil, [][]string{{"a", "b"}, {"a"}, {"a", "b"}}), Options{Order: 2})
	// 8 tokens of 3 kinds, and 4 words to predict with <unk>. After a: 3 tokens of 2 kinds.
	unigramA, unigramB := (3+3.0/4)/(8+3), (2+3.0/4)/(8+3)
	for sentence, want := range map[string]float64{
		"a b":     (2 + 2*unigramB) / (3 + 2),
		"a a":     2 * unigramA / (3 + 2),
		"a":       (3 + unigramA) / (3 + 1),
		"x <unk>": 3.0 / 4 / (8 + 3),
	} {
		if got := scoreOf(m, strings.Fields(sentence)...); !near(got, math.Log10(want), 1e-6) {
			t.Errorf("%s: got %v, want %v", sentence, got, math.Log10(want))
		}
	}
}

func TestAbsoluteDiscountingByHand(t *testing.T) {
	m, used, _ := Train(CorpusOf(nil, [][]string{{"a", "b"}, {"a"}, {"a", "b", "c"}}), Options{Order: 2, Smoothing: Absolute})
	// Four bigrams were seen once and one twice; of the words, one once and one twice.
	d2, d1 := 4.0/(4+2), 1.0/(1+2)
	unigram := (2 - d1 + 4*d1/5) / 9
	if want := math.Log10((2 - d2 + 2*d2*unigram) / 3); used.String() != "absolute" || !near(scoreOf(m, "a", "b"), want, 1e-6) {
		t.Errorf("got %v by %v, want %v", scoreOf(m, "a", "b"), used, want)
	}
}

func TestWeightIsRepetition(t *testing.T) {
	weighted, repeated := NewCorpus(), NewCorpus()
	for i, sentence := range randomText(3, 300, 200) {
		weighted.Add(sentence, float64(1+i%7/5))
		for range 1 + i%7/5 {
			repeated.Add(sentence, 1)
		}
	}
	for _, smoothing := range []Smoothing{WittenBell, Absolute, KneserNey} {
		o := Options{Order: 3, Smoothing: smoothing}
		if arpaOf(t, mustTrain(t, weighted, o)) != arpaOf(t, mustTrain(t, repeated, o)) {
			t.Errorf("%v: the models differ", smoothing)
		}
	}
}

func TestKneserNeyFallsBack(t *testing.T) {
	for want, text := range map[string][][]string{"witten-bell": {{"a", "b"}, {"c"}}, "kneser-ney": randomText(1, 3000, 5000)} {
		if _, used, err := Train(CorpusOf(nil, text), Options{Order: 3, Smoothing: KneserNey}); err != nil || used.String() != want {
			t.Errorf("used %v (%v), want %s", used, err, want)
		}
	}
}

func TestClosedVocabulary(t *testing.T) {
	c := NewClosedCorpus([]string{"a", "unseen"})
	c.Add([]string{"a", "stranger"}, 1)
	m := mustTrain(t, c, Options{Order: 2})
	if !slices.Equal(m.Words(), []string{"a", "unseen"}) || scoreOf(m, "a", Unknown) <= scoreOf(m, "a", "unseen") {
		t.Error(arpaOf(t, m))
	}
}

func TestModelOutlivesChangesToItsCorpus(t *testing.T) {
	c := CorpusOf(nil, [][]string{{"a"}})
	m := mustTrain(t, c, Options{Order: 2})
	c.Add([]string{"b"}, 1)
	if _, ok := m.Word("b"); ok || len(mustTrain(t, c, Options{Order: 2}).Words()) != 2 {
		t.Error("the new word is in the old model or missing from the new")
	}
}

func TestPruningTradesSizeForFit(t *testing.T) {
	text := randomText(5, 3000, 300)
	m := mustTrain(t, CorpusOf(nil, text), Options{Order: 3})
	fit := func(m *Model) (total float64) {
		for _, sentence := range text {
			total += sentenceScore(m, sentence...)
		}
		return total
	}
	mild, harsh := m.Prune(1e-5), m.Prune(1e-4)
	if m.Count(3) <= mild.Count(3) || mild.Count(3) <= harsh.Count(3) || fit(m) <= fit(mild) || fit(mild) <= fit(harsh) {
		t.Errorf("trigrams %d %d %d, scores %v %v %v", m.Count(3), mild.Count(3), harsh.Count(3), fit(m), fit(mild), fit(harsh))
	}
	cut := mustTrain(t, CorpusOf(nil, [][]string{{"a", "b"}, {"a", "c"}}), Options{Order: 2, MinCount: 2})
	if cut.Count(2) != 1 {
		t.Errorf("only <s> a was seen twice:\n%s", arpaOf(t, cut))
	}
}

func TestLookAheadViewGivesTheScores(t *testing.T) {
	m := mustTrain(t, CorpusOf(nil, randomText(6, 200, 30)), Options{Order: 4}).Prune(1e-4)
	state := m.Start()
	for step := range 2000 {
		word := WordID(step * step % 7 * (step % 5))
		var want float32
		for s := state; ; {
			words, scores := m.Successors(s)
			if i := slices.Index(words, word); i >= 0 {
				want += scores[i]
				break
			}
			var backoff float32
			backoff, s = m.Backoff(s)
			want += backoff
		}
		var got float32
		if got, state = m.Score(state, word); got != want {
			t.Fatalf("step %d: got %v, want %v", step, got, want)
		}
	}
}

func BenchmarkTrainSmallBigram(b *testing.B) {
	text := randomText(1, 20000, 1500)
	for b.Loop() {
		mustTrain(b, CorpusOf(nil, text), Options{Order: 2})
	}
}
