package network

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestPeekingReachesTheEndAndChangesNothing(t *testing.T) {
	random, samples := rand.New(rand.NewPCG(1, 0)), make([]float32, 2*sampleRate)
	for i := range samples {
		samples[i] = 0.1 * float32(random.NormFloat64())
	}
	m := mustBuiltin(t)
	s, fed := m.NewStream(), 0
	var got []float32
	keep := func(frame []float32) { got = append(got, frame...) }
	for piece := range slices.Chunk(samples, 5*frameSamples) {
		s.Feed(piece, keep)
		fed += 5
		frames := len(got) / len(m.phones)
		if s.Peek(func([]float32) { frames++ }); frames != fed {
			t.Fatalf("%d frames for the audio of %d", frames, fed)
		}
	}
	if s.Finish(keep); !slices.Equal(got, score(m.NewStream(), samples)) {
		t.Error("peeking changed the scores")
	}
}
