// Package search is Povel's one decoder: a streaming beam search that passes
// tokens over a graph of states. It knows no topology. A compiler (asr/ctc,
// asr/hmm) builds the Graph, a Decoder takes the acoustic scores of one frame
// after another, and the result is a Lattice of the paths near the best.
//
// Scores are logarithms in any one base, and higher is better. A Graph is
// immutable and may be shared; a Decoder serves one goroutine. Once its buffers
// have grown it allocates nothing per frame, and both its time and the lattice
// it keeps grow linearly with the length of the utterance.
package search

import (
	"cmp"
	"errors"
	"slices"
)

// None stands for no word, no label or no state.
const None = -1

// A Graph holds states and the weighted arcs between them. A path spends one
// frame on each visit to an emitting state, and none in a junction.
type Graph struct {
	states       []state // one more than there are, to end the last state's arcs
	arcs         []arc
	marks        []mark
	start, final int32
	heights      int // the length of the longest chain of junctions
}

type state struct {
	firstArc int32
	// emission indexes a frame's scores. In a junction it is -1 minus the
	// number of junctions that can follow within one frame.
	emission int32
	// ahead is the weight of an emitting state's loop. In a junction it is the
	// most that a path can gain on its way to the next frame or the end.
	ahead float32
	// onward is the weight of the arc from an emitting state to the emitting
	// state numbered next, or Impossible. Most arcs are such; they are not in arcs.
	onward float32
}

type arc struct {
	to     int32 // a state, or the complement of an index into marks
	weight float32
}

// A mark is the rest of an arc that consults the language model or writes a label.
type mark struct{ to, word, label int32 }

func (g *Graph) arcsOf(s int32) []arc {
	return g.arcs[g.states[s].firstArc:g.states[s+1].firstArc]
}

// A Builder collects states and arcs in any order. The zero value is ready.
type Builder struct {
	g       Graph
	sources []int32 // of each arc
}

// Grow makes room for so many more states, arcs and, among those, marked arcs.
func (b *Builder) Grow(states, arcs, marks int) {
	b.g.states = slices.Grow(b.g.states, states+1)
	b.g.arcs = slices.Grow(b.g.arcs, arcs)
	b.sources = slices.Grow(b.sources, arcs)
	b.g.marks = slices.Grow(b.g.marks, marks)
}

// Emitting adds a state that is scored by scores[emission] of each frame spent
// in it. Staying for another frame weighs loop, which may be minus infinity.
func (b *Builder) Emitting(emission int32, loop float32) int32 {
	b.g.states = append(b.g.states, state{emission: emission, ahead: loop, onward: Impossible()})
	return int32(len(b.g.states) - 1)
}

// Junction adds a state that takes no time. Where paths with different pasts
// meet in a junction the lattice keeps them all; in an emitting state only the
// best survives.
func (b *Builder) Junction() int32 { return b.Emitting(-1, 0) }

// Arc adds an arc.
func (b *Builder) Arc(from, to int32, weight float32) {
	if s := &b.g.states[from]; to == from+1 && s.emission >= 0 && b.g.states[to].emission >= 0 {
		s.onward = max(s.onward, weight)
		return
	}
	b.g.arcs = append(b.g.arcs, arc{to, weight})
	b.sources = append(b.sources, from)
}

// Mark adds an arc that passes word to the language model and writes label on
// the path; either may be None. It must lead to a junction.
func (b *Builder) Mark(from, to int32, weight float32, word, label int32) {
	b.Arc(from, ^int32(len(b.g.marks)), weight)
	b.g.marks = append(b.g.marks, mark{to, word, label})
}

// Build returns the graph whose paths lead from the junction start to the
// junction final, and empties the builder.
func (b *Builder) Build(start, final int32) (*Graph, error) {
	g, sources := b.g, b.sources
	*b = Builder{}
	g.start, g.final = start, final
	g.states = append(g.states, state{})
	g.groupArcs(sources)
	emits := func(m mark) bool { return g.states[m.to].emission >= 0 }
	if emits(mark{to: start}) || emits(mark{to: final}) || slices.ContainsFunc(g.marks, emits) {
		return nil, errors.New("the start, the end and the target of a marked arc must be junctions")
	}
	progress := make([]uint8, len(g.states))
	for s := range int32(len(g.states) - 1) {
		if g.states[s].emission < 0 && !g.rank(s, progress) {
			return nil, errors.New("a loop in the search graph takes no time")
		}
	}
	g.sortArcs()
	return &g, nil
}

// groupArcs orders the arcs by source, in place: the graph of a large lexicon
// is the peak of the program's memory.
func (g *Graph) groupArcs(sources []int32) {
	for _, s := range sources {
		g.states[s].firstArc++
	}
	for s := 1; s < len(g.states); s++ {
		g.states[s].firstArc += g.states[s-1].firstArc
	}
	places := sources
	for i, s := range slices.Backward(sources) {
		g.states[s].firstArc--
		places[i] = g.states[s].firstArc
	}
	for i := range places {
		for p := places[i]; int(p) != i; p = places[i] {
			g.arcs[i], g.arcs[p] = g.arcs[p], g.arcs[i]
			places[i], places[p] = places[p], p
		}
	}
}

func (g *Graph) target(a arc) int32 {
	if a.to < 0 {
		return g.marks[^a.to].to
	}
	return a.to
}

// promise is the most that a path can gain from a until the next frame.
func (g *Graph) promise(a arc) float32 {
	if to := &g.states[g.target(a)]; to.emission < 0 {
		return a.weight + to.ahead
	}
	return a.weight
}

// sortArcs puts each state's most promising arcs first, so that the search can stop at the first hopeless one.
func (g *Graph) sortArcs() {
	byPromise := func(a, b arc) int { return cmp.Compare(g.promise(b), g.promise(a)) }
	for s := range int32(len(g.states) - 1) {
		if arcs := g.arcsOf(s); len(arcs) > 1 {
			slices.SortFunc(arcs, byPromise)
		}
	}
}

// rank stores the height and the gain ahead of junction s, and reports false if it lies on a loop of junctions.
func (g *Graph) rank(s int32, progress []uint8) bool {
	const open, done = 1, 2
	if progress[s] != 0 {
		return progress[s] == done
	}
	progress[s] = open
	own := &g.states[s]
	if s != g.final {
		own.ahead = Impossible()
	}
	for _, a := range g.arcsOf(s) {
		if to := g.target(a); g.states[to].emission < 0 {
			if !g.rank(to, progress) {
				return false
			}
			own.emission = min(own.emission, g.states[to].emission-1)
		}
		own.ahead = max(own.ahead, g.promise(a))
	}
	progress[s] = done
	g.heights = max(g.heights, int(-own.emission))
	return true
}
