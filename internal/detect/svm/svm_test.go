package svm

import (
	"math"
	"math/rand/v2"
	"testing"

	"povel/internal/linear"
)

// clouds draws two unit Gaussians at -1 and 1, for which the true probability is linear.Sigmoid(2x).
func clouds(n int) (examples []Example) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range n {
		examples = append(examples, Example{[]float64{float64(2*(i%2)-1) + random.NormFloat64(), random.NormFloat64()}, i%2 == 1})
	}
	return examples
}

func TestTheSolutionIsOptimal(t *testing.T) {
	const cost = 2
	examples := clouds(400)
	m := solve(examples, 0.5, cost)
	weights, sum := map[*float64]float64{}, 0.0
	for i, v := range m.Vectors {
		weights[&v[0]], sum = math.Abs(m.Weights[i]), sum+m.Weights[i]
	}
	if math.Abs(sum) > 1e-9 {
		t.Errorf("the weights add up to %v", sum)
	}
	for _, e := range examples { // the conditions of Karush, Kuhn and Tucker
		w, margin := weights[&e.X[0]], m.decide(e.X)
		if !e.Positive {
			margin = -margin
		}
		if w < cost-1e-9 && margin < 1-2*tolerance || w > 1e-9 && margin > 1+2*tolerance || w > cost+1e-9 {
			t.Errorf("weight %v at margin %v", w, margin)
		}
	}
}

func TestProbabilitiesAreNearTheTrueOnes(t *testing.T) {
	m := Train(clouds(1000), 0.05, 1)
	for x := -1.5; x <= 1.5; x += 0.25 {
		if got, want := m.Probability([]float64{x, 0}), linear.Sigmoid(2*x); math.Abs(got-want) > 0.08 {
			t.Errorf("at %v: %.2f, want %.2f", x, got, want)
		}
	}
}

func TestRetrainingLearnsTheNewAndKeepsTheOld(t *testing.T) {
	first := Train(clouds(400), 0.5, 2)
	var island []Example
	for i := range 10 {
		island = append(island, Example{[]float64{-3 + float64(i)/50, 3}, true})
	}
	m := first.With(island)
	if before, after := first.Probability(island[5].X), m.Probability(island[5].X); before > 0.5 || after < 0.7 {
		t.Errorf("the new examples went from %.2f to %.2f", before, after)
	}
	for _, x := range [][]float64{{-1, 0}, {1, 0}} {
		if math.Abs(m.Probability(x)-first.Probability(x)) > 0.05 {
			t.Errorf("%v went from %.2f to %.2f", x, first.Probability(x), m.Probability(x))
		}
	}
}
