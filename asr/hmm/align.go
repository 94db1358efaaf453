package hmm

import (
	"math"

	"povel/asr/search"
)

// An Alignment divides an utterance among a sentence's words, their phones and
// the phones' states. A pause after a word counts to its last phone.
type Alignment struct {
	Score                 float64 // acoustic
	Words, Phones, States []Segment
}

// A Segment is a run of frames.
type Segment struct {
	Start, End int     // End is the first frame after it
	Score      float64 // acoustic, of all its frames
	Word       int     // index into the sentence's Words
	// The phone's name in its context, and that of its HMM; a pseudo-phone's is in braces. Empty for a word.
	Logical, Physical string
	State             int // from 1 within the phone, and on through a pause; 0 for a word or a phone

	phone int // counts through the sentence
}

// Align finds where the words of s, a sentence from Finish, lie in the utterance.
func (d *Decoder) Align(s Sentence) Alignment {
	g, units := d.g.forced(s)
	// The right path can trail one that only starts better, and few paths compete.
	opts := d.g.beams(4)
	opts.LatticeBeam, opts.MinActive = 0, 0
	lattice := d.run(d.aligner, g, opts)
	if lattice == nil {
		lattice = d.run(d.aligner, g, search.Options{Beam: math.MaxFloat32, MaxActive: opts.MaxActive})
	}
	if lattice == nil {
		return Alignment{}
	}
	var a Alignment
	for _, span := range lattice.Best().Spans {
		state := units[span.Label]
		state.Start, state.End, state.Score = span.Start, span.End, span.Score-a.Score
		a.Score = span.Score
		a.States = append(a.States, state)
		state.State = 0
		a.Phones = extend(a.Phones, state)
		a.Words = extend(a.Words, Segment{Start: state.Start, End: state.End, Score: state.Score, Word: state.Word})
	}
	return a
}

// extend adds s to the last segment if they are of one unit, or else after it.
func extend(segments []Segment, s Segment) []Segment {
	if n := len(segments) - 1; n >= 0 && segments[n].Word == s.Word && segments[n].phone == s.phone {
		segments[n].End, segments[n].Score = s.End, segments[n].Score+s.Score
		return segments
	}
	return append(segments, s)
}

// forced returns the graph of s alone. Leaving a state writes its number as the
// label, which indexes the returned descriptions.
func (g *Graph) forced(s Sentence) (*search.Graph, []Segment) {
	l := layout{Graph: g}
	type arc struct {
		from exit
		to   int32
	}
	var arcs []arc
	l.link = func(from exit, to int32) { arcs = append(arcs, arc{from, to}) }
	start, final := l.Junction(), l.Junction()
	units := make([]Segment, final+1)
	exits, count := []exit{{state: start}}, 0
	for w, word := range s.Words {
		phones := g.spellings[word.Entry]
		for i := range phones {
			name := g.inContext(s.Words, w, i)
			h := g.hmm(g.of(name))
			exits = l.add(h, exits, 0, i > 0)
			states := len(h.States)
			if i == len(phones)-1 && g.pause != nil {
				exits, states = l.addPause(exits), states+len(g.pause.States)
			}
			count++
			for state := range states {
				units = append(units, Segment{Word: w, Logical: g.phones.name(name), Physical: h.Name, State: state + 1, phone: count})
			}
		}
	}
	l.join(exits, final, 0)
	for _, a := range arcs {
		if a.from.state == start {
			l.Arc(start, a.to, a.from.weight)
			continue
		}
		j := l.Junction()
		l.Mark(a.from.state, j, a.from.weight, search.None, a.from.state)
		l.Arc(j, a.to, 0)
	}
	graph, _ := l.Build(start, final) // no junction leads back to another
	return graph, units
}

// inContext names phone i of word w as the search did.
func (g *Graph) inContext(words []Word, w, i int) triphone {
	phones := g.spellings[words[w].Entry]
	left, right := noPhone, noPhone
	if i == 0 && w > 0 {
		previous := g.spellings[words[w-1].Entry]
		left = g.phones.context(previous[len(previous)-1])
	}
	if i == len(phones)-1 && w+1 < len(words) {
		right = g.phones.context(g.spellings[words[w+1].Entry][0])
	}
	return g.phones.across(g.phones.within(phones, i), left, right)
}
