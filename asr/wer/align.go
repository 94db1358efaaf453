// Package wer scores transcripts against references: word, character and
// sentence error rates, alignments, confusions, intervals and a paired test.
//
// An alignment has the fewest errors, and of those alignments the most correct
// words. That settles the numbers of substitutions, deletions and insertions, so
// totals and alignments always agree. Memory is linear in an utterance's length.
package wer

import (
	"slices"
	"strings"
)

// An Edit is one column of an alignment. Ref is empty for an insertion, Hyp for a deletion.
type Edit struct {
	Ref string `json:"ref"`
	Hyp string `json:"hyp"`
}

// Kind returns "correct", "substitution", "deletion" or "insertion".
func (e Edit) Kind() string {
	switch {
	case e.Ref == e.Hyp:
		return "correct"
	case e.Hyp == "":
		return "deletion"
	case e.Ref == "":
		return "insertion"
	}
	return "substitution"
}

// A cost holds errors in its high half and substitutions in its low half, so
// that comparing costs applies the tie rule.
type cost int64

const (
	gap          cost = 1 << 32
	substitution      = gap + 1
	unreachable  cost = 1 << 62
)

func (c cost) errors() int { return int(c / gap) }

// lastRow returns, in row, the costs of turning ref into each prefix of hyp.
// It leaves out paths that stray further from the diagonal than one with at most
// errors errors can, in a problem whose hypothesis is surplus words longer than its reference.
func lastRow[T comparable](row []cost, ref, hyp []T, surplus, errors int) []cost {
	slack := (errors - max(surplus, -surplus)) / 2
	low, high := min(0, surplus)-slack, max(0, surplus)+slack
	row = slices.Grow(row[:0], len(hyp)+1)[:len(hyp)+1]
	for j := range row {
		if row[j] = cost(j) * gap; j > high {
			row[j] = unreachable
		}
	}
	for i, word := range ref {
		first, last := max(0, i+low), min(len(hyp), i+1+high)
		diagonal, left := row[first], unreachable
		if i+low < 0 {
			left = diagonal + gap
		}
		row[first] = left
		cells := row[first+1 : last+1]
		for j, other := range hyp[first:last][:len(cells)] {
			if other != word {
				diagonal += substitution
			}
			above := cells[j]
			left = min(min(diagonal, above+gap), left+gap)
			cells[j], diagonal = left, above
		}
	}
	return row
}

// commonEnds returns how many items a and b share at their start, and then at their end.
func commonEnds[T comparable](a, b []T) (head, tail int) {
	n := min(len(a), len(b))
	for head < n && a[head] == b[head] {
		head++
	}
	for head+tail < n && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	return head, tail
}

func trimCommon[T comparable](a, b []T) (restA, restB []T) {
	head, tail := commonEnds(a, b)
	return a[head : len(a)-tail], b[head : len(b)-tail]
}

// Align aligns two texts whose words are separated by single spaces.
func Align(ref, hyp string) []Edit {
	refWords, hypWords := appendWords(nil, ref), appendWords(nil, hyp)
	a, b, symbols := number(refWords, hypWords)
	edits := make([]Edit, 0, max(len(a), len(b)))
	i, j := 0, 0
	advanceTo := func(matchI, matchJ int) {
		for i < matchI || j < matchJ {
			var e Edit
			if i < matchI {
				e.Ref, i = refWords[i], i+1
			}
			if j < matchJ {
				e.Hyp, j = hypWords[j], j+1
			}
			edits = append(edits, e)
		}
	}
	matches(a, b, 0, 0, new(distancer).distance(a, b, symbols), func(matchI, matchJ int) {
		advanceTo(matchI, matchJ)
		advanceTo(matchI+1, matchJ+1)
	})
	advanceTo(len(a), len(b))
	return edits
}

