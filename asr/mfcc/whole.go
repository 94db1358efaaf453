package mfcc

import (
	"math"
	"slices"
)

// leadSeconds is how much of an utterance's start is searched for the noise that -sscalc measures.
const leadSeconds = 70

// gathered is the state of an utterance that Whole will end.
type gathered struct {
	lead     []float32 // its start, held until the offset and the noise are measured
	measured bool
	offset   float32
}

// Gather takes the next samples of an utterance that Whole will end. It keeps
// their cepstra, which take a twelfth of the room.
func (e *Extractor) Gather(samples []float32) {
	if w := &e.whole; !w.measured && (e.RemoveOffset || e.NoiseFromStart) {
		room := max(leadSeconds*e.SampleRate, offsetSamples) - len(w.lead)
		if w.lead = append(w.lead, samples[:min(len(samples), room)]...); len(samples) < room {
			return
		}
		e.measureLead()
		samples = samples[room:]
	}
	for part := range slices.Chunk(samples, block*e.FrameShift) {
		e.analyseMore(part, false, e.withoutOffset, 0)
	}
}

// measureLead finds the offset and the noise in the utterance's start, and then analyses that.
func (e *Extractor) measureLead() {
	w := &e.whole
	if e.RemoveOffset {
		w.offset = average(w.lead[:min(len(w.lead), offsetSamples)]) * fullScale
	}
	if e.NoiseFromStart {
		e.clean(w.lead, true)
		e.measureNoise(e.samples[:min(len(e.samples), e.NoiseMilliseconds*e.SampleRate/1000)], w.offset)
		e.samples = e.samples[:0]
	}
	w.measured = true
	e.Gather(w.lead)
}

func (e *Extractor) withoutOffset(v float32) float32 {
	return float32(math.Round(float64(v - e.whole.offset)))
}

// Whole appends to dst the vectors of an utterance: what Gather has taken, and then samples. They are
// normalised over all of it, as Julius does for a file. It must not be called between Feed and Finish.
func (e *Extractor) Whole(dst, samples []float32) []float32 {
	if e.Gather(samples); !e.whole.measured {
		e.measureLead()
	}
	e.analyseMore(nil, true, e.withoutOffset, 0)
	e.whole = gathered{lead: e.whole.lead[:0]}
	if e.kind.has(Energy) && e.NormalizeEnergy {
		e.scaleEnergy(e.statics, e.maxEnergy(e.statics, float32(math.Inf(-1))))
	}
	start := len(dst)
	dst = e.emit(dst, true, !e.kind.has(NoAbsolute))
	e.normalizeWhole(dst[start:])
	return dst
}
