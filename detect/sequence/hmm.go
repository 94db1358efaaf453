package sequence

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"povel/internal/linear"
)

const (
	baumWelchRounds = 8
	// leastVariance suits features whose own variance is about 1.
	leastVariance = 0.05
)

// An HMM is a hidden Markov model whose states emit mixtures of diagonal Gaussians.
type HMM struct {
	Chain
	States [][]Gaussian `json:"states"`
}

// A Gaussian is one component of a mixture.
type Gaussian struct {
	Mean      []float64 `json:"mean"`
	Precision []float64 `json:"precision"`
	LogPeak   float64   `json:"log_peak"` // the density at the mean, times the component's weight
}

// LogDensity returns the log of the weighted density at x.
func (g Gaussian) LogDensity(x []float64) float64 {
	var sum float64
	for i, v := range x {
		d := v - g.Mean[i]
		sum += d * d * g.Precision[i]
	}
	return g.LogPeak - sum/2
}

// Moments gathers the vectors that a Gaussian is fitted to.
type Moments struct {
	count        float64
	sum, squares []float64
}

// Add takes a share of a vector.
func (m *Moments) Add(x []float64, share float64) {
	if m.sum == nil {
		m.sum, m.squares = make([]float64, len(x)), make([]float64, len(x))
	}
	m.count += share
	for i, v := range x {
		m.sum[i] += share * v
		m.squares[i] += share * v * v
	}
}

// Gaussian fits the vectors so far, weighted by their share of a total.
func (m *Moments) Gaussian(total float64) Gaussian {
	count := m.count + 1e-6
	g := Gaussian{LogPeak: math.Log(count / (total + 1e-6))}
	for i, sum := range m.sum {
		mean := sum / count
		variance := max(m.squares[i]/count-mean*mean, leastVariance)
		g.Mean, g.Precision = append(g.Mean, mean), append(g.Precision, 1/variance)
		g.LogPeak -= math.Log(2*math.Pi*variance) / 2
	}
	return g
}

// TrainHMM fits a model to one or more sequences by Baum-Welch. It starts by
// giving each state an equal stretch of every sequence.
func TrainHMM(data []Sequence, states, mixtures int) *HMM {
	random := rand.New(rand.NewPCG(1, 1))
	moments := make([]Moments, states*mixtures)
	for _, s := range data {
		for t, x := range s {
			own := t*states/len(s)*mixtures + random.IntN(mixtures)
			for k := range moments {
				moments[k].Add(x, 0.001+float64(linear.Class(k == own)))
			}
		}
	}
	chain := newChain(states, 1)
	for i := range states {
		chain.Move[i][i] += 4 * float64(states)
	}
	h := newHMM(chain, moments, mixtures)
	for range baumWelchRounds {
		h = h.reestimated(data)
	}
	return h
}

func newHMM(counts Chain, moments []Moments, mixtures int) *HMM {
	h := &HMM{Chain: counts.normalised()}
	for state := range slices.Chunk(moments, mixtures) {
		var total float64
		for _, m := range state {
			total += m.count
		}
		var mixture []Gaussian
		for _, m := range state {
			mixture = append(mixture, m.Gaussian(total))
		}
		h.States = append(h.States, mixture)
	}
	return h
}

func (h *HMM) reestimated(data []Sequence) *HMM {
	mixtures := len(h.States[0])
	counts, moments := newChain(len(h.States), 0.1), make([]Moments, len(h.States)*mixtures)
	for _, s := range data {
		observed, shares, _ := h.observe(s)
		occupied, _ := h.forward(observed)
		h.smooth(occupied, 1, counts)
		for t, x := range s {
			for k := range moments {
				moments[k].Add(x, occupied[t][k/mixtures]*shares[t][k])
			}
		}
	}
	return newHMM(counts, moments, mixtures)
}

// observe returns each state's density at each time, scaled to a sum of 1; each
// Gaussian's share of its state; and the log of all that the scaling took out.
func (h *HMM) observe(s Sequence) (observed, shares [][]float64, logScale float64) {
	mixtures := len(h.States[0])
	observed, shares = linear.Matrix(len(s), len(h.States), 0), linear.Matrix(len(s), len(h.States)*mixtures, 0)
	for t, x := range s {
		for i, state := range h.States {
			own := shares[t][i*mixtures:][:mixtures]
			for k, g := range state {
				own[k] = g.LogDensity(x)
			}
			observed[t][i] = linear.Softmax(own)
		}
		logScale += linear.Softmax(observed[t])
	}
	return observed, shares, logScale
}

// LogLikelihood returns the log density of a sequence.
func (h *HMM) LogLikelihood(s Sequence) float64 {
	observed, _, logScale := h.observe(s)
	_, logSum := h.forward(observed)
	return logScale + logSum
}

// Follow takes one more vector into Viterbi's search, whose scores so far are best
// (nil at the start). It returns the new scores, the likeliest state and the vector's log density in that.
func (h *HMM) Follow(best, x []float64) (next []float64, state int, logDensity float64) {
	observed, _, logScale := h.observe(Sequence{x})
	next = h.best(best, observed[0])
	state = floats.MaxIdx(next)
	return next, state, logScale + math.Log(observed[0][state]+1e-100)
}

// Fits reports whether a stored model is whole, and takes vectors of a width.
func (h *HMM) Fits(width int) bool {
	return h != nil && h.Chain.Fits(len(h.States)) && !slices.ContainsFunc(h.States, func(state []Gaussian) bool {
		return len(state) == 0 || len(state) != len(h.States[0]) ||
			slices.ContainsFunc(state, func(g Gaussian) bool { return len(g.Mean) != width || len(g.Precision) != width })
	})
}
