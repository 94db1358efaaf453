package hmm

import (
	"math"
	"slices"

	"povel/asr/search"
)

const (
	// batchFrames is how many frames a block of Gaussians is scored for at once.
	batchFrames = 24
	// poolTop is how many of a pool's best states are averaged, as in Julius.
	poolTop = 3
	// mixtureReach is the natural logarithm below the best at which a Gaussian no longer counts.
	mixtureReach = 10
)

// A scorer gives the search the log10 scores of the states it asks for.
// Emissions number the model's states and then the graph's pools.
type scorer struct {
	*Acoustic
	pools  [][]int32
	scores []float32 // of the current frame; NaN until asked for
	unset  []float32

	inputs  []float32 // the batch's expanded frames
	frames  int       // in the batch
	frame   int       // the current one among them
	results []result  // of each block
	batch   int       // counts batches
	tick    int       // counts frames

	shortlists []shortlist // of each codebook
	terms      []float32
}

// A result holds the log densities of a block for each frame of one batch.
type result struct {
	batch, rows int
	densities   []float32
}

// A shortlist holds the best Gaussians of a codebook in one frame.
type shortlist struct {
	tick int
	best []int
}

func newScorer(a *Acoustic, pools [][]int32) *scorer {
	unset := slices.Repeat([]float32{float32(math.NaN())}, len(a.places)+len(pools))
	return &scorer{
		Acoustic: a, pools: pools, unset: unset, scores: slices.Clone(unset),
		inputs:  make([]float32, batchFrames*a.expanded()),
		results: make([]result, len(a.blocks)), shortlists: make([]shortlist, len(a.model.Codebooks)),
	}
}

// load starts a batch of n frames of features.
func (s *scorer) load(features *search.Frames, first, n int) {
	s.batch++
	s.frames = n
	dim := s.model.Dim
	for i := range n {
		input := s.inputs[i*s.expanded():]
		for j, x := range features.At(first + i) {
			input[j], input[dim+j] = x, x*x
		}
		input[2*dim] = 1
	}
}

// at moves to a frame of the batch, and returns its scores for the search to fill.
func (s *scorer) at(frame int) []float32 {
	s.frame = frame
	s.tick++
	copy(s.scores, s.unset)
	return s.scores
}

// given moves to a frame whose states were scored elsewhere.
func (s *scorer) given(states []float32) []float32 {
	copy(s.scores[len(states):], s.unset)
	for i, score := range states {
		if s.scores[i] = score; math.IsNaN(float64(score)) {
			s.scores[i] = search.Impossible()
		}
	}
	return s.scores
}

// Score implements search.Scorer.
func (s *scorer) Score(emission int32) float32 {
	if int(emission) >= len(s.places) {
		return s.pooled(s.pools[int(emission)-len(s.places)])
	}
	p := s.places[emission]
	r := &s.results[p.block]
	if r.batch != s.batch {
		s.multiply(s.blocks[p.block], r)
	}
	densities := r.densities[s.frame*r.rows+int(p.row):]
	if p.single {
		return densities[0] * log10e
	}
	state := &s.model.States[emission]
	s.terms = s.terms[:0]
	if state.Codebook >= 0 {
		for _, i := range s.shortlist(state.Codebook, densities[:len(state.LogWeights)]) {
			s.terms = append(s.terms, densities[i]+state.LogWeights[i])
		}
	} else {
		for i, w := range state.LogWeights {
			s.terms = append(s.terms, densities[i]+w)
		}
	}
	return logSum(s.terms) * log10e
}

func (s *scorer) multiply(b *block, r *result) {
	r.batch = s.batch
	if len(b.gaussians) == 0 {
		return
	}
	if r.densities == nil {
		r.rows = b.rows()
		r.densities = make([]float32, batchFrames*r.rows)
	}
	s.matrix(b).Apply(r.densities[:s.frames*r.rows], s.inputs[:s.frames*s.expanded()], s.frames)
}

// shortlist returns the indexes of the best densities of a codebook, best first.
func (s *scorer) shortlist(codebook int, densities []float32) []int {
	l := &s.shortlists[codebook]
	if l.tick == s.tick {
		return l.best
	}
	l.tick, l.best = s.tick, l.best[:0]
	for i, d := range densities {
		if len(l.best) < s.tiedTop {
			l.best = append(l.best, i)
		} else if !(d > densities[l.best[s.tiedTop-1]]) {
			continue
		}
		j := len(l.best) - 1
		for ; j > 0 && d > densities[l.best[j-1]]; j-- {
			l.best[j] = l.best[j-1]
		}
		l.best[j] = i
	}
	return l.best
}

// logSum returns the logarithm of the sum of the exponentials of terms.
func logSum(terms []float32) float32 {
	top := search.Impossible()
	for _, t := range terms {
		if t > top {
			top = t
		}
	}
	var sum float64
	for _, t := range terms {
		if t == top {
			sum++
		} else if t > top-mixtureReach {
			sum += math.Exp(float64(t - top))
		}
	}
	if sum == 1 {
		return top
	}
	return top + float32(math.Log(sum))
}

// state returns the score of one of the model's states, working it out only once.
func (s *scorer) state(id int32) float32 {
	if math.IsNaN(float64(s.scores[id])) {
		s.scores[id] = s.Score(id)
	}
	return s.scores[id]
}

// pooled scores a state of a pseudo-phone.
func (s *scorer) pooled(states []int32) float32 {
	var top [poolTop]float32
	for i := range top {
		top[i] = search.Impossible()
	}
	for _, id := range states {
		score := s.state(id)
		for i := range top {
			if score > top[i] {
				top[i], score = score, top[i]
			}
		}
	}
	sum, n := top[0], 1
	for ; n < poolTop && top[n] > search.Impossible(); n++ {
		sum += top[n]
	}
	return sum / float32(n)
}
