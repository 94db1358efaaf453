package network

import (
	"math"

	"gonum.org/v1/gonum/dsp/fourier"
)

const (
	frameSamples = 2 * hop
	// leadSamples is how much of a chunk's audio lies before its first frame.
	leadSamples = context*hop + window/2
	// chunkSamples is all the audio that one chunk reads.
	chunkSamples = (spectra-1)*hop + window
)

// Stream scores one recording after another as their audio arrives.
type Stream struct {
	analyser analyser
	encoder  *encoder
	samples  [chunkSamples]float32
	filled   int
}

// NewStream starts a recording.
func (m *Model) NewStream() *Stream {
	s := &Stream{analyser: analyser{filters: &m.mel, fft: fourier.NewFFT(window)}, encoder: newEncoder(m)}
	s.reset()
	return s
}

func (s *Stream) reset() {
	clear(s.samples[:leadSamples])
	s.filled, s.analyser.level, s.encoder.frame = leadSamples, lowestLevel, 0
}

// Feed takes 16 kHz mono samples in -1..1; one that is not finite counts as 0.
// It calls emit for each finished frame with the natural logarithm of each
// phone's probability, in a slice that is valid only during the call. Frames
// come twelve at a time, at most 253 ms after their audio.
func (s *Stream) Feed(samples []float32, emit func(logProbs []float32)) {
	for _, v := range samples {
		if math.IsNaN(float64(v - v)) {
			v = 0
		}
		s.samples[s.filled] = v
		if s.filled++; s.filled == chunkSamples {
			s.score(chunkFrames, emit)
		}
	}
}

// Finish emits the remaining frames and readies the stream for a new recording.
// Unless there was no audio, three frames follow its end, in which the network
// can finish a clipped last phone.
func (s *Stream) Finish(emit func(logProbs []float32)) {
	if pending := s.filled - leadSamples; pending > 0 {
		for left := (pending+frameSamples-1)/frameSamples + tailFrames; left > 0; left -= chunkFrames {
			clear(s.samples[s.filled:])
			s.score(min(left, chunkFrames), emit)
		}
	}
	s.reset()
}

// score emits the first frames of the buffered chunk and moves on to the next.
func (s *Stream) score(frames int, emit func(logProbs []float32)) {
	logProbs := s.encoder.encode(s.analyser.analyse(s.samples[:]))
	s.filled = copy(s.samples[:], s.samples[chunkHops*hop:])
	phones := len(logProbs) / chunkFrames
	for i := range frames {
		emit(logProbs[i*phones : (i+1)*phones : (i+1)*phones])
	}
}
