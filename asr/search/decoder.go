package search

import (
	"cmp"
	"math"
	"slices"
)

// Impossible is the score of what cannot happen.
func Impossible() float32 { return float32(math.Inf(-1)) }

// lowest is below every possible score and above Impossible.
const lowest = -math.MaxFloat32

// A LanguageModel is a weighted deterministic automaton over words: an n-gram
// or a grammar. Its scores are at most 0, and already weighted against the acoustic ones.
//
// A negative state says that the sentence is over but for its closing silence.
// Tokens in it do not set the beam, or in a long pause they would push out all
// that can still go on to another word.
type LanguageModel interface {
	// Start returns the state before the first word.
	Start() int32
	// Next scores word in state, and returns the state after it.
	Next(state, word int32) (score float32, next int32)
	// End scores ending the utterance in state.
	End(state int32) float32
}

// A Scorer works out an acoustic score of the current frame when a token needs it.
type Scorer interface {
	Score(emission int32) float32
}

// Options bound the search. Beams are differences of scores.
type Options struct {
	Beam        float32 // tokens further behind the frame's best are dropped
	LatticeBeam float32 // paths further behind the best are left out of the lattice
	MinActive   int     // with fewer tokens in a frame the beam widens, up to threefold
	MaxActive   int     // the beams narrow to keep about so many tokens in a frame
}

// A place is a state of the graph with a state of the language model.
type place struct{ state, lm int32 }

// A token is the best path so far to a place.
type token struct {
	place
	node  int32   // where the path last touched the lattice
	score float32 // relative to Decoder.offset
}

// A Decoder searches a graph, one utterance after another.
type Decoder struct {
	graph  *Graph
	opts   Options
	lm     LanguageModel
	scorer Scorer
	asked  []answer // recent answers of lm

	frame  int32
	offset float64 // the score of the leading token, which keeps the others' exact enough in float32
	tokens []token // after the last frame
	beam   float32 // Options.Beam, or wider while tokens are few
	cutoff float32 // the least that a token may score until the next frame

	scores []float32 // of the frame being entered
	next   []token   // entering it, many to a place
	places index

	junctions
	lattice Lattice
	sweepAt int // the number of links at which dead ones are next removed
}

// NewDecoder returns a decoder at the start of an utterance. lm may be nil if
// no arc carries a word, and scorer if Step is given every score.
func NewDecoder(g *Graph, lm LanguageModel, scorer Scorer, opts Options) *Decoder {
	d := &Decoder{lm: lm, scorer: scorer}
	if lm != nil {
		d.asked = make([]answer, 1<<answerBits)
		for i := range d.asked {
			d.asked[i].word = None
		}
	}
	d.Reset(g, opts)
	return d
}

// Reset starts a new utterance on g. The last one's lattice becomes invalid.
func (d *Decoder) Reset(g *Graph, opts Options) {
	d.graph, d.opts = g, opts
	d.frame, d.offset, d.beam, d.cutoff = 0, 0, opts.Beam, -opts.Beam
	d.tokens = d.tokens[:0]
	d.lattice.clear()
	d.sweepAt = minSweep
	d.emptyJunctions(g.heights)
	start := token{place: place{state: g.start}}
	if d.lm != nil {
		start.lm = d.lm.Start()
	}
	d.meet(start, None, None, 0)
}

// Step advances the search by one frame. A score that is NaN is asked of the
// Scorer when it is needed, and is then stored in scores.
func (d *Decoder) Step(scores []float32) {
	d.scores = scores
	for _, t := range d.advance() {
		d.expand(t)
	}
	d.passJunctions()
	d.emptyJunctions(d.graph.heights)
	d.tokens, d.next = d.prune(d.next), d.tokens[:0]
	d.frame++
	if len(d.lattice.links) >= d.sweepAt {
		d.lattice.sweep(d.tokens, d.opts.LatticeBeam)
		d.sweepAt = max(minSweep, 2*len(d.lattice.links))
	}
}

// Finish ends the utterance. It returns nil if no surviving path reaches the
// final state. The lattice is valid until Reset, which must come next.
func (d *Decoder) Finish() *Lattice {
	d.scores = nil
	d.cutoff = lowest
	for _, t := range d.tokens {
		d.expand(t)
	}
	d.passJunctions()
	end := [1]token{{node: d.joinFinal()}}
	if end[0].node == None {
		return nil
	}
	d.lattice.sweep(end[:], d.opts.LatticeBeam)
	return &d.lattice
}

