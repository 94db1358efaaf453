package search

import (
	"cmp"
	"math"
	"slices"
)

// maxCopies is how many language-model states rescoring tells apart at one node.
const maxCopies = 16

// A backLink is a link of the rescored lattice, out of one copy of a node.
type backLink struct {
	link
	state int32   // of the backward model, having read the words from here on
	to    int32   // the copy it leads to
	gain  float64 // of the link's score, against the old lattice's best
	total float64 // the same, of the best path from here to the end
}

// A nodeCopy is a node of the old lattice in one state of the backward model.
type nodeCopy struct {
	node int32
	in   []backLink
}

// Rescore returns a lattice in which the scores of backward, a language model
// that reads the words from last to first, replace those used in the search.
// It returns nil if backward allows no path.
func (l *Lattice) Rescore(backward LanguageModel) *Lattice {
	// The copies are made from the end, so copy 0 is the new last node.
	copies := []nodeCopy{{node: l.last()}}
	out := make([][]backLink, len(l.nodes))
	extend := func(state int32, total float64) {
		to := int32(len(copies) - 1)
		for _, k := range l.into(copies[to].node) {
			b := backLink{link: k, state: state, to: to}
			b.lm = 0
			if k.word != None {
				b.lm, b.state = backward.Next(state, k.word)
			}
			if k.from == 0 && b.lm >= lowest {
				b.lm += backward.End(b.state)
				b.state = 0
			}
			if b.lm >= lowest {
				b.gain = float64(b.lm - k.lm - k.loss)
				b.total = total + b.gain
				out[k.from] = append(out[k.from], b)
			}
		}
	}
	extend(backward.Start(), 0)
	for n := l.last() - 1; n >= 0; n-- {
		slices.SortStableFunc(out[n], func(a, b backLink) int { return cmp.Compare(b.total, a.total) })
		states := make([]int32, 0, maxCopies)
		first := len(copies)
		for _, b := range out[n] {
			i := slices.Index(states, b.state)
			if i < 0 {
				if i = len(states); i == maxCopies {
					continue
				}
				states = append(states, b.state)
				copies = append(copies, nodeCopy{node: n})
				extend(b.state, b.total)
			}
			b.from = int32(first + i)
			copies[b.to].in = append(copies[b.to].in, b)
		}
		out[n] = nil
	}
	if copies[len(copies)-1].node != 0 {
		return nil
	}
	return l.fromCopies(copies)
}

// fromCopies puts the copies, the last of which is the start, in order of time,
// and turns the gains of their links into losses.
func (l *Lattice) fromCopies(copies []nodeCopy) *Lattice {
	r := new(Lattice)
	r.clear()
	gains := make([]float64, len(copies)) // of the best path to each copy
	names := make([]int32, len(copies))
	for c := len(copies) - 2; c >= 0; c-- {
		gains[c] = math.Inf(-1)
		for _, b := range copies[c].in {
			gains[c] = max(gains[c], gains[b.from]+b.gain)
		}
		if math.IsInf(gains[c], -1) {
			continue
		}
		for _, b := range copies[c].in {
			if loss := gains[c] - (gains[b.from] + b.gain); !math.IsInf(loss, 1) {
				r.links = append(r.links, link{names[b.from], b.word, b.label, b.lm, float32(loss)})
			}
		}
		old := l.nodes[copies[c].node]
		names[c] = r.addNode(old.frame, old.score+gains[c])
	}
	return r
}
