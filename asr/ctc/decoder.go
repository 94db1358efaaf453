package ctc

import (
	"math"
	"slices"

	"povel/asr"
	"povel/asr/search"
)

// widestRetry is the most that the beams are widened when no path reaches the end of a word.
const widestRetry = 16

// A Decoder turns the frames of one utterance after another into words.
type Decoder struct {
	g       *Graph
	search  *search.Decoder
	aligner *search.Decoder
	frames  search.Frames
}

// NewDecoder returns a decoder with no frames yet.
func (g *Graph) NewDecoder() *Decoder {
	return &Decoder{
		g:       g,
		search:  search.NewDecoder(g.graph, g.language, nil, g.opts.beams(1)),
		aligner: search.NewDecoder(g.graph, nil, nil, search.Options{}),
	}
}

// Decode returns the readings of a whole utterance, as Finish does.
func (d *Decoder) Decode(frames [][]float32) []asr.Hypothesis {
	for _, frame := range frames {
		d.Step(frame)
	}
	return d.Finish()
}

// Step takes the next frame: the natural logarithm of each phone's probability.
func (d *Decoder) Step(logProbs []float32) {
	frame := d.frames.Add(logProbs)
	frame[blank] -= d.g.opts.BlankPenalty
	d.search.Step(frame)
}

// Finish ends the utterance and returns its readings, best first, no two with the same text.
func (d *Decoder) Finish() []asr.Hypothesis {
	defer func() {
		d.frames.Reset()
		d.search.Reset(d.g.graph, d.g.opts.beams(1))
	}()
	lattice := d.search.Finish()
	for wider := 2; lattice == nil && wider <= widestRetry; wider *= 2 {
		lattice = d.run(d.search, d.g.graph, d.g.opts.beams(wider), 0, d.frames.Len())
	}
	if lattice == nil || d.frames.Len() == 0 {
		return nil
	}
	text := func(label int32) string { return d.g.texts[label] }
	paths := lattice.NBest(d.g.opts.NBest, text)
	lattice.Posteriors(paths, d.g.opts.Confidence.PosteriorScale, text)
	aligned := map[stretch][]sound{}
	hypotheses := make([]asr.Hypothesis, len(paths))
	for i, p := range paths {
		hypotheses[i] = asr.Hypothesis{Words: d.words(p.Spans, aligned), Score: p.Score / math.Ln10}
	}
	return hypotheses
}

// run searches g over the stored frames from start to end.
func (d *Decoder) run(s *search.Decoder, g *search.Graph, opts search.Options, start, end int) *search.Lattice {
	s.Reset(g, opts)
	for t := start; t < end; t++ {
		s.Step(d.frames.At(t))
	}
	return s.Finish()
}

// A Stream turns audio into frames, each in a slice that is valid only during the call to emit.
type Stream interface {
	Feed(samples []float32, emit func(logProbs []float32))
	// Finish emits the remaining frames and starts a new utterance.
	Finish(emit func(logProbs []float32))
	// Err returns and forgets the first failure since its last call.
	Err() error
}

// Scores returns all frames of one utterance, to be decoded any number of times.
func Scores(s Stream, samples []float32) [][]float32 {
	var frames [][]float32
	keep := func(logProbs []float32) { frames = append(frames, slices.Clone(logProbs)) }
	s.Feed(samples, keep)
	s.Finish(keep)
	return frames
}

// A Recognizer is the asr.Recognizer of a graph and an acoustic model.
type Recognizer struct {
	stream  Stream
	decoder *Decoder
	step    func([]float32)
	samples int
}

// NewRecognizer returns a recogniser that scores audio with s, which it takes over.
func NewRecognizer(g *Graph, s Stream) *Recognizer {
	d := g.NewDecoder()
	return &Recognizer{stream: s, decoder: d, step: d.Step}
}

// Feed implements asr.Recognizer.
func (r *Recognizer) Feed(samples []float32) error {
	r.samples += len(samples)
	r.stream.Feed(samples, r.step)
	return nil
}

// Finish implements asr.Recognizer.
func (r *Recognizer) Finish() ([]asr.Hypothesis, error) {
	r.stream.Finish(r.step)
	hypotheses := r.decoder.Finish()
	// A stream may add frames after the audio's end.
	end := float64(r.samples) / asr.SampleRate
	r.samples = 0
	for _, h := range hypotheses {
		for i := range h.Words {
			w := &h.Words[i]
			w.Start, w.End = min(w.Start, end), min(w.End, end)
			for j := range w.Phones {
				p := &w.Phones[j]
				p.Start, p.End = min(p.Start, end), min(p.End, end)
			}
		}
	}
	return hypotheses, r.stream.Err()
}

// Close implements asr.Recognizer.
func (r *Recognizer) Close() error { return nil }
