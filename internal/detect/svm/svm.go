// Package svm is a two-class support-vector machine with a Gaussian (RBF)
// kernel, whose output Platt's sigmoid turns into a probability.
package svm

import (
	"math"
	"slices"

	"povel/internal/linear"
)

// An Example is a vector and its class.
type Example struct {
	X        []float64
	Positive bool
}

// A Machine is a trained classifier. It is not changed by use.
type Machine struct {
	Gamma   float64     `json:"gamma"` // of the kernel exp(-gamma·distance²)
	Cost    float64     `json:"cost"`  // of an example on the wrong side
	Bias    float64     `json:"bias"`
	Slope   float64     `json:"slope"` // of the sigmoid
	Offset  float64     `json:"offset"`
	Weights []float64   `json:"weights"` // signed by class
	Vectors [][]float64 `json:"vectors"`
}

// Train fits a machine. Its sigmoid is fitted to decisions on examples that were
// held out, a third at a time in long runs, since neighbours in time are alike.
func Train(examples []Example, gamma, cost float64) *Machine {
	const folds, run = 3, 50
	decisions := make([]float64, len(examples))
	for fold := range folds {
		var rest []Example
		for i, e := range examples {
			if i/run%folds != fold {
				rest = append(rest, e)
			}
		}
		m := solve(rest, gamma, cost)
		for i, e := range examples {
			if i/run%folds == fold {
				decisions[i] = m.decide(e.X)
			}
		}
	}
	m := solve(examples, gamma, cost)
	m.Slope, m.Offset = platt(examples, decisions)
	return m
}

// With returns the machine retrained on its own support vectors, which stand for
// all that it has seen, and on more examples. The sigmoid stays.
func (m *Machine) With(more []Example) *Machine {
	examples := slices.Clone(more)
	for i, x := range m.Vectors {
		examples = append(examples, Example{x, m.Weights[i] > 0})
	}
	next := solve(examples, m.Gamma, m.Cost)
	next.Slope, next.Offset = m.Slope, m.Offset
	return next
}

// Probability returns how likely x is to be positive.
func (m *Machine) Probability(x []float64) float64 {
	return linear.Sigmoid(m.Slope*m.decide(x) + m.Offset)
}

func (m *Machine) decide(x []float64) float64 {
	sum := m.Bias
	for i, v := range m.Vectors {
		sum += m.Weights[i] * kernel(m.Gamma, v, x)
	}
	return sum
}

func kernel(gamma float64, a, b []float64) float64 {
	b = b[:len(a)]
	var sum float64
	for i, x := range a {
		sum += (x - b[i]) * (x - b[i])
	}
	return math.Exp(-gamma * sum)
}

// platt fits the sigmoid by Newton's method, to Platt's softened targets.
func platt(examples []Example, decisions []float64) (slope, offset float64) {
	count := map[bool]float64{}
	for _, e := range examples {
		count[e.Positive]++
	}
	target := map[bool]float64{true: (count[true] + 1) / (count[true] + 2), false: 1 / (count[false] + 2)}
	for range 30 {
		var gs, g, hs, h float64
		hss := 1e-9
		for i, d := range decisions {
			p := linear.Sigmoid(slope*d + offset)
			miss, w := p-target[examples[i].Positive], p*(1-p)+1e-9
			gs, g = gs+miss*d, g+miss
			hss, hs, h = hss+w*d*d, hs+w*d, h+w
		}
		det := hss*h - hs*hs
		slope, offset = slope-(h*gs-hs*g)/det, offset-(hss*g-hs*gs)/det
	}
	return slope, offset
}
