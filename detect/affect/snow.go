package affect

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"povel/internal/linear"
)

const (
	levels       = 7 // into which a unit's value is cut
	levelWidth   = 0.7
	winnowRounds = 4
	promotion    = 1.15
)

// A SNoW is a sparse network of winnows: for each class, a weight for each level of
// each unit, and for each pair of levels of two units.
type SNoW [][]float64

func snowSize(units int) int { return units * (units + 1) / 2 * levels * levels }

// active returns the features that scaled units switch on. A unit paired with itself stands for itself.
func active(x []float64) (on []int) {
	level := func(v float64) int { return min(max(int(math.Round(v/levelWidth))+levels/2, 0), levels-1) }
	for i := range x {
		for j := range x[:i+1] {
			on = append(on, (len(on)*levels+level(x[i]))*levels+level(x[j]))
		}
	}
	return on
}

// trainSNoW draws each class equally often. A target that fails to fire for its own class
// is promoted, and one that fires for another is demoted.
func trainSNoW(byClass [][][]float64) SNoW {
	random := rand.New(rand.NewPCG(1, 1))
	s := SNoW(linear.Matrix(len(byClass), snowSize(len(byClass[0][0])), 1))
	var total int
	for _, rows := range byClass {
		total += len(rows)
	}
	for i := range winnowRounds * total {
		own := i % len(byClass)
		on := active(byClass[own][random.IntN(len(byClass[own]))])
		for c, activation := range s.activations(on) {
			if fires := activation > 1; fires != (c == own) {
				factor := promotion
				if fires {
					factor = 1 / promotion
				}
				for _, k := range on {
					s[c][k] *= factor
				}
			}
		}
	}
	return s
}

func (s SNoW) activations(on []int) []float64 {
	sums := make([]float64, len(s))
	for c, weights := range s {
		for _, k := range on {
			sums[c] += weights[k] / float64(len(on))
		}
	}
	return sums
}

// classify lets the winner take all.
func (s SNoW) classify(x []float64) int { return floats.MaxIdx(s.activations(active(x))) }
