package hmm

import (
	"math"

	"povel/asr/search"
)

// widestRetry is the most that the beams are widened when no path ends a sentence.
const widestRetry = 64

// A Sentence is one reading of an utterance. Score is AM plus LM; LM holds the weight and the word penalties.
type Sentence struct {
	Score, AM, LM float64
	Words         []Word
}

// A Word is a dictionary entry in a Sentence.
type Word struct {
	Entry      int     // index into Language.Words
	Confidence float64 // its share of the lattice, 0 to 1; it compares rivals and does not reject
}

// A Decoder recognises one utterance after another. An utterance is given
// wholly to Feed or wholly to FeedScores.
type Decoder struct {
	g               *Graph
	scorer, all     *scorer // of the graph's emissions, and once needed of all states
	search, aligner *search.Decoder

	frames   search.Frames
	scored   bool // frames hold the states' scores, not features
	searched int  // frames
	finished bool
}

// NewDecoder returns a decoder with no frames yet.
func (g *Graph) NewDecoder() *Decoder {
	d := &Decoder{g: g, scorer: newScorer(g.Acoustic, g.sources)}
	d.search = search.NewDecoder(g.graph, g.language.model(), d.scorer, g.beams(1))
	d.aligner = search.NewDecoder(g.graph, nil, d.scorer, g.beams(1))
	return d
}

// Reset drops the current utterance.
func (d *Decoder) Reset() {
	d.frames.Reset()
	d.search.Reset(d.g.graph, d.g.beams(1))
	d.searched, d.finished = 0, false
}

// Feed takes the next frame's features, as many as the model's Dim.
func (d *Decoder) Feed(features []float32) { d.add(features, false) }

// FeedScores takes the next frame as the log10 score of each of the model's states.
func (d *Decoder) FeedScores(scores []float32) { d.add(scores, true) }

func (d *Decoder) add(frame []float32, scored bool) {
	if d.finished {
		d.Reset()
	}
	d.scored = scored
	d.frames.Add(frame)
	if d.frames.Len()-d.searched == batchFrames {
		d.catchUp()
	}
}

func (d *Decoder) catchUp() {
	d.each(d.searched, d.frames.Len(), d.search.Step)
	d.searched = d.frames.Len()
}

// each calls step with the scorer at each frame from start to end.
func (d *Decoder) each(start, end int, step func(scores []float32)) {
	for t := start; t < end; t++ {
		if d.scored {
			step(d.scorer.given(d.frames.At(t)))
			continue
		}
		if (t-start)%batchFrames == 0 {
			d.scorer.load(&d.frames, t, min(batchFrames, end-t))
		}
		step(d.scorer.at((t - start) % batchFrames))
	}
}

// run searches g over the whole utterance.
func (d *Decoder) run(s *search.Decoder, g *search.Graph, opts search.Options) *search.Lattice {
	s.Reset(g, opts)
	d.each(0, d.frames.Len(), s.Step)
	return s.Finish()
}

// Partial returns the best words so far, without confidence.
func (d *Decoder) Partial() Sentence {
	if d.finished {
		return Sentence{}
	}
	d.catchUp()
	return d.g.sentence(d.search.Partial())
}

// Finish ends the utterance and returns its readings, best first, or none if no
// sentence fits it. The frames stay, for Align and StateScores, until the next is fed.
func (d *Decoder) Finish() []Sentence {
	if d.finished || d.frames.Len() == 0 {
		d.Reset()
		return nil
	}
	d.catchUp()
	d.finished = true
	lattice := d.search.Finish()
	for wider := 4; lattice == nil && wider <= widestRetry; wider *= 4 {
		lattice = d.run(d.search, d.g.graph, d.g.beams(wider))
	}
	if lattice != nil && d.g.language.backward != nil {
		lattice = lattice.Rescore(d.g.language.backward)
	}
	if lattice == nil {
		return nil
	}
	text := func(entry int32) string { return d.g.texts[entry] }
	paths := lattice.NBest(d.g.opts.NBest, text)
	lattice.Posteriors(paths, d.g.opts.ConfidenceAlpha*math.Ln10, text)
	sentences := make([]Sentence, len(paths))
	for i, p := range paths {
		sentences[i] = d.g.sentence(p)
	}
	return sentences
}

func (g *Graph) sentence(p search.Path) Sentence {
	s := Sentence{Score: p.Score, LM: p.LM}
	for _, span := range p.Spans {
		s.Words = append(s.Words, Word{int(span.Label), span.Posterior})
		s.LM += float64(g.scores[span.Label])
	}
	s.AM = s.Score - s.LM
	return s
}

// StateScores returns the log10 score of each of the model's states in one
// frame of the utterance. The slice is valid until the decoder is next used.
func (d *Decoder) StateScores(frame int) []float32 {
	if d.scored {
		return d.frames.At(frame)
	}
	if d.all == nil {
		sources := make([]source, len(d.g.places))
		for i := range sources {
			sources[i].state = int32(i)
		}
		d.all = newScorer(d.g.Acoustic, sources)
	}
	d.all.load(&d.frames, frame, 1)
	scores := d.all.at(0)[:len(d.g.places)]
	for state := range scores {
		d.all.score(int32(state))
	}
	return scores
}
