package hmmtrain

import (
	"iter"
	"math"
	"slices"
)

const (
	silence        = 0 // the number of its phone, and of its one state
	statesPerPhone = 3
	slotsPerPhone  = statesPerPhone + 1

	pausePenalty = 30 // keeps the closures of stops from passing for pauses
	longPause    = 8  // frames after which a pause is the context of its neighbours
	scoreBlock   = 12 // frames of a state that are scored together
)

// An utterance is a chain of slots: an optional pause, the states of a phone,
// another optional pause and so on, ending in a pause.
type utterance struct {
	features []float32
	phones   []uint8
	lengths  []uint16 // frames in each slot; nil if it is not aligned
}

// A unit is one state of a phone in its context.
type unit struct{ left, phone, right, position uint8 }

// A segment is a run of frames in one slot.
type segment struct {
	unit   unit
	frames []float32
}

func (u *utterance) frames() int { return len(u.features) / dim }
func (u *utterance) slots() int  { return len(u.phones)*slotsPerPhone + 1 }

func isPauseSlot(slot int) bool { return slot%slotsPerPhone == 0 }

func (u *utterance) unit(slot int) unit {
	if isPauseSlot(slot) {
		return unit{}
	}
	i := slot / slotsPerPhone
	joined := func(pause int) bool { return u.lengths == nil || u.lengths[pause*slotsPerPhone] < longPause }
	result := unit{phone: u.phones[i], position: uint8(slot%slotsPerPhone - 1)}
	if i > 0 && joined(i) {
		result.left = u.phones[i-1]
	}
	if i+1 < len(u.phones) && joined(i+1) {
		result.right = u.phones[i+1]
	}
	return result
}

func (u *utterance) segments() iter.Seq[segment] {
	return func(yield func(segment) bool) {
		rest := u.features
		for slot, length := range u.lengths {
			size := int(length) * dim
			if size > 0 && !yield(segment{u.unit(slot), rest[:size]}) {
				return
			}
			rest = rest[size:]
		}
	}
}

// alignEvenly gives the quiet ends to silence and shares the rest among the states.
func (u *utterance) alignEvenly() {
	levels := make([]float32, u.frames())
	for t := range levels {
		levels[t] = u.features[t*dim+c0Index]
	}
	threshold := 0.6*slices.Min(levels) + 0.4*slices.Max(levels)
	first, end, states := 0, len(levels), statesPerPhone*len(u.phones)
	for end-first > states && (levels[first] < threshold || states == 0) {
		first++
	}
	for end-first > states && levels[end-1] < threshold {
		end--
	}
	u.lengths = make([]uint16, u.slots())
	u.lengths[u.slots()-1] = uint16(len(levels) - end)
	u.lengths[0] = uint16(first)
	for i := range states {
		u.lengths[i+i/statesPerPhone+1] = uint16((end-first)*(i+1)/states - (end-first)*i/states)
	}
}

// An aligner finds the best path through one utterance after another.
type aligner struct {
	*trainer
	pauses bool // allow them inside the utterance

	chain    []int // the state of each slot
	expanded []float32
	cache    []scoredBlock // by state
	clock    int           // tells one block from all before it
	scratch  []float32
	steps    []uint8 // for each frame and active slot, how many slots back the best path came from
	offsets  []int   // slot s of frame t has its step at offsets[t]+s
}

type scoredBlock struct {
	clock  int
	scores [scoreBlock]float32
}

func (a *aligner) align(u *utterance) bool {
	a.chain = a.chain[:0]
	for slot := range u.slots() {
		a.chain = append(a.chain, a.stateOf(u.unit(slot)))
	}
	if a.cache == nil {
		a.cache = make([]scoredBlock, len(a.states))
	}
	if u.lengths = a.search(u, 150); u.lengths == nil {
		u.lengths = a.search(u, 600)
	}
	return u.lengths != nil
}

// search returns the length of each slot on the best path within the beam, or nil if that misses the end.
func (a *aligner) search(u *utterance, beam float32) []uint16 {
	never := float32(math.Inf(-1))
	scores := slices.Repeat([]float32{never}, u.slots())
	scores[0] = 0
	low, high := 0, 0
	a.steps, a.offsets = a.steps[:0], a.offsets[:0]
	for t := range u.frames() {
		if t%scoreBlock == 0 {
			a.expanded = expand(a.expanded[:0], u.features[t*dim:min(len(u.features), (t+scoreBlock)*dim)])
			a.clock++
		}
		high = min(high+2, len(scores)-1)
		offset := len(a.steps) - low
		a.offsets, a.steps = append(a.offsets, offset), append(a.steps, make([]uint8, high-low+1)...)
		best := never
		for slot := high; slot >= low; slot-- {
			if scores[slot], a.steps[offset+slot] = a.arrive(scores, slot); scores[slot] > never {
				scores[slot] += a.score(a.chain[slot], t)
				best = max(best, scores[slot])
			}
		}
		for ; low < high && scores[low] < best-beam; low++ {
			scores[low] = never
		}
		for ; low < high && scores[high] < best-beam; high-- {
			scores[high] = never
		}
	}
	return a.trace(scores)
}

// arrive returns the best score with which a path can be in slot, and from how many slots back it comes.
func (a *aligner) arrive(scores []float32, slot int) (score float32, step uint8) {
	score = scores[slot]
	if slot == 0 {
		return score, 0
	}
	next := scores[slot-1]
	if isPauseSlot(slot) && slot < len(scores)-1 {
		if !a.pauses {
			return score, 0
		}
		next -= pausePenalty
	}
	if next > score {
		score, step = next, 1
	}
	if slot > 1 && isPauseSlot(slot-1) && scores[slot-2] > score {
		score, step = scores[slot-2], 2
	}
	return score, step
}

func (a *aligner) trace(scores []float32) []uint16 {
	slot := len(scores) - 1
	if slot > 0 && scores[slot-1] > scores[slot] {
		slot--
	}
	if !(scores[slot] >= -math.MaxFloat32) {
		return nil
	}
	lengths := make([]uint16, len(scores))
	for _, offset := range slices.Backward(a.offsets) {
		lengths[slot]++
		slot -= int(a.steps[offset+slot])
	}
	return lengths
}

// score returns the log density of frame t under a state's best Gaussian.
func (a *aligner) score(state, t int) float32 {
	block := &a.cache[state]
	if block.clock != a.clock {
		m := a.states[state]
		a.scratch = m.score(a.scratch, a.expanded)
		for i := range len(a.expanded) / expandedDim {
			block.scores[i] = largest(a.scratch[i*len(m.gaussians):][:len(m.gaussians)])
		}
		block.clock = a.clock
	}
	return block.scores[t%scoreBlock]
}
