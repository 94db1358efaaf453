package affect

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"povel/detect/prosody"
	"povel/internal/audio"
)

// piece is how many samples of a long recording are judged together. One of up to twice as many is judged whole.
const piece = 15 * audio.Rate

// A Judge tells the emotion of one recording, of any length, in constant
// memory. A long one is judged in pieces, each weighted by the voice in it.
type Judge struct {
	voice   *Voice
	samples []float32

	votes             []float64
	agitation, weight float64
}

// NewJudge returns a Judge that has heard nothing.
func (v *Voice) NewJudge() *Judge { return &Judge{voice: v, votes: make([]float64, len(v.Emotions))} }

// Feed takes the next samples.
func (j *Judge) Feed(samples []float32) {
	for part := range slices.Chunk(samples, piece) {
		if j.samples = append(j.samples, part...); len(j.samples) > 2*piece {
			j.add(j.samples[:piece])
			j.samples = slices.Delete(j.samples, 0, piece)
		}
	}
}

func (j *Judge) add(samples []float32) {
	if p, spoke := prosody.Measure(samples); spoke {
		s, weight := SoundOf(p), float64(len(p.Voiced))
		floats.AddScaled(j.votes, weight, j.voice.votes(s))
		j.agitation, j.weight = j.agitation+weight*j.voice.Agitation(s), j.weight+weight
	}
}

// Finish returns the emotion and the agitation: Neutral and 0 if no voice was heard. The Judge is not to be used again.
func (j *Judge) Finish() (emotion string, agitation float64) {
	if j.add(j.samples); j.weight == 0 {
		return Neutral, 0
	}
	return j.voice.Emotions[floats.MaxIdx(j.votes)], j.agitation / j.weight
}
