package network

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// firstSamples is a model whose one phone scores by the first sample of each frame.
type firstSamples struct {
	err error
}

func (f *firstSamples) Logits(samples []float32) (logits []float32, err error) {
	for at := 0; at < len(samples) && f.err == nil; at += frameSamples {
		logits = append(logits, 0, samples[at])
	}
	return logits, f.err
}

func hiss(seconds, level float64) []float32 {
	random, samples := rand.New(rand.NewPCG(uint64(seconds*100), 1)), make([]float32, int(seconds*sampleRate))
	for i := range samples {
		samples[i] = float32(level * random.NormFloat64())
	}
	return samples
}

func TestWindowsGiveEachFrameOnceAndInPlace(t *testing.T) {
	// Bursts this close together are all sound, so nothing is cut.
	samples := slices.Repeat(slices.Concat(hiss(0.15, 0.3), hiss(0.1, 0.001)), 220)
	m := newOutside(&firstSamples{}, frameSamples, []string{"", "a"})
	for _, s := range []Stream{m.NewStream(), m.NewLiveStream()} {
		var got []float32
		keep := func(frame []float32) { got = append(got, (frame[1]-frame[0])/softness) }
		for piece := range slices.Chunk(samples, 70001) {
			s.Feed(piece, keep)
			s.Peek(func([]float32) {})
		}
		s.Finish(keep)
		var want []float32
		for frame := range slices.Chunk(samples, frameSamples) {
			want = append(want, frame[0])
		}
		assertClose(t, got, want, 1e-4)
	}
}

func TestAFailureGivesSilenceAndIsReportedOnce(t *testing.T) {
	m := newOutside(&firstSamples{err: errors.New("out of memory")}, frameSamples, []string{"", "a"})
	s := m.NewStream()
	if heard := bestPath(m, score(s, hiss(1, 0.1))); heard != "" || s.Err() == nil || s.Err() != nil {
		t.Errorf("heard %q, or the error did not come once", heard)
	}
}

func TestGatheredOutputsAddUp(t *testing.T) {
	m := newOutside(nil, frameSamples, []string{"e", "", "ɛ", "ǃ", ""}).Gathered(map[string][]string{"e": {"e", "ɛ"}})
	got := make([]float32, 3)
	m.outside.gather(got, make([]float32, 5))
	assertClose(t, []float32{got[1] - got[0], got[1] - got[2]}, []float32{0, softness * math.Ln2}, 1e-6)
	if !slices.Equal(m.Phones(), []string{"<blank>", "e", "?"}) {
		t.Error(m.Phones())
	}
}

func TestSoundSpanKeepsTheSpeech(t *testing.T) {
	filters, speech := newMelFilters(), readFloats(t, "speech.f32")
	quieter := slices.Clone(speech)
	for i := range quieter {
		quieter[i] /= 3
	}
	pause := make([]float32, 2*sampleRate)
	for name, said := range map[string][]float32{"one sentence": speech, "and a quieter one": slices.Concat(speech, pause, quieter)} {
		samples := slices.Concat(pause, said, pause)
		add(samples, hiss(float64(len(samples)+1)/sampleRate, 0.002)[:len(samples)])
		from, to := soundSpan(&filters, samples)
		if lead, trail := float64(len(pause)-from)/sampleRate, float64(to-len(pause)-len(said))/sampleRate; lead < -0.1 || lead > 0.6 || trail < -0.1 || trail > 1 {
			t.Errorf("%s: %.2f s are kept before it and %.2f s after", name, lead, trail)
		}
	}
}
