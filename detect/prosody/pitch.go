package prosody

import (
	"cmp"
	"math"
	"slices"

	"povel/internal/audio"
)

// Boersma's (1993) method, with the costs that Praat has by default.
const (
	lowestPitch, highestPitch = 75, 1000
	longestPeriod             = audio.Rate / lowestPitch

	maxCandidates    = 8
	silenceThreshold = 0.03
	voicingThreshold = 0.45
	octaveCost       = 0.01
	octaveJumpCost   = 0.35
	voicingCost      = 0.14

	// pathDelay is how many frames later a frame's pitch is chosen.
	pathDelay = 20
	// The loudest sound so far stands in for that of the whole file, and fades by half in 14 s.
	peakFade  = 0.9995
	sincReach = 12
)

// A candidate is one possible pitch of a frame. The first of each frame is unvoiced.
type candidate struct {
	octaves     float64 // log2 of the pitch
	periodicity float64
	strength    float64
	score       float64 // of the best path to it
	from        int
}

type undecided struct {
	Frame
	candidates []candidate
}

// A pitchTracker finds the best path through the peaks of each frame's autocorrelation.
type pitchTracker struct {
	ofWindow []float64
	peak     float64
	pending  []undecided
}

func newPitchTracker(windowCorrelation []float64) *pitchTracker {
	p := &pitchTracker{ofWindow: make([]float64, longestPeriod+sincReach+3)}
	for lag := range p.ofWindow {
		p.ofWindow[lag] = windowCorrelation[lag] / windowCorrelation[0]
	}
	return p
}

// push takes a frame with its autocorrelation, which it overwrites, and its largest sample.
func (p *pitchTracker) push(f Frame, r []float64, peak float64) {
	p.peak = max(p.peak*peakFade, peak, 1e-4)
	unvoiced := voicingThreshold + max(0, 2-peak/p.peak*(1+voicingThreshold)/silenceThreshold)
	candidates := append(make([]candidate, 0, 2*maxCandidates), candidate{strength: unvoiced})
	if energy := r[0]; peak > 0 && unvoiced < 1+2*voicingCost {
		for lag, w := range p.ofWindow {
			r[lag] /= energy * w
		}
		candidates = appendPeaks(candidates, r)
	}
	if n := len(p.pending); n > 0 {
		link(p.pending[n-1].candidates, candidates)
	}
	p.pending = append(p.pending, undecided{f, candidates})
}

func appendPeaks(candidates []candidate, r []float64) []candidate {
	for lag := audio.Rate / highestPitch; lag <= longestPeriod; lag++ {
		if r[lag] <= voicingThreshold/2 || r[lag] <= r[lag-1] || r[lag] < r[lag+1] {
			continue
		}
		shift := (r[lag+1] - r[lag-1]) / 2 / (2*r[lag] - r[lag-1] - r[lag+1])
		height := interpolate(r, lag, shift)
		height = min(height, 1/height)
		octaves := math.Log2(audio.Rate / (float64(lag) + shift))
		candidates = append(candidates, candidate{octaves: octaves, periodicity: height, strength: height - octaveCost*(math.Log2(highestPitch)-octaves)})
	}
	slices.SortFunc(candidates[1:], func(a, b candidate) int { return cmp.Compare(b.strength, a.strength) })
	return candidates[:min(len(candidates), maxCandidates)]
}

// interpolate returns r between samples, by a tapered sinc. A parabola would lower
// sharp peaks by more than the octave cost.
func interpolate(r []float64, at int, shift float64) (sum float64) {
	if math.Abs(shift) < 1e-6 {
		return r[at]
	}
	sine := math.Sin(math.Pi*shift) / math.Pi
	for k := -sincReach; k <= sincReach; k++ {
		d := shift - float64(k)
		taper := 1 - d*d/((sincReach+1)*(sincReach+1))
		sum += r[at+k] * sine / d * taper * taper
		sine = -sine
	}
	return sum
}

// link is one step of Viterbi's search.
func link(before, now []candidate) {
	for j := range now {
		c := &now[j]
		c.score = math.Inf(-1)
		for i, b := range before {
			cost := octaveJumpCost * math.Abs(b.octaves-c.octaves)
			if (i == 0) != (j == 0) {
				cost = voicingCost
			}
			if score := b.score - cost + c.strength; score > c.score {
				c.score, c.from = score, i
			}
		}
	}
}

// pop returns the oldest frame, with its pitch on the path that is now the best.
func (p *pitchTracker) pop() Frame {
	best, last := 0, p.pending[len(p.pending)-1].candidates
	for i, c := range last {
		if c.score > last[best].score {
			best = i
		}
	}
	for t := len(p.pending) - 1; t > 0; t-- {
		best = p.pending[t].candidates[best].from
	}
	f := p.pending[0].Frame
	if c := p.pending[0].candidates[best]; best > 0 {
		f.Pitch, f.Periodicity = math.Exp2(c.octaves), c.periodicity
	}
	p.pending = p.pending[1:]
	return f
}