// matches reports, in order, the places of the correct words in the best
// alignment of a and b, which begin at i and j and differ by errors errors.
// It halves the problem as Hirschberg does.
func matches(a, b []int32, i, j, errors int, found func(i, j int)) {
	head, tail := commonEnds(a, b)
	for k := range head {
		found(i+k, j+k)
	}
	a, b, i, j = a[head:len(a)-tail], b[head:len(b)-tail], i+head, j+head
	if len(a) == 1 {
		if k := slices.Index(b, a[0]); k >= 0 {
			found(i, j+k)
		}
	} else if len(a) > 1 && len(b) > 0 {
		half := len(a) / 2
		cut, before := bestCut(a, b, half, errors)
		matches(a[:half], b[:cut], i, j, before, found)
		matches(a[half:], b[cut:], i+half, j+cut, errors-before, found)
	}
	for k := range tail {
		found(i+len(a)+k, j+len(b)+k)
	}
}

// bestCut returns how much of b the best alignment pairs with a[:half], and its errors there.
func bestCut(a, b []int32, half, errors int) (cut, before int) {
	reversed := func(s []int32) []int32 {
		s = slices.Clone(s)
		slices.Reverse(s)
		return s
	}
	forward := lastRow(nil, a[:half], b, len(b)-len(a), errors)
	backward := lastRow(nil, reversed(a[half:]), reversed(b), len(b)-len(a), errors)
	best := unreachable
	for k, c := range forward {
		if rest := backward[len(b)-k]; rest < best-c {
			best, cut = c+rest, k
		}
	}
	return cut, forward[cut].errors()
}

// number replaces equal items by equal numbers from 0 up to symbols.
func number[T comparable](a, b []T) (numberedA, numberedB []int32, symbols int) {
	numbers := map[T]int32{}
	all := make([]int32, 0, len(a)+len(b))
	for _, items := range [][]T{a, b} {
		for _, item := range items {
			n, known := numbers[item]
			if !known {
				n = int32(len(numbers))
				numbers[item] = n
			}
			all = append(all, n)
		}
	}
	return all[:len(a)], all[len(a):], len(numbers)
}

func appendWords(words []string, text string) []string {
	for text != "" {
		end := strings.IndexByte(text, ' ')
		if end < 0 {
			return append(words, text)
		}
		words, text = append(words, text[:end]), text[end+1:]
	}
	return words
}

// A distancer finds edit distances 64 rows at a time, by Myers' bit-vector
// method, and keeps its buffers between calls.
type distancer struct {
	places  []uint64 // for each symbol, where it stands in the current rows
	carries []uint8  // for each column, the step along the row above: bit 0 up, bit 1 down
}

// distance returns the least number of edits between a and b, whose items are below symbols.
func (d *distancer) distance(a, b []int32, symbols int) int {
	if len(d.places) < symbols {
		d.places = make([]uint64, symbols)
	}
	a, b = trimCommon(a, b)
	d.carries = d.carries[:0]
	for range b {
		d.carries = append(d.carries, 1)
	}
	for rows := range slices.Chunk(a, 64) {
		for i, symbol := range rows {
			d.places[symbol] |= 1 << i
		}
		up, down, last := ^uint64(0), uint64(0), uint(len(rows)-1)&63
		for j, symbol := range b {
			carryUp, carryDown := uint64(d.carries[j]&1), uint64(d.carries[j]>>1)
			equal := d.places[symbol]
			vertical := equal | down
			equal |= carryDown
			horizontal := ((equal&up + up) ^ up) | equal
			rightUp, rightDown := down|^(horizontal|up), up&horizontal
			d.carries[j] = uint8(rightUp>>last&1 | rightDown>>last&1<<1)
			rightUp, rightDown = rightUp<<1|carryUp, rightDown<<1|carryDown
			up, down = rightDown|^(vertical|rightUp), rightUp&vertical
		}
		for _, symbol := range rows {
			d.places[symbol] = 0
		}
	}
	distance := len(a)
	for _, carry := range d.carries {
		distance += int(carry&1) - int(carry>>1)
	}
	return distance
}
