package sequence

import (
	"math"
	"math/rand/v2"
	"slices"

	"povel/internal/linear"
)

// An HCRF is a hidden conditional random field over two classes (Quattoni,
// Collins and Darrell, 2004). The classes share the hidden states.
type HCRF struct {
	Hidden int `json:"hidden"`
	// Weights holds, for each hidden state, one weight for each feature and a bias;
	// then for each class one for each hidden state and one for each pair of them.
	Weights []float64 `json:"weights"`
}

func hcrfSize(hidden, width int) int { return hidden*(width+1) + 2*hidden*(hidden+1) }

// Fits reports whether a stored model is whole, and takes vectors of a width.
func (h *HCRF) Fits(width int) bool {
	return h.Hidden > 0 && h.Hidden <= len(h.Weights) && len(h.Weights) == hcrfSize(h.Hidden, width)
}

// parts cuts the weights. Of a class's Chain, Start stands for being in a state at any time.
func (h *HCRF) parts() (states []linear.Weights, classes [2]Chain) {
	n := h.Hidden
	at := len(h.Weights) - 2*n*(n+1)
	rows := slices.Collect(slices.Chunk(h.Weights[at:], n))
	return slices.Collect(slices.Chunk(linear.Weights(h.Weights[:at]), at/n)),
		[2]Chain{{rows[0], rows[1 : n+1]}, {rows[n+1], rows[n+2:]}}
}

// A field is an HCRF made ready for the forward algorithm.
type field struct {
	states []linear.Weights
	chains [2]Chain
}

func (h *HCRF) field() (f field) {
	states, classes := h.parts()
	f.states = states
	for y, c := range classes {
		f.chains[y] = newChain(h.Hidden, 0)
		for j, being := range c.Start {
			f.chains[y].Start[j] = boundedExp(being)
			for i := range c.Move {
				f.chains[y].Move[i][j] = boundedExp(c.Move[i][j] + being)
			}
		}
	}
	return f
}

// boundedExp keeps a line search's wild steps finite.
func boundedExp(x float64) float64 { return math.Exp(min(max(x, -100), 100)) }

// forward returns the forward pass and the log score of each class. What they have in common is left out.
func (f field) forward(s Sequence) (alphas [2][][]float64, scores []float64) {
	observed := linear.Matrix(len(s), len(f.states), 0)
	for t, x := range s {
		for i, w := range f.states {
			observed[t][i] = w.Score(x)
		}
		linear.Softmax(observed[t])
	}
	scores = make([]float64, 2)
	for y, c := range f.chains {
		alphas[y], scores[y] = c.forward(observed)
	}
	return alphas, scores
}

// LogOdds returns the log odds that a sequence is of the class true.
func (h *HCRF) LogOdds(s Sequence) float64 {
	_, scores := h.field().forward(s)
	return scores[1] - scores[0]
}

// loss returns the negative log probability of the labels, and adds its gradient.
// Both classes weigh the same in all, which is the uniform prior that late fusion assumes.
func (h *HCRF) loss(data []Sequence, labels []bool, gradient []float64) (cost float64) {
	var counts [2]float64
	for _, label := range labels {
		counts[linear.Class(label)]++
	}
	f := h.field()
	states, classes := (&HCRF{h.Hidden, gradient}).parts()
	for i, s := range data {
		alphas, p := f.forward(s)
		label := linear.Class(labels[i])
		weight := float64(len(data)) / 2 / counts[label]
		cost -= weight * p[label]
		cost += weight * linear.Softmax(p)
		p[label]--
		for y, c := range f.chains {
			p[y] *= weight
			c.smooth(alphas[y], p[y], classes[y])
		}
		for t, x := range s {
			for j, w := range states {
				a, b := p[0]*alphas[0][t][j], p[1]*alphas[1][t][j]
				if w.Add(a+b, x); t > 0 { // smooth has counted the first
					classes[0].Start[j] += a
					classes[1].Start[j] += b
				}
			}
		}
	}
	return cost
}

// TrainHCRF fits a model to one or more labelled sequences. The ridge is the precision of the weights' prior.
func TrainHCRF(data []Sequence, labels []bool, hidden int, ridge float64) *HCRF {
	random := rand.New(rand.NewPCG(1, 1))
	start := make([]float64, hcrfSize(hidden, len(data[0][0])))
	for i := range start {
		start[i] = 0.1 * random.NormFloat64() // equal states would stay equal
	}
	return &HCRF{hidden, linear.Minimise(start, 50, func(w, gradient []float64) float64 {
		return linear.Ridge(w, nil, gradient, ridge) + (&HCRF{hidden, w}).loss(data, labels, gradient)
	})}
}
