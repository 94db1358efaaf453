package povel

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"povel/asr"
)

// hypothesis makes a reading whose words fit the sound so well.
func hypothesis(text string, score, fit float64) asr.Hypothesis {
	h := asr.Hypothesis{Score: score}
	for word := range strings.FieldsSeq(text) {
		h.Words = append(h.Words, asr.Word{Text: word, Confidence: fit, Fit: fit})
	}
	return h
}

func TestARivalMeaningCostsConfidenceAndARivalFillerNone(t *testing.T) {
	l := newListener(t, Options{})
	alone := l.understand([]asr.Hypothesis{hypothesis("zapni rádio", 0, 1)})
	if len(alone.Commands) != 1 || alone.Confidence < 0.95 {
		t.Fatalf("alone: %+v", alone)
	}
	for rival, fires := range map[string]bool{"zapni mi rádio": true, "vypni rádio": false, "nezapínaj rádio": false} {
		got := l.understand([]asr.Hypothesis{hypothesis("zapni rádio", 0, 1), hypothesis(rival, -0.1, 1)})
		if fires && got.Confidence != alone.Confidence || !fires && (len(got.Commands) > 0 || len(got.Candidates) != 1) {
			t.Errorf("just ahead of %q: %+v", rival, got)
		}
	}
}

func TestConfidenceGrowsWithTheLeadAndTheFit(t *testing.T) {
	l := newListener(t, Options{})
	confidence := func(lead, fit float64) float64 {
		return l.understand([]asr.Hypothesis{hypothesis("zvýš teplotu", 0, fit), hypothesis("zníž teplotu", -lead, fit)}).Confidence
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		lead, fit := 2*random.Float64(), random.Float64()/2
		if base := confidence(lead, fit); base < 0 || confidence(lead+1, fit) <= base || confidence(lead, fit+0.5) <= base {
			t.Fatalf("a lead of %v and a fit of %v give %v, and more of either gives no more", lead, fit, base)
		}
	}
}

func TestSoundThatIsNoSpeechFiresNothing(t *testing.T) {
	l, random := newListener(t, Options{}), rand.New(rand.NewPCG(1, 1))
	for name, sample := range map[string]func(i int) float64{
		"hiss":         func(int) float64 { return random.NormFloat64() / 10 },
		"a siren":      func(i int) float64 { return math.Sin(float64(i)/4 + 300*math.Sin(float64(i)/3000)) },
		"clatter":      func(i int) float64 { return random.NormFloat64() * math.Exp(-float64(i%2900)/300) },
		"not a number": func(int) float64 { return math.NaN() },
		"infinity":     func(i int) float64 { return math.Inf(i%2 - 1) },
	} {
		samples := make([]float32, 2*SampleRate)
		for i := range samples {
			samples[i] = float32(sample(i))
		}
		if err := l.Feed(samples); err != nil {
			t.Fatal(err)
		}
		if r, err := l.Finish(); err != nil || len(r.Commands) > 0 || math.IsNaN(r.Confidence) {
			t.Errorf("%s: %+v, %v", name, r, err)
		}
	}
}
