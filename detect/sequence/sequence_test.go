package sequence

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
)

// ramps rise in one class and fall in the other, so only their order tells them apart.
func ramps(n int, seed uint64) (data []Sequence, labels []bool) {
	random := rand.New(rand.NewPCG(seed, 0))
	for i := range n {
		var s Sequence
		for t, length := 0, 6+random.IntN(6); t < length; t++ {
			s = append(s, []float64{4*float64(t)/float64(length-1) - 2 + 0.4*random.NormFloat64(), random.NormFloat64()})
		}
		if i%3 == 0 {
			slices.Reverse(s)
		}
		data, labels = append(data, s), append(labels, i%3 == 0)
	}
	return data, labels
}

func TestHCRFGradientMatchesFiniteDifferences(t *testing.T) {
	data, labels := ramps(7, 1)
	random := rand.New(rand.NewPCG(2, 0))
	w := make([]float64, hcrfSize(3, 2))
	for i := range w {
		w[i] = random.NormFloat64() / 2
	}
	got := make([]float64, len(w))
	(&HCRF{3, w}).loss(data, labels, got)
	want := fd.Gradient(nil, func(w []float64) float64 {
		return (&HCRF{3, w}).loss(data, labels, make([]float64, len(w)))
	}, w, &fd.Settings{Formula: fd.Central})
	if !floats.EqualApprox(got, want, 1e-5) {
		t.Errorf("gradient\n%v, by differences\n%v", got, want)
	}
}

func TestForwardAndViterbiMatchEveryPathTried(t *testing.T) {
	data, _ := ramps(9, 3)
	h, s := TrainHMM(data, 2, 2), data[1][:6]
	var sum, best float64
	var bestPath []int
	for bits := range 1 << len(s) {
		p, weights := 1.0, h.Start
		var path []int
		for i, x := range s {
			state := bits >> i & 1
			p *= weights[state] * (math.Exp(h.States[state][0].LogDensity(x)) + math.Exp(h.States[state][1].LogDensity(x)))
			weights, path = h.Move[state], append(path, state)
		}
		if sum += p; p > best {
			best, bestPath = p, path
		}
	}
	if got := h.LogLikelihood(s); math.Abs(got-math.Log(sum)) > 1e-9 {
		t.Errorf("log likelihood %v, over all paths %v", got, math.Log(sum))
	}
	var scores []float64
	var last int
	for _, x := range s {
		scores, last, _ = h.Follow(scores, x)
	}
	if last != bestPath[len(s)-1] {
		t.Errorf("the search ends in state %d, and the best path is %v", last, bestPath)
	}
}

func TestBothModelsLearnOrder(t *testing.T) {
	data, labels := ramps(60, 4)
	byClass := map[bool][]Sequence{}
	for i, s := range data {
		byClass[labels[i]] = append(byClass[labels[i]], s)
	}
	crf, yes, no := TrainHCRF(data, labels, 3, 0.3), TrainHMM(byClass[true], 3, 2), TrainHMM(byClass[false], 3, 2)
	data, labels = ramps(30, 5)
	for i, s := range data {
		if a, b := crf.LogOdds(s), yes.LogLikelihood(s)-no.LogLikelihood(s); a > 0 != labels[i] || b > 0 != labels[i] {
			t.Errorf("sequence %d is %v; the HCRF says %.1f and the HMMs %.1f", i, labels[i], a, b)
		}
	}
}
