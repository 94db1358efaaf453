// Package linear holds logistic regression and what the detector's other models share with it.
package linear

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/stat"
)

// Sigmoid turns log odds into a probability.
func Sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// Logit turns a probability into log odds, between -limit and limit.
func Logit(p, limit float64) float64 { return min(max(math.Log(p/(1-p)), -limit), limit) }

// Softmax turns log scores into probabilities in place, and returns the log of their former sum.
func Softmax(scores []float64) float64 {
	top, sum := slices.Max(scores), 0.0
	for i, s := range scores {
		scores[i] = math.Exp(s - top)
		sum += scores[i]
	}
	floats.Scale(1/sum, scores)
	return top + math.Log(sum)
}

// Minimise runs L-BFGS from start. loss adds its gradient to a zeroed slice.
func Minimise(start []float64, iterations int, loss func(x, gradient []float64) float64) []float64 {
	var at []float64
	var value float64
	gradient := make([]float64, len(start))
	visit := func(x []float64) float64 {
		if !slices.Equal(at, x) {
			clear(gradient)
			at, value = append(at[:0], x...), loss(x, gradient)
		}
		return value
	}
	problem := optimize.Problem{Func: visit, Grad: func(g, x []float64) { visit(x); copy(g, gradient) }}
	// A line search that gives up has still found the best point so far.
	result, _ := optimize.Minimize(problem, start, &optimize.Settings{MajorIterations: iterations, GradientThreshold: 1e-4}, &optimize.LBFGS{})
	if result == nil {
		return start
	}
	return result.X
}

// A Scale brings each feature to a mean of 0 and a deviation of 1. The zero value changes nothing.
type Scale struct {
	Mean      []float64 `json:"mean"`
	Deviation []float64 `json:"deviation"`
}

// FitScale returns the Scale of at least one row.
func FitScale(rows [][]float64) (s Scale) {
	column := make([]float64, len(rows))
	for j := range rows[0] {
		for i, row := range rows {
			column[i] = row[j]
		}
		mean, deviation := stat.PopMeanStdDev(column, nil)
		if !(deviation > 1e-9) {
			deviation = 1
		}
		s.Mean, s.Deviation = append(s.Mean, mean), append(s.Deviation, deviation)
	}
	return s
}

// Fits reports whether the Scale takes rows of a width.
func (s Scale) Fits(width int) bool {
	return len(s.Mean) == len(s.Deviation) && (s.Mean == nil || len(s.Mean) == width) && !slices.Contains(s.Deviation, 0)
}

// Apply returns scaled rows. Outliers are held at four deviations.
func (s Scale) Apply(rows ...[]float64) [][]float64 {
	if s.Mean == nil {
		return rows
	}
	scaled := make([][]float64, len(rows))
	for i, row := range rows {
		scaled[i] = make([]float64, len(row))
		for j, v := range row {
			scaled[i][j] = min(max((v-s.Mean[j])/s.Deviation[j], -4), 4)
		}
	}
	return scaled
}

// Weights has one weight for each feature, then the bias.
type Weights []float64

// Score returns the weighted sum of x.
func (w Weights) Score(x []float64) float64 { return floats.Dot(w[:len(x)], x) + w[len(x)] }

// Add moves the weights by a multiple of x.
func (w Weights) Add(step float64, x []float64) {
	floats.AddScaled(w[:len(x)], step, x)
	w[len(x)] += step
}

// Ridge returns the cost of x straying from a prior, and adds its gradient. A nil prior is zero.
func Ridge(x, prior, gradient []float64, strength float64) (cost float64) {
	for i, v := range x {
		if prior != nil {
			v -= prior[i]
		}
		cost += strength * v * v / 2
		gradient[i] += strength * v
	}
	return cost
}

// Logistic fits the log odds of a label. The ridge pulls the weights towards prior.
func Logistic(rows [][]float64, labels []bool, prior Weights, ridge float64) Weights {
	return Minimise(prior, 100, func(w, gradient []float64) float64 {
		cost := Ridge(w, prior, gradient, ridge)
		for i, x := range rows {
			p, class := []float64{0, Weights(w).Score(x)}, Class(labels[i])
			cost -= p[class]
			cost += Softmax(p)
			Weights(gradient).Add(p[1]-float64(class), x)
		}
		return cost
	})
}

// Class returns 1 for true and 0 for false.
func Class(label bool) int {
	if label {
		return 1
	}
	return 0
}

// Rounded returns a copy of rows with so many decimals, which is smaller to store.
func Rounded(rows [][]float64, decimals int) (out [][]float64) {
	for _, row := range rows {
		row = slices.Clone(row)
		for i, v := range row {
			row[i] = math.Round(v*math.Pow10(decimals)) / math.Pow10(decimals)
		}
		out = append(out, row)
	}
	return out
}

// IsMatrix reports whether there are so many rows, each of a width.
func IsMatrix[Row ~[]float64](rows []Row, height, width int) bool {
	return len(rows) == height && !slices.ContainsFunc(rows, func(row Row) bool { return len(row) != width })
}

// Matrix returns rows that are filled with a value.
func Matrix(height, width int, value float64) [][]float64 {
	return slices.Collect(slices.Chunk(slices.Repeat([]float64{value}, height*width), width))
}
