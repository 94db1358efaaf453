// Package sequence classifies sequences of feature vectors, with a hidden Markov
// model for each class or with one hidden conditional random field.
// Trained models are not changed by use.
package sequence

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"povel/internal/linear"
)

// A Sequence has one or more vectors of the same length, in the order of time.
type Sequence = [][]float64

// A Chain holds the weights, not their logs, of starting in each state and of moving between states.
type Chain struct {
	Start []float64   `json:"start"`
	Move  [][]float64 `json:"move"` // from, to
}

func newChain(states int, weight float64) Chain {
	rows := linear.Matrix(states+1, states, weight)
	return Chain{rows[0], rows[1:]}
}

// Fits reports whether the chain has so many states.
func (c Chain) Fits(states int) bool {
	return states > 0 && len(c.Start) == states && linear.IsMatrix(c.Move, states, states)
}

// Step returns how probable each state is, given the same for the step before
// (nil at the start) and the weight of each state's observation.
func (c Chain) Step(before, observed []float64) []float64 {
	now := make([]float64, len(observed))
	c.step(now, before, observed)
	return now
}

func (c Chain) step(now, before, observed []float64) (total float64) {
	if before == nil {
		copy(now, c.Start)
	}
	for i, p := range before {
		for j, move := range c.Move[i] {
			now[j] += p * move
		}
	}
	for j := range now {
		now[j] *= observed[j] + 1e-100
		total += now[j]
	}
	for j := range now {
		now[j] /= total
	}
	return total
}

// forward sums over all paths, and returns the log of the sum.
func (c Chain) forward(observed [][]float64) (alpha [][]float64, logSum float64) {
	alpha = linear.Matrix(len(observed), len(c.Start), 0)
	var before []float64
	for t, now := range alpha {
		logSum += math.Log(c.step(now, before, observed[t]))
		before = now
	}
	return alpha, logSum
}

// smooth turns forward's alpha into the probability of each state given the whole
// sequence, and adds the expected starts and moves, times a weight, to counts.
func (c Chain) smooth(alpha [][]float64, weight float64, counts Chain) {
	reach := make([]float64, len(c.Start))
	for t := len(alpha) - 2; t >= 0; t-- {
		clear(reach)
		for i, p := range alpha[t] {
			for j, move := range c.Move[i] {
				reach[j] += p * move
			}
		}
		for j, r := range reach {
			reach[j] = alpha[t+1][j] / (r + 1e-300)
		}
		for i, p := range alpha[t] {
			alpha[t][i] = 0
			for j, move := range c.Move[i] {
				both := p * move * reach[j]
				alpha[t][i] += both
				counts.Move[i][j] += weight * both
			}
		}
	}
	floats.AddScaled(counts.Start, weight, alpha[0])
}

// best is Step for the likeliest path into each state, in place of all paths.
func (c Chain) best(before, observed []float64) []float64 {
	now := make([]float64, len(observed))
	if before == nil {
		copy(now, c.Start)
	}
	for j := range now {
		for i, p := range before {
			now[j] = max(now[j], p*c.Move[i][j])
		}
		now[j] *= observed[j] + 1e-100
	}
	floats.Scale(1/floats.Sum(now), now)
	return now
}

// CountChain returns the chain that paths of known states follow.
func CountChain(paths [][]int, states int) Chain {
	c := newChain(states, 0.1)
	for _, path := range paths {
		for t, state := range path {
			if t == 0 {
				c.Start[state]++
			} else {
				c.Move[path[t-1]][state]++
			}
		}
	}
	return c.normalised()
}

func (c Chain) normalised() Chain {
	for _, row := range append([][]float64{c.Start}, c.Move...) {
		floats.Scale(1/floats.Sum(row), row)
	}
	return c
}
