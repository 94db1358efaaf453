package svm

import "math"

// tolerance is how far from optimal, in units of the margin, a solution may be.
const tolerance = 0.01

// A solver does sequential minimal optimisation, and picks its pairs by the
// second-order rule of Fan, Chen and Lin (2005).
type solver struct {
	examples  []Example
	gamma     float64
	weight    []float64 // signed, so between low and high
	low, high []float64
	residual  []float64   // the class less the decision without bias
	rows      [][]float32 // of the kernel matrix, made when first needed
}

func solve(examples []Example, gamma, cost float64) *Machine {
	n := len(examples)
	s := solver{examples, gamma, make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n), make([][]float32, n)}
	for i, e := range examples {
		if e.Positive {
			s.residual[i], s.high[i] = 1, cost
		} else {
			s.residual[i], s.low[i] = -1, -cost
		}
	}
	m := &Machine{Gamma: gamma, Cost: cost}
	for range 100 * n {
		i, j := s.pair()
		if j < 0 {
			break
		}
		s.step(i, j)
		m.Bias = (s.residual[i] + s.residual[j]) / 2
	}
	for i, w := range s.weight {
		if w != 0 {
			m.Weights, m.Vectors = append(m.Weights, w), append(m.Vectors, examples[i].X)
		}
		if s.low[i] < w && w < s.high[i] {
			m.Bias = s.residual[i] // it lies on the margin
		}
	}
	return m
}

// pair returns the weight to raise and the one to lower; j is -1 at the optimum.
func (s *solver) pair() (i, j int) {
	i, j = -1, -1
	top := math.Inf(-1)
	for k, r := range s.residual {
		if r > top && s.weight[k] < s.high[k] {
			i, top = k, r
		}
	}
	if i < 0 {
		return i, j
	}
	row, best := s.row(i), 0.0
	for k, r := range s.residual {
		if gap := top - r; gap > tolerance && s.weight[k] > s.low[k] {
			if gain := gap * gap / curvature(row[k]); gain > best {
				j, best = k, gain
			}
		}
	}
	return i, j
}

func (s *solver) step(i, j int) {
	a, b := s.row(i), s.row(j)
	by := min((s.residual[i]-s.residual[j])/curvature(a[j]), s.high[i]-s.weight[i], s.weight[j]-s.low[j])
	s.weight[i] += by
	s.weight[j] -= by
	for k := range s.residual {
		s.residual[k] -= by * float64(a[k]-b[k])
	}
}

func curvature(k float32) float64 { return float64(2-2*k) + 1e-9 }

func (s *solver) row(i int) []float32 {
	if s.rows[i] == nil {
		s.rows[i] = make([]float32, len(s.examples))
		for k, e := range s.examples {
			s.rows[i][k] = float32(kernel(s.gamma, s.examples[i].X, e.X))
		}
	}
	return s.rows[i]
}
