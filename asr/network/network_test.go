package network

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func mustBuiltin(tb testing.TB) *Model {
	tb.Helper()
	m, err := Builtin()
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

// readFloats reads a file that the recipe's reference.py wrote.
func readFloats(tb testing.TB, name string) []float32 {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		tb.Fatal(err)
	}
	values := make([]float32, len(data)/4)
	if _, err := binary.Decode(data, binary.LittleEndian, values); err != nil {
		tb.Fatal(err)
	}
	return values
}

func score(s Stream, pieces ...[]float32) (logProbs []float32) {
	emit := func(frame []float32) { logProbs = append(logProbs, frame...) }
	for _, piece := range pieces {
		s.Feed(piece, emit)
	}
	s.Finish(emit)
	return logProbs
}

func bestPath(m *Model, logProbs []float32) string {
	var path []string
	for frame := range slices.Chunk(logProbs, len(m.phones)) {
		path = append(path, m.phones[slices.Index(frame, slices.Max(frame))])
	}
	return strings.Join(slices.DeleteFunc(slices.Compact(path), func(p string) bool { return p == m.phones[0] }), " ")
}

func assertClose(t *testing.T, got, want []float32, tolerance float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("got %d values, want %d", len(got), len(want))
	}
	for i := range got {
		if !(math.Abs(float64(got[i]-want[i])) <= tolerance) {
			t.Fatalf("value %d is %v, want %v", i, got[i], want[i])
		}
	}
}

func TestAgreesWithPyTorch(t *testing.T) {
	got := score(mustBuiltin(t).NewStream(), readFloats(t, "speech.f32"))
	assertClose(t, got, readFloats(t, "logprobs.f32"), 0.005)
}

func TestDivisionOfTheAudioChangesNothing(t *testing.T) {
	s, speech := mustBuiltin(t).NewStream(), readFloats(t, "speech.f32")
	whole := score(s, speech)
	for _, size := range []int{1, 160, 3841, chunkSamples} {
		if !slices.Equal(score(s, slices.Collect(slices.Chunk(speech, size))...), whole) {
			t.Errorf("pieces of %d samples give another result", size)
		}
	}
}

func TestFrameCountAndDelay(t *testing.T) {
	m := mustBuiltin(t)
	s := m.NewStream()
	for samples, want := range map[int]int{0: 0, 1: 4, 320: 4, 321: 5, 3840: 15, 4039: 16, 4040: 16, 16000: 53} {
		if got := len(score(s, make([]float32, samples))) / len(m.Phones()); got != want {
			t.Errorf("%d samples give %d frames, want %d", samples, got, want)
		}
	}
	frames := 0
	for fed := 1; fed <= sampleRate; fed++ {
		s.Feed([]float32{0}, func([]float32) { frames++ })
		if delay := float64(fed)/sampleRate - float64(frames)*m.FrameSeconds(); delay > 0.253 {
			t.Fatalf("frame %d is %.3f s late", frames, delay)
		}
	}
}

func TestGainChangesNothing(t *testing.T) {
	s, speech := mustBuiltin(t).NewStream(), readFloats(t, "speech.f32")
	quiet := slices.Clone(speech)
	for i := range quiet {
		quiet[i] /= 100
	}
	assertClose(t, score(s, quiet), score(s, speech), 0.05)
}

func TestTimeInTheStreamChangesNothing(t *testing.T) {
	s, speech := mustBuiltin(t).NewStream(), readFloats(t, "speech.f32")
	// This is longer than the four layers can remember.
	pause := make([]float32, 20*chunkHops*hop)
	early := score(s, pause, speech)
	late := score(s, pause, pause, pause, pause, pause, pause, pause, speech)
	skipped := len(early) / 2
	assertClose(t, late[len(late)-skipped:], early[len(early)-skipped:], 0.005)
}

func TestSoundsThatAreNotSpeechGiveBlanks(t *testing.T) {
	m, random, rumble := mustBuiltin(t), rand.New(rand.NewPCG(1, 2)), 0.0
	for name, sample := range map[string]func(i int) float64{
		"silence":      func(int) float64 { return 0 },
		"offset":       func(int) float64 { return 0.2 },
		"hiss":         func(int) float64 { return 0.1 * random.NormFloat64() },
		"dither":       func(int) float64 { return math.Round(random.NormFloat64()) / 32768 },
		"rumble":       func(int) float64 { rumble = 0.99*rumble + 0.02*random.NormFloat64(); return rumble },
		"tone":         func(i int) float64 { return 0.5 * math.Sin(2*math.Pi*440*float64(i)/sampleRate) },
		"not a number": func(i int) float64 { return []float64{math.NaN(), math.Inf(1)}[i%2] },
	} {
		samples := make([]float32, 2*sampleRate)
		for i := range samples {
			samples[i] = float32(sample(i))
		}
		if heard := bestPath(m, score(m.NewStream(), samples)); heard != "" {
			t.Errorf("%s is heard as %q", name, heard)
		}
	}
}

func TestLoad(t *testing.T) {
	changed := func(at int, to ...byte) []byte {
		data := bytes.Clone(builtin)
		copy(data[at:], to)
		return data
	}
	for want, data := range map[string][]byte{
		"":                    builtin,
		"not a file of":       []byte("RIFF"),
		"in format 2":         changed(len(magic), 2),
		"cut short":           builtin[:len(builtin)/2],
		"file is cut short":   changed(len(magic)+4, 0xff, 0xff, 0xff, 0xff),
		"follow their end":    append(bytes.Clone(builtin), 0),
		"not a finite number": changed(len(builtin)-2, 0xff, 0xff),
	} {
		path := filepath.Join(t.TempDir(), "model.weights")
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Load(path); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %q", err, want)
		}
	}
}

// FuzzParse changes the header, the only part of the format that holds sizes.
func FuzzParse(f *testing.F) {
	const headerSize = 128
	f.Add(builtin[:headerSize])
	f.Fuzz(func(_ *testing.T, header []byte) {
		if m, err := parse(slices.Concat(header, builtin[headerSize:])); err == nil {
			score(m.NewStream(), make([]float32, hop))
		}
	})
}

func BenchmarkBuiltin(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		mustBuiltin(b)
	}
}

func BenchmarkSecondOfAudio(b *testing.B) {
	s, speech := mustBuiltin(b).NewStream(), readFloats(b, "speech.f32")
	b.ReportAllocs()
	for b.Loop() {
		s.Feed(speech[:sampleRate], func([]float32) {})
	}
}