// Partial returns the labels on the best path so far.
func (d *Decoder) Partial() Path {
	if len(d.tokens) == 0 {
		return Path{}
	}
	t := slices.MaxFunc(d.tokens, func(a, b token) int { return cmp.Compare(a.score, b.score) })
	return d.lattice.path(d.lattice.bestLinks(t.node), d.offset+float64(t.score))
}

// advance moves each token along its loop and its onward arc, and returns those that have other arcs.
func (d *Decoder) advance() []token {
	states, tokens := d.graph.states, d.tokens
	next := slices.Grow(d.next[:0], 2*len(tokens))[:2*len(tokens)]
	branching := 0
	for i, t := range tokens {
		s := states[t.state : t.state+2]
		onward := count(s[0].onward >= lowest) // if not, the second token is Impossible
		next[2*i] = token{t.place, t.node, t.score + s[0].ahead + d.acoustic(s[0].emission)}
		next[2*i+1] = token{place{t.state + 1, t.lm}, t.node, t.score + s[0].onward + d.acoustic(s[onward].emission)}
		tokens[branching] = t
		branching += count(s[0].firstArc != s[1].firstArc)
	}
	d.next = next
	return tokens[:branching]
}

// prune returns the best token of each place within the beams, scored against the leader.
func (d *Decoder) prune(tokens []token) []token {
	best := float32(lowest)
	for i := range tokens {
		if t := &tokens[i]; t.score > best && t.lm >= 0 {
			best = t.score
		}
	}
	if best == lowest { // only finished sentences are left, if any
		best = 0
	}
	tokens = d.places.merge(above(tokens, max(best-d.beam, lowest)))
	for i := range tokens {
		tokens[i].score -= best
	}
	d.offset += float64(best)
	if len(tokens) < d.opts.MinActive {
		d.beam = min(d.beam*1.1, 3*d.opts.Beam)
	} else {
		d.beam = max(d.beam/1.1, d.opts.Beam)
	}
	d.cutoff = -d.beam
	if len(tokens) > d.opts.MaxActive {
		d.cutoff = d.crowdedCutoff(tokens)
		tokens = above(tokens, d.cutoff)
	}
	return tokens
}

// crowdedCutoff returns a score that a little over MaxActive of the tokens reach.
func (d *Decoder) crowdedCutoff(tokens []token) float32 {
	const bins = 128
	var counts [bins + 1]int
	perScore := bins / d.beam
	for _, t := range tokens {
		counts[min(max(int(-t.score*perScore), 0), bins)]++
	}
	bin := 0
	for kept := counts[0]; kept < d.opts.MaxActive; kept += counts[bin] {
		bin++
	}
	return -float32(bin+1) / perScore
}

// expand sends t along the arcs of its state, up to the first that cannot stay within the beam.
func (d *Decoder) expand(t token) {
	states := d.graph.states
	for _, a := range d.graph.arcsOf(t.state) {
		score := t.score + a.weight
		if a.to < 0 {
			m := d.graph.marks[^a.to]
			ahead := states[m.to].ahead
			if score+ahead < d.cutoff {
				return
			}
			d.passMark(m, t, score, d.cutoff-ahead)
		} else if to := &states[a.to]; to.emission < 0 {
			if score+to.ahead < d.cutoff {
				return
			}
			d.meet(token{place{a.to, t.lm}, t.node, score}, None, None, 0)
		} else if score < d.cutoff {
			return
		} else if d.scores != nil {
			d.next = append(d.next, token{place{a.to, t.lm}, t.node, score + d.acoustic(to.emission)})
		}
	}
}

func (d *Decoder) acoustic(emission int32) float32 {
	if s := d.scores[emission]; s >= lowest {
		return s
	}
	return d.missing(emission)
}

// missing is apart from acoustic so that acoustic is inlined.
func (d *Decoder) missing(emission int32) float32 {
	if d.scorer != nil && math.IsNaN(float64(d.scores[emission])) {
		d.scores[emission] = d.scorer.Score(emission)
	}
	return d.scores[emission]
}

const answerBits = 13

type answer struct {
	state, word, next int32
	score             float32
}

// passMark sends t, which has reached score, along a marked arc if the
// language model leaves it at least least.
func (d *Decoder) passMark(m mark, t token, score, least float32) {
	var lmScore float32
	if m.word != None {
		a := &d.asked[hash(t.lm, m.word)>>(64-answerBits)]
		if a.state != t.lm || a.word != m.word {
			a.state, a.word = t.lm, m.word
			a.score, a.next = d.lm.Next(t.lm, m.word)
		}
		lmScore, t.lm = a.score, a.next
	}
	if score += lmScore; score >= least {
		d.meet(token{place{m.to, t.lm}, t.node, score}, m.word, m.label, lmScore)
	}
}
