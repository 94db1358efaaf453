package hmmtrain

import (
	"cmp"
	"math"
	"slices"

	"povel/asr/htk"
	"povel/internal/kernel"
)

const (
	// A vector x is expanded to x, x² and 1, which makes a Gaussian's log density a dot product.
	expandedDim = 2*dim + 1

	varianceFloor     = 0.3 // as a share of the variance of all speech; high, so that the model suits unheard voices
	framesPerGaussian = 80  // a state grows no more Gaussians than it has such shares of frames
	fitFrames         = 600 // for each Gaussian; a state with more is fitted to a sample
	minFrames         = 5   // a Gaussian with fewer is dropped
	fitRounds         = 3   // of expectation and maximisation, after each split
)

// A moments sums weighted vectors and their squares.
type moments struct {
	n            float64
	sum, squares [dim]float64
}

func (m *moments) add(frames []float32) {
	for x := range slices.Chunk(frames, dim) {
		m.addWeighted(x, 1)
	}
}

func (m *moments) addWeighted(x []float32, weight float64) {
	m.n += weight
	for i, v := range x[:dim] {
		share := weight * float64(v)
		m.sum[i] += share
		m.squares[i] += share * float64(v)
	}
}

// merge adds o to m if sign is 1, and takes it away if sign is -1.
func (m *moments) merge(o *moments, sign float64) {
	m.n += sign * o.n
	for i := range dim {
		m.sum[i] += sign * o.sum[i]
		m.squares[i] += sign * o.squares[i]
	}
}

func (m *moments) variance(i int) float64 {
	mean := m.sum[i] / m.n
	return m.squares[i]/m.n - mean*mean
}

// likelihood returns the log likelihood of the frames under their own Gaussian, less a constant for each frame.
func (m *moments) likelihood(floor *[dim]float64) float64 {
	if m.n < 0.5 {
		return 0
	}
	volume := 1.0
	for i := range dim {
		volume *= max(m.variance(i)/floor[i], 1)
	}
	return -m.n / 2 * math.Log(volume)
}

func (t *trainer) floor() *[dim]float64 {
	var floor [dim]float64
	for i := range floor {
		floor[i] = max(varianceFloor*t.global.variance(i), 1e-4)
	}
	return &floor
}

type gaussian struct {
	weight          float64
	mean, precision [dim]float32
}

func (m *moments) gaussian(total float64, floor *[dim]float64) gaussian {
	g := gaussian{weight: m.n / total}
	for i := range dim {
		g.mean[i], g.precision[i] = float32(m.sum[i]/m.n), float32(1/max(m.variance(i), floor[i]))
	}
	return g
}

// A mixture is the output distribution of a state.
type mixture struct {
	gaussians []gaussian
	matrix    *kernel.Matrix
}

// single returns one Gaussian for the frames, or for all speech if they are too few.
func (t *trainer) single(frames *moments) *mixture {
	if frames.n < minFrames {
		frames = &t.global
	}
	m := &mixture{gaussians: []gaussian{frames.gaussian(frames.n, t.floor())}}
	m.pack()
	return m
}

func (m *mixture) pack() {
	w := make([]float32, len(m.gaussians)*expandedDim)
	for k, g := range m.gaussians {
		row := w[k*expandedDim:]
		row[2*dim] = float32(math.Log(g.weight)) - htk.GConst(g.precision[:])/2
		for i, p := range g.precision {
			row[i], row[dim+i] = g.mean[i]*p, -p/2
			row[2*dim] -= g.mean[i] * g.mean[i] * p / 2
		}
	}
	m.matrix = kernel.Pack(w, len(m.gaussians), expandedDim)
}

func expand(dst, frames []float32) []float32 {
	for x := range slices.Chunk(frames, dim) {
		start := len(dst)
		dst = slices.Grow(dst, expandedDim)[:start+expandedDim]
		row := (*[expandedDim]float32)(dst[start:])
		for i, v := range x[:dim] {
			row[i], row[dim+i] = v, v*v
		}
		row[2*dim] = 1
	}
	return dst
}

// score returns, in the memory of dst, the weighted log density of each frame under each Gaussian.
func (m *mixture) score(dst, expanded []float32) []float32 {
	n := len(expanded) / expandedDim
	dst = slices.Grow(dst[:0], n*len(m.gaussians))[:n*len(m.gaussians)]
	m.matrix.Apply(dst, expanded, n)
	return dst
}

// largest is slices.Max without its care for NaN, which costs half of an alignment.
func largest(scores []float32) float32 {
	best := scores[0]
	for _, s := range scores[1:] {
		if s > best {
			best = s
		}
	}
	return best
}

// split halves the heaviest Gaussians until there are size, at most twice as many as before.
func (m *mixture) split(size int) {
	slices.SortStableFunc(m.gaussians, func(a, b gaussian) int { return cmp.Compare(b.weight, a.weight) })
	for k := range min(size-len(m.gaussians), len(m.gaussians)) {
		g := &m.gaussians[k]
		g.weight /= 2
		twin := *g
		for i, p := range g.precision {
			shift := 0.2 / float32(math.Sqrt(float64(p)))
			g.mean[i] += shift
			twin.mean[i] -= shift
		}
		m.gaussians = append(m.gaussians, twin)
	}
	m.pack()
}

// A fitter fits one mixture after another.
type fitter struct {
	floor            *[dim]float64
	expanded, scores []float32
}

// fit grows m to at most size Gaussians and fits it to runs of frames.
func (f *fitter) fit(m *mixture, spans [][]float32, size int) {
	frames := 0
	for _, span := range spans {
		frames += len(span) / dim
	}
	if frames < minFrames {
		return
	}
	f.expanded = f.expanded[:0]
	n, stride := 0, 1+frames/(fitFrames*max(size, 8))
	for _, span := range spans {
		for x := range slices.Chunk(span, dim) {
			if n++; n%stride == 0 {
				f.expanded = expand(f.expanded, x)
			}
		}
	}
	size = min(size, frames/framesPerGaussian)
	for grown := len(m.gaussians); ; {
		grown = max(grown, min(2*grown, size))
		m.split(grown)
		for range fitRounds {
			if f.reestimate(m); len(m.gaussians) == 1 {
				break
			}
		}
		if grown >= size {
			return
		}
	}
}

func (f *fitter) reestimate(m *mixture) {
	const negligible = 4 // natural logs below the best Gaussian
	size, frames := len(m.gaussians), len(f.expanded)/expandedDim
	sums := make([]moments, size)
	f.scores = m.score(f.scores, f.expanded)
	for t := range frames {
		shares := f.scores[t*size:][:size]
		best, total := largest(shares), float32(0)
		for k, s := range shares {
			if shares[k] = 0; s > best-negligible {
				shares[k] = float32(math.Exp(float64(s - best)))
				total += shares[k]
			}
		}
		for k, share := range shares {
			if share > 0 {
				sums[k].addWeighted(f.expanded[t*expandedDim:], float64(share/total))
			}
		}
	}
	sums = slices.DeleteFunc(sums, func(s moments) bool { return s.n < minFrames })
	if len(sums) == 0 {
		return
	}
	total := 0.0
	for k := range sums {
		total += sums[k].n
	}
	m.gaussians = m.gaussians[:0]
	for k := range sums {
		m.gaussians = append(m.gaussians, sums[k].gaussian(total, f.floor))
	}
	m.pack()
}
