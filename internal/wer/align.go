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
	low, high := band(surplus, errors)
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
	edits := make([]Edit, 0, max(len(refWords), len(hypWords)))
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
	new(distancer).pieces(refWords, hypWords, func(p piece) {
		p.matches(func(matchI, matchJ int) {
			advanceTo(matchI, matchJ)
			advanceTo(matchI+1, matchJ+1)
		})
	})
	advanceTo(len(refWords), len(hypWords))
	return edits
}

// matches reports, in order, the places of the correct words in the best
// alignment of a piece. It halves the problem as Hirschberg does.
func (p piece) matches(found func(i, j int)) {
	head, tail := commonEnds(p.a, p.b)
	for k := range head {
		found(p.i+k, p.j+k)
	}
	p = piece{p.a[head : len(p.a)-tail], p.b[head : len(p.b)-tail], p.i + head, p.j + head, p.errors}
	if len(p.a) == 1 {
		if k := slices.Index(p.b, p.a[0]); k >= 0 {
			found(p.i, p.j+k)
		}
	} else if len(p.a) > 1 && len(p.b) > 0 {
		before, after := p.halve()
		before.matches(found)
		after.matches(found)
	}
	for k := range tail {
		found(p.i+len(p.a)+k, p.j+len(p.b)+k)
	}
}

// halve cuts a piece where its best alignment passes the middle of a.
func (p piece) halve() (before, after piece) {
	half, surplus := len(p.a)/2, len(p.b)-len(p.a)
	forward := lastRow(nil, p.a[:half], p.b, surplus, p.errors)
	backward := lastRow(nil, reversed(p.a[half:]), reversed(p.b), surplus, p.errors)
	best, cut := unreachable, 0
	for k, c := range forward {
		if rest := backward[len(p.b)-k]; rest < best-c {
			best, cut = c+rest, k
		}
	}
	return p.cut(half, cut, forward[cut].errors())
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
