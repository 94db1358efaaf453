package affect

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"povel/detect/sequence"
	"povel/internal/linear"
)

const (
	lowStates = 3 // an expression's onset, apex and offset
	symbols   = 2 * lowStates
)

// A TwoLevel is a hidden Markov model whose states are expressions. It observes the states
// of one lower model for each expression, and so segments as it classifies.
type TwoLevel struct {
	Low  []*sequence.HMM `json:"low"`
	High sequence.Chain  `json:"high"`
	// Emit holds, for each expression, how probable each symbol of each lower model is.
	Emit [][]float64 `json:"emit"`
}

func trainTwoLevel(tracks []sequence.Sequence, labels [][]int, classes int) TwoLevel {
	segments := make([][]sequence.Sequence, classes)
	for i, track := range tracks {
		start := 0
		for t, class := range labels[i] {
			if t+1 == len(track) || labels[i][t+1] != class {
				segments[class], start = append(segments[class], track[start:t+1]), t+1
			}
		}
	}
	m := TwoLevel{High: sequence.CountChain(labels, classes), Emit: linear.Matrix(classes, classes*symbols, 1)}
	for _, own := range segments {
		m.Low = append(m.Low, sequence.TrainHMM(own, lowStates, 1))
	}
	for i, track := range tracks {
		var s twoLevelState
		for t, x := range track {
			for _, symbol := range m.observe(&s, x) {
				m.Emit[labels[i][t]][symbol]++
			}
		}
	}
	for _, row := range m.Emit {
		floats.Scale(float64(classes)/floats.Sum(row), row)
	}
	return m
}

func (m TwoLevel) fits(classes, units int) bool {
	return len(m.Low) == classes && m.High.Fits(classes) && linear.IsMatrix(m.Emit, classes, classes*symbols) &&
		!slices.ContainsFunc(m.Low, func(h *sequence.HMM) bool { return !h.Fits(units) || len(h.States) != lowStates })
}

type twoLevelState struct {
	low  [][]float64
	high []float64
}

// observe returns a symbol for each lower model: its state, and whether it explains the frame best.
func (m TwoLevel) observe(s *twoLevelState, x []float64) []int {
	if s.low == nil {
		s.low = make([][]float64, len(m.Low))
	}
	seen, densities := make([]int, len(m.Low)), make([]float64, len(m.Low))
	for k, h := range m.Low {
		s.low[k], seen[k], densities[k] = h.Follow(s.low[k], x)
		seen[k] += k * symbols
	}
	seen[floats.MaxIdx(densities)] += lowStates
	return seen
}

// step returns how probable each expression is, given the frames so far.
func (m TwoLevel) step(s *twoLevelState, x []float64) []float64 {
	observed := slices.Repeat([]float64{1}, len(m.Emit))
	for _, symbol := range m.observe(s, x) {
		for class, emit := range m.Emit {
			observed[class] *= emit[symbol]
		}
	}
	s.high = m.High.Step(s.high, observed)
	return s.high
}
