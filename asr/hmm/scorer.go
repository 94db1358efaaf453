package hmm

import (
	"math"
	"slices"

	"povel/asr/search"
	"povel/internal/kernel"
)

const (
	// batchFrames is how many frames a block of Gaussians is scored for at once.
	batchFrames = 24
	// mixtureReach is how far below the best, in log10, a Gaussian no longer counts.
	mixtureReach = 4
)

// A scorer gives the search the log10 score of each emission. Single Gaussians
// cost less to score all at once than to ask for; mixtures and pools are NaN
// until the search asks.
type scorer struct {
	*Acoustic
	sources []source
	singles *kernel.Matrix // nil if there are none
	table   []float32      // the emissions of each frame of the batch
	scores  []float32      // the current frame's among them
	unset   []float32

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

func newScorer(a *Acoustic, sources []source) *scorer {
	s := &scorer{
		Acoustic: a, sources: sources,
		unset:   slices.Repeat([]float32{float32(math.NaN())}, padded(len(sources))),
		inputs:  make([]float32, batchFrames*a.expanded()),
		results: make([]result, len(a.blocks)), shortlists: make([]shortlist, len(a.model.Codebooks)),
	}
	gaussians, frames := slices.Repeat([]int32{-1}, len(sources)), 1
	for e, src := range sources {
		if src.pool == nil && single(a.model.States[src.state]) {
			gaussians[e], frames = a.model.States[src.state].Gaussians[0], batchFrames
		}
	}
	if frames > 1 {
		s.singles = a.pack(gaussians)
	}
	s.table = make([]float32, frames*len(s.unset))
	return s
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
	if s.singles != nil {
		s.singles.Apply(s.table[:n*len(s.unset)], s.inputs[:n*s.expanded()], n)
	}
}

// at moves to a frame of the batch, and returns its scores for the search to complete.
func (s *scorer) at(frame int) []float32 {
	s.frame = frame
	s.tick++
	if s.singles != nil {
		s.scores = s.table[frame*len(s.unset):][:len(s.sources)]
	} else {
		s.scores = s.table[:copy(s.table, s.unset)]
	}
	return s.scores
}

// given moves to a frame whose states were scored elsewhere.
func (s *scorer) given(states []float32) []float32 {
	s.frames = 0
	s.scores = s.table[:copy(s.table, s.unset)]
	for e, src := range s.sources {
		if src.pool == nil {
			s.scores[e] = states[src.state]
		}
	}
	return s.scores
}

// Score implements search.Scorer.
func (s *scorer) Score(emission int32) float32 {
	src := &s.sources[emission]
	if src.pool != nil {
		return s.pooled(src.pool)
	}
	state := &s.model.States[src.state]
	if s.frames == 0 || single(*state) || len(state.Gaussians) == 0 {
		return search.Impossible() // the input was not a number, or the state is empty
	}
	densities := s.densities(s.places[src.state])[:len(state.LogWeights)]
	s.terms = s.terms[:0]
	if state.Codebook >= 0 {
		for _, i := range s.shortlist(state.Codebook, densities) {
			s.terms = append(s.terms, densities[i]+state.LogWeights[i]*log10e)
		}
	} else {
		for i, w := range state.LogWeights {
			s.terms = append(s.terms, densities[i]+w*log10e)
		}
	}
	return logSum(s.terms)
}

// densities returns the current frame's densities from p on, scoring p's block for the batch if need be.
func (s *scorer) densities(p place) []float32 {
	r := &s.results[p.block]
	if r.batch != s.batch {
		b := s.blocks[p.block]
		b.once.Do(func() { b.matrix = s.pack(b.gaussians) })
		if r.densities == nil {
			r.rows = padded(len(b.gaussians))
			r.densities = make([]float32, batchFrames*r.rows)
		}
		b.matrix.Apply(r.densities[:s.frames*r.rows], s.inputs[:s.frames*s.expanded()], s.frames)
		r.batch = s.batch
	}
	return r.densities[s.frame*r.rows+int(p.row):]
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

// logSum returns the log10 of the sum of the numbers whose log10 are terms.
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
			sum += math.Exp(float64(t-top) * math.Ln10)
		}
	}
	if sum == 1 {
		return top
	}
	return top + float32(math.Log10(sum))
}

// score returns the score of an emission, working it out only once.
func (s *scorer) score(emission int32) float32 {
	if math.IsNaN(float64(s.scores[emission])) {
		s.scores[emission] = s.Score(emission)
	}
	return s.scores[emission]
}

// pooled scores a state of a pseudo-phone: as in Julius, the mean of its three best members.
func (s *scorer) pooled(members []int32) float32 {
	first, second, third := search.Impossible(), search.Impossible(), search.Impossible()
	for _, e := range members {
		score := s.scores[e]
		if score <= third {
			continue
		}
		switch score = s.score(e); {
		case score > first:
			first, second, third = score, first, second
		case score > second:
			second, third = score, second
		case score > third:
			third = score
		}
	}
	switch {
	case third > search.Impossible():
		return (first + second + third) / 3
	case second > search.Impossible():
		return (first + second) / 2
	}
	return first
}
