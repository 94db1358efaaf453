package network

import "math"

const (
	frameSamples = 2 * hop
	// leadSamples is how much of a chunk's audio lies before its first frame.
	leadSamples = context*hop + window/2
	// chunkSamples is all the audio that one chunk reads.
	chunkSamples = (spectra-1)*hop + window
)

// A chunkStream is the Stream of the built-in architecture. Frames come twelve
// at a time, at most 253 ms after their audio.
type chunkStream struct {
	analyser analyser
	encoder  *encoder
	samples  [chunkSamples]float32
	filled   int
}

func newChunkStream(m *weights) *chunkStream {
	s := &chunkStream{analyser: newAnalyser(&m.mel), encoder: newEncoder(m)}
	s.Reset()
	return s
}

func (s *chunkStream) Reset() {
	clear(s.samples[:leadSamples])
	s.filled, s.analyser.level, s.encoder.frame = leadSamples, lowestLevel, 0
}

func (s *chunkStream) Feed(samples []float32, emit func(logProbs []float32)) {
	for _, v := range samples {
		s.samples[s.filled] = finite(v)
		if s.filled++; s.filled == chunkSamples {
			s.score(chunkFrames, emit)
		}
	}
}

// Finish adds three frames after any audio, in which the network can finish a clipped last phone.
func (s *chunkStream) Finish(emit func(logProbs []float32)) {
	if pending := s.filled - leadSamples; pending > 0 {
		for left := (pending+frameSamples-1)/frameSamples + tailFrames; left > 0; left -= chunkFrames {
			clear(s.samples[s.filled:])
			s.score(min(left, chunkFrames), emit)
		}
	}
	s.Reset()
}

// score emits the first frames of the buffered chunk and moves on to the next.
func (s *chunkStream) score(frames int, emit func(logProbs []float32)) {
	logProbs := s.encoder.encode(s.analyser.analyse(s.samples[:]))
	s.filled = copy(s.samples[:], s.samples[chunkHops*hop:])
	phones := len(logProbs) / chunkFrames
	for i := range frames {
		emit(logProbs[i*phones : (i+1)*phones : (i+1)*phones])
	}
}

// Peek scores the unfinished chunk as if silence followed.
func (s *chunkStream) Peek(emit func(logProbs []float32)) {
	frames := min((s.filled-leadSamples+frameSamples-1)/frameSamples, chunkFrames)
	if frames <= 0 {
		return
	}
	// What the encoder remembers of this chunk is overwritten when it is scored again.
	samples, filled, level, frame := s.samples, s.filled, s.analyser.level, s.encoder.frame
	clear(s.samples[s.filled:])
	s.score(frames, emit)
	s.samples, s.filled, s.analyser.level, s.encoder.frame = samples, filled, level, frame
}

func (s *chunkStream) Err() error { return nil }

func finite(v float32) float32 {
	if math.IsNaN(float64(v - v)) {
		return 0
	}
	return v
}
