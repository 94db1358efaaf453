package search

import "math"

// Impossible is the score of what cannot happen.
func Impossible() float32 { return float32(math.Inf(-1)) }

// lowest is below every possible score and above Impossible.
const lowest = -math.MaxFloat32

// A LanguageModel is a weighted deterministic automaton over words: an n-gram
// or a grammar. Its scores come already weighted against the acoustic ones.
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
	WordBeam    float32 // the same for passing a marked arc; at most Beam
	LatticeBeam float32 // paths further behind the best are left out of the lattice
	MaxActive   int     // the beams narrow to keep about so many tokens in a frame
}

// A token is the best path so far into a state with one language-model state.
type token struct {
	state, lm int32
	node      int32   // where the path last touched the lattice
	score     float32 // relative to Decoder.offset
}

// A Decoder searches a graph, one utterance after another.
type Decoder struct {
	graph  *Graph
	opts   Options
	lm     LanguageModel
	scorer Scorer
	asked  []answer // recent answers of lm

	frame        int32
	offset       float64 // keeps scores near zero, where float32 is exact enough
	tokens, next []token
	places       index // of next
	best         float32
	leader       int // the token that scores best

	// The frame being expanded.
	scores          []float32
	beam            float32
	floor           float32 // for tokens entering the new frame
	cutoff, wordCut float32 // for tokens leaving the old one

	junctions
	lattice Lattice
	sweepAt int // the number of links at which dead ones are next removed
}

// NewDecoder returns a decoder at the start of an utterance. lm may be nil if
// no arc carries a word, and scorer if Step is given every score.
func NewDecoder(g *Graph, lm LanguageModel, scorer Scorer, opts Options) *Decoder {
	d := &Decoder{lm: lm, scorer: scorer, places: newIndex(64)}
	d.met = newIndex(64)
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
	d.frame, d.offset, d.best = 0, 0, 0
	d.tokens = d.tokens[:0]
	d.lattice.clear()
	d.sweepAt = minSweep
	d.junctions.reset(g.heights)
	start := token{state: g.start}
	if d.lm != nil {
		start.lm = d.lm.Start()
	}
	d.meet(start, None, None, 0)
}

// Step advances the search by one frame. A score that is NaN is asked of the
// Scorer when it is needed, and is then stored in scores.
func (d *Decoder) Step(scores []float32) {
	d.scores = scores
	d.narrow()
	d.advance()
	d.passJunctions()
	d.junctions.reset(d.graph.heights)
	d.tokens, d.next = d.next, d.tokens[:0]
	d.places.reset()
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
	d.cutoff, d.wordCut = lowest, lowest
	for _, t := range d.tokens {
		d.expand(t)
	}
	d.passJunctions()
	end := [1]token{d.joinFinal()}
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
	t := d.tokens[d.leader]
	return d.lattice.path(d.lattice.bestLinks(t.node), d.offset+float64(t.score))
}

// narrow sets the beams for this frame, so that about MaxActive tokens pass.
func (d *Decoder) narrow() {
	d.beam = d.opts.Beam
	if len(d.tokens) > d.opts.MaxActive {
		const bins = 128
		var counts [bins + 1]int
		perScore := bins / d.beam
		for _, t := range d.tokens {
			counts[int(min((d.best-t.score)*perScore, bins))]++
		}
		bin := 0
		for kept := counts[0]; kept < d.opts.MaxActive; kept += counts[bin] {
			bin++
		}
		d.beam = min(d.beam, float32(bin+1)/perScore)
	}
	d.cutoff, d.wordCut = -d.beam, -min(d.beam, d.opts.WordBeam)
}

// advance moves the tokens along loops and arcs. The leader goes first, which
// raises the floor before the others are tried against it.
func (d *Decoder) advance() {
	shift := d.best
	d.best, d.floor = lowest, lowest
	if len(d.tokens) == 0 {
		return
	}
	d.offset += float64(shift)
	d.tokens[0], d.tokens[d.leader] = d.tokens[d.leader], d.tokens[0]
	for _, t := range d.tokens {
		if t.score -= shift; t.score < d.cutoff {
			continue
		}
		s := &d.graph.states[t.state]
		if score := t.score + s.loop + d.acoustic(s.emission); score >= d.floor {
			d.enter(token{t.state, t.lm, t.node, score})
		}
		d.expand(t)
	}
}

// expand sends t along the arcs of its state.
func (d *Decoder) expand(t token) {
	states := d.graph.states
	for _, a := range d.graph.arcsOf(t.state) {
		score := t.score + a.weight
		if a.to < 0 {
			d.passMark(d.graph.marks[^a.to], t, score)
		} else if emission := states[a.to].emission; emission < 0 {
			if score >= d.cutoff {
				d.meet(token{a.to, t.lm, t.node, score}, None, None, 0)
			}
		} else if d.scores != nil {
			if score += d.acoustic(emission); score >= d.floor {
				d.enter(token{a.to, t.lm, t.node, score})
			}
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

// enter offers t to an emitting state in the new frame.
func (d *Decoder) enter(t token) {
	slot := d.places.find(t.state, t.lm)
	i := int(slot.number - d.places.base)
	if i < 0 {
		i = len(d.next)
		d.next = append(d.next, t)
		d.places.claim(slot, t.state, t.lm)
	} else if t.score > d.next[i].score {
		d.next[i] = t
	}
	if t.score > d.best {
		d.best, d.leader, d.floor = t.score, i, max(t.score-d.beam, lowest)
	}
}

const answerBits = 13

type answer struct {
	state, word, next int32
	score             float32
}

// passMark sends t, which has reached score, along a marked arc.
func (d *Decoder) passMark(m mark, t token, score float32) {
	var lmScore float32
	if m.word != None {
		a := &d.asked[hash(t.lm, m.word)>>(64-answerBits)]
		if a.state != t.lm || a.word != m.word {
			a.state, a.word = t.lm, m.word
			a.score, a.next = d.lm.Next(t.lm, m.word)
		}
		lmScore, t.lm = a.score, a.next
	}
	if score += lmScore; score >= d.wordCut {
		d.meet(token{m.to, t.lm, t.node, score}, m.word, m.label, lmScore)
	}
}
