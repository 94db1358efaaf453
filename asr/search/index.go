package search

import (
	"math"
	"math/bits"
)

// An index numbers the (state, language-model state) pairs of one frame in
// order of arrival. It is emptied by raising base, so a frame costs nothing
// for the slots it does not touch.
type index struct {
	slots       []slot
	shift       uint8
	base, count int32
}

type slot struct {
	state, lm int32
	number    int32 // base plus the pair's number; below base, the slot is free
}

func newIndex(size int) index {
	return index{slots: make([]slot, size), shift: uint8(64 - bits.TrailingZeros(uint(size))), base: 1}
}

func hash(a, b int32) uint64 {
	return (uint64(uint32(a)) | uint64(b)<<32) * 0x9E3779B97F4A7C15
}

// reset empties the index.
func (x *index) reset() {
	x.base += x.count
	x.count = 0
	if x.base > math.MaxInt32/2 {
		clear(x.slots)
		x.base = 1
	}
}

// find returns the pair's slot, or the free one where it belongs.
func (x *index) find(state, lm int32) *slot {
	for h := int(hash(state, lm) >> (x.shift & 63)); ; h = (h + 1) & (len(x.slots) - 1) {
		if s := &x.slots[h]; s.number < x.base || s.state == state && s.lm == lm {
			return s
		}
	}
}

// claim gives a free slot the next number.
func (x *index) claim(s *slot, state, lm int32) {
	*s = slot{state, lm, x.base + x.count}
	x.count++
	if int(x.count) > len(x.slots)/8 {
		x.grow()
	}
}

func (x *index) grow() {
	old := x.slots
	x.slots = make([]slot, 2*len(old))
	x.shift--
	for _, s := range old {
		if s.number >= x.base {
			*x.find(s.state, s.lm) = s
		}
	}
}
