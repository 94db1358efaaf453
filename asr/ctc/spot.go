package ctc

import (
	"math"
	"slices"
)

// longestGap is how many frames may lie between two phones of a spotted phrase at no cost.
const longestGap = 18

// A Spotter finds one string of phones in frames that never end, at a cost that
// is tiny beside the network's.
type Spotter struct {
	phones []int
	paths  []spotPath // for each phone, one that is in it and one in the blanks after it
	frame  int
}

type spotPath struct {
	misfit     float32
	start, end int // the frames of its first and of its latest phone
}

// A Spot is where a phrase fits best among the places that end in one frame.
type Spot struct {
	Start, End int // frames since the Spotter was made or reset; End is the last one
	// Misfit is how far the phrase scores below the best that any phones could,
	// in natural logarithms for each of its phones.
	Misfit float64
}

// NewSpotter returns a Spotter, or nil if there are no phones or the model lacks one.
func NewSpotter(set PhoneSet, phones []string) *Spotter {
	s, names := &Spotter{paths: make([]spotPath, 2*len(phones))}, set.Phones()
	for _, name := range phones {
		s.phones = append(s.phones, slices.Index(names, name))
	}
	if len(phones) == 0 || slices.Min(s.phones) <= blank {
		return nil
	}
	s.Reset(0)
	return s
}

// Reset forgets all frames, and gives the next one a number.
func (s *Spotter) Reset(frame int) {
	s.frame = frame
	for i := range s.paths {
		s.paths[i].misfit = float32(math.Inf(1))
	}
}

// Step takes the next frame.
func (s *Spotter) Step(logProbs []float32) Spot {
	best := slices.Max(logProbs)
	for i, phone := range slices.Backward(s.phones) {
		in, after := s.paths[2*i], s.paths[2*i+1]
		if after = better(after, in); s.frame-after.end > longestGap {
			after.misfit++
		}
		after.misfit += best - logProbs[blank]
		if i == 0 {
			in = spotPath{start: s.frame}
		} else if in = better(in, s.paths[2*i-1]); phone != s.phones[i-1] {
			in = better(in, s.paths[2*i-2])
		}
		in.misfit, in.end = in.misfit+best-logProbs[phone], s.frame
		s.paths[2*i], s.paths[2*i+1] = in, after
	}
	s.frame++
	last := s.paths[len(s.paths)-2]
	return Spot{last.start, last.end, float64(last.misfit) / float64(len(s.phones))}
}

func better(a, b spotPath) spotPath {
	if b.misfit < a.misfit {
		return b
	}
	return a
}
