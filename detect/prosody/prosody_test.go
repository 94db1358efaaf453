package prosody

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"povel/internal/audio"
)

// syllables makes four vowels a second, with a resonance at 600 Hz, between half seconds of white noise.
func syllables(pitch, level, noise float64) []float32 {
	random := rand.New(rand.NewPCG(1, 0))
	samples := make([]float32, 3*audio.Rate)
	for i := range samples {
		t := float64(i) / audio.Rate
		var v float64
		for hz := pitch; hz < 3000 && t > 0.5 && t < 2.5; hz += pitch {
			v += math.Sin(2*math.Pi*hz*t) / math.Hypot(1, (hz-600)/80)
		}
		samples[i] = float32(v*math.Abs(math.Sin(4*math.Pi*t))*math.Pow(10, level/20) + random.NormFloat64()*math.Pow(10, noise/20))
	}
	return samples
}

func analyse(samples []float32) (frames []Frame) {
	a := NewAnalyser(func(f Frame) { frames = append(frames, f) })
	a.Feed(samples)
	a.Finish()
	return frames
}

func measure(t *testing.T, samples []float32) Phrase {
	t.Helper()
	p, ok := Measure(samples)
	if !ok {
		t.Fatal("no voice found")
	}
	return p
}

func TestMeasuresOfAKnownSound(t *testing.T) {
	m := measure(t, syllables(120, -20, -70)).Measures
	for k, want := range map[int][2]float64{Pitch: {Semitones(120), 0.1}, Formant: {Semitones(600), 1}, Rate: {4, 0.2}, Duration: {math.Log(2), 0.05}, Pauses: {0, 0.01}} {
		if math.Abs(m[k]-want[0]) > want[1] {
			t.Errorf("measure %d is %.2f, want %.2f", k, m[k], want[0])
		}
	}
	for _, samples := range [][]float32{nil, {1}, make([]float32, audio.Rate), syllables(120, -200, -30)} {
		if _, ok := Measure(samples); ok {
			t.Errorf("a voice in %d samples of silence or noise", len(samples))
		}
	}
}

func TestChunksGiveWhatTheWholeGives(t *testing.T) {
	samples := syllables(150, -20, -50)
	var frames []Frame
	a := NewAnalyser(func(f Frame) { frames = append(frames, f) })
	for chunk := range slices.Chunk(samples, 137) {
		a.Feed(chunk)
	}
	if len(frames) < 275 {
		t.Errorf("only %d of 300 frames came before the end", len(frames))
	}
	if a.Finish(); len(frames) != 300 || !slices.EqualFunc(frames, analyse(samples), func(a, b Frame) bool {
		return a.Pitch == b.Pitch && a.Bands == b.Bands && math.Abs(a.Formant-b.Formant) < 1
	}) {
		t.Error("the frames differ")
	}
}

func TestNoiseExplainsLouderSpeech(t *testing.T) {
	var n Norm
	loud := measure(t, syllables(138, -22, -55))
	for i := range 5 {
		if i == 0 && n.Raised(loud) != 0 {
			t.Error("raised, for an unknown speaker")
		}
		n.Add(measure(t, syllables(118+float64(i), -30, -55)))
	}
	if got := n.Raised(loud); got < 0.9 {
		t.Errorf("louder and higher in the same noise is raised by only %.2f", got)
	}
	if got := n.Raised(measure(t, syllables(138, -22, -39))); got > 0 {
		t.Errorf("the same speech in 16 dB more noise is raised by %.2f", got)
	}
}
