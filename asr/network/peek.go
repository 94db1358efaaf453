package network

// Peek emits the frames whose audio has been fed but whose chunk is not yet
// whole, as if silence followed. Feed later emits them again, for good.
func (s *Stream) Peek(emit func(logProbs []float32)) {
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

// Reset drops the recording so far, and readies the stream for a new one.
func (s *Stream) Reset() { s.reset() }
