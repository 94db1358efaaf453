package search

import (
	"math"
	"math/bits"
	"slices"
)

// sparseness is how many slots an index has for each token, so that they seldom collide.
const sparseness = 4

// An index finds, in a list of tokens, the one at a place. It is emptied by
// raising base, so a frame costs nothing for the slots it does not touch.
type index struct {
	slots []int32 // base plus a position in the list; below base, the slot is free
	shift uint8
	base  int32

	earlier []int32 // in merge: for each token, the one before it with the same hash
}

func hash(a, b int32) uint64 {
	return (uint64(uint32(a)) | uint64(b)<<32) * 0x9E3779B97F4A7C15
}

// reset empties the index of the used positions, and makes room for so many tokens.
func (x *index) reset(used, room int) {
	x.base += int32(used)
	// A table no larger than the frame needs stays in the processor's cache.
	size := bits.Len(uint(sparseness * max(room, 4)))
	if 1<<size > cap(x.slots) || x.base > math.MaxInt32/2 {
		x.slots, x.base = make([]int32, 1<<size), 1
	}
	x.slots, x.shift = x.slots[:1<<size], uint8(64-size)
}

// find returns the slot for t's place, and its position in list, which is negative if it is not there.
func (x *index) find(t token, list []token) (slot *int32, position int32) {
	for h := int(hash(t.state, t.lm) >> (x.shift & 63)); ; h = (h + 1) & (len(x.slots) - 1) {
		if i := x.slots[h] - x.base; i < 0 || list[i].place == t.place {
			return &x.slots[h], i
		}
	}
}

// rebuild indexes list anew, with room for more.
func (x *index) rebuild(list []token) {
	x.reset(len(list), 2*len(list))
	for i, t := range list {
		slot, _ := x.find(t, list)
		*slot = x.base + int32(i)
	}
}

// merge keeps the best of the tokens at each place, in the same slice. This and
// Decoder.advance are most of the search's time. Whether a place is new and
// whether a token is better are coin tosses, so it does not branch on them; and
// the table has a pass of its own, in which no load waits for another.
func (x *index) merge(tokens []token) []token {
	x.reset(0, len(tokens))
	x.earlier = slices.Grow(x.earlier[:0], len(tokens))
	slots, base, shift, earlier := x.slots, x.base, x.shift&63, x.earlier[:len(tokens)]
	for k := range tokens {
		slot := &slots[hash(tokens[k].state, tokens[k].lm)>>shift]
		earlier[k], *slot = *slot-base, base+int32(k)
	}
	x.base += int32(len(tokens))
	for k := len(tokens) - 1; k >= 0; k-- {
		t := &tokens[k]
		for i := earlier[k]; ; i = earlier[i] {
			first := i >> 31 // all ones if there is no earlier token, and t meets itself
			rival := &tokens[i+(int32(k)-i)&first]
			if rival.place != t.place {
				continue
			}
			node, score := rival.node, math.Float32bits(rival.score)
			if own, better := t.node, math.Float32bits(t.score); t.score > rival.score {
				node, score = own, better
			}
			rival.node, rival.score = node, math.Float32frombits(score)
			earlier[k] = first
			break
		}
	}
	n := 0
	for k, t := range tokens {
		tokens[n] = t
		n -= int(earlier[k])
	}
	return tokens[:n]
}

// above keeps the tokens that score at least floor, in the same slice, without branching.
func above(tokens []token, floor float32) []token {
	n := 0
	for _, t := range tokens {
		tokens[n] = t
		n += count(t.score >= floor)
	}
	return tokens[:n]
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
