package network

import (
	"cmp"
	"slices"
)

// A pace says, in samples, how a windowStream cuts audio: each step is scored
// with some audio before and after it. All are multiples of every model's stride.
type pace struct{ before, step, after int }

const eightyMilliseconds = sampleRate * 80 / 1000

var (
	wholeUtterances = pace{before: 20 * eightyMilliseconds, step: 175 * eightyMilliseconds, after: 20 * eightyMilliseconds}
	promptly        = pace{before: 20 * eightyMilliseconds, step: 5 * eightyMilliseconds, after: 3 * eightyMilliseconds}
)

// A windowStream is the Stream of a model that cannot stream. Overlapping
// windows keep its time and memory in proportion to the audio.
type windowStream struct {
	*outside
	pace
	samples []float32
	done    int // of those, the ones whose frames have been emitted
	err     error
}

func (s *windowStream) Feed(samples []float32, emit func(logProbs []float32)) {
	for _, v := range samples {
		if s.samples = append(s.samples, finite(v)); len(s.samples) == s.done+s.step+s.after {
			s.score(s.done+s.step, emit)
			dropped := max(0, s.done+s.step-s.before)
			s.samples, s.done = slices.Delete(s.samples, 0, dropped), s.done+s.step-dropped
		}
	}
}

func (s *windowStream) Peek(emit func(logProbs []float32)) { s.score(len(s.samples), emit) }

func (s *windowStream) Finish(emit func(logProbs []float32)) {
	s.Peek(emit)
	s.Reset()
}

func (s *windowStream) Reset() { s.samples, s.done = s.samples[:0], 0 }

func (s *windowStream) Err() (err error) {
	err, s.err = s.err, nil
	return err
}

// score emits a frame for each stride from done to end.
func (s *windowStream) score(end int, emit func(logProbs []float32)) {
	from, to := soundSpan(s.mel, s.samples)
	from -= from % s.stride
	var logits []float32
	if from < end && to > s.done {
		var err error
		logits, err = s.Logits(s.samples[from:to])
		s.err = cmp.Or(s.err, err)
	}
	logProbs, width := make([]float32, len(s.phones)), len(s.outputs)
	for at := s.done; at < end; at += s.stride {
		if first := (at - from) / s.stride * width; first >= 0 && first < len(logits) {
			s.gather(logProbs, logits[first:first+width])
		} else {
			for p := range logProbs {
				logProbs[p] = softness * leastLogProb
			}
			logProbs[0] = 0
		}
		emit(logProbs)
	}
}
