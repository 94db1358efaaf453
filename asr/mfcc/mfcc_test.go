package mfcc

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"povel/internal/shared"
)

func readFile(tb testing.TB, path string) []byte {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

// speech returns the samples of a plain 16-bit WAV file among Julius' reference features.
func speech(tb testing.TB, name string) (samples []float32) {
	for pair := range slices.Chunk(readFile(tb, shared.Path(tb, "julius/features/"+name+".wav"))[44:], 2) {
		samples = append(samples, float32(int16(binary.LittleEndian.Uint16(pair)))/fullScale)
	}
	return samples
}

func extractor(tb testing.TB, kindName string, dim int, options string) *Extractor {
	tb.Helper()
	c := Default()
	for args := strings.Fields(options); len(args) > 0; {
		n := 1 + len(new(Config).options()[args[0]].targets)
		if err := c.Set(args[0], args[1:n]...); err != nil {
			tb.Fatal(err)
		}
		args = args[n:]
	}
	kind, _ := ParseKind(kindName)
	e, err := New(c, kind, dim)
	if err != nil {
		tb.Fatal(err)
	}
	return e
}

func wantClose(t *testing.T, got, want []float32, tolerance float64) {
	t.Helper()
	if len(got) != len(want) || len(want) == 0 {
		t.Fatalf("got %d values, want %d", len(got), len(want))
	}
	worst := 0.0
	for i := range got {
		worst = max(worst, math.Abs(float64(got[i]-want[i])))
	}
	if t.Logf("largest difference %.5f", worst); !(worst <= tolerance) {
		t.Errorf("that is above %g", tolerance)
	}
}

func TestRecordedFeatures(t *testing.T) {
	for _, name := range []string{"cen3-fcaw-b", "cen6-marh-b", "cen7-fjlp-b"} {
		samples := speech(t, name)
		live := extractor(t, "MFCC_0_D_N_Z", 25, "-fbank 26")
		for form, got := range map[string][]float32{
			"batch":      extractor(t, "MFCC_0_D_N_Z", 25, "-fbank 26").Whole(nil, samples),
			"live":       live.Finish(live.Feed(nil, samples)),
			"mfcc_d_a_0": extractor(t, "MFCC_D_A_0", 39, "-fbank 20").Whole(nil, samples),
		} {
			t.Run(name+"."+form, func(t *testing.T) {
				var want []float32
				for _, field := range strings.Fields(string(readFile(t, shared.Path(t, "julius/features/"+name+"."+form+".txt")))) {
					v, _ := strconv.ParseFloat(field, 32)
					want = append(want, float32(v))
				}
				wantClose(t, got, want, 0.01)
			})
		}
	}
}

// noiseWithGaps has runs of zeros on both sides of the length that is stripped.
func noiseWithGaps(random *rand.Rand) (gappy, stripped []float32) {
	for range 40 {
		burst := make([]float32, 1+random.IntN(600))
		for i := range burst {
			burst[i] = 0.01 + random.Float32()/2
		}
		gap := make([]float32, random.IntN(2*stripRun))
		gappy, stripped = slices.Concat(gappy, burst, gap), append(stripped, burst...)
		if len(gap) < stripRun {
			stripped = append(stripped, gap...)
		}
	}
	return gappy, stripped
}

func TestCutsAndStrippedZerosChangeNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	const options = "-zmean -enormal -cvn -delwin 3"
	cut, whole := extractor(t, "MFCC_E_D_A_Z", 39, options), extractor(t, "MFCC_E_D_A_Z", 39, options+" -nostrip")
	for range 20 {
		gappy, stripped := noiseWithGaps(random)
		var got []float32
		for part := range slices.Chunk(gappy, 1+random.IntN(1<<random.IntN(12))) {
			got = cut.Feed(got, part)
		}
		wantClose(t, cut.Finish(got), whole.Finish(whole.Feed(nil, stripped)), 0)
	}
}

func TestAudioShorterThanAFrameGivesNothing(t *testing.T) {
	e := extractor(t, "MFCC_E_D_A_Z", 39, "-enormal -cvn -zmean")
	for _, samples := range [][]float32{nil, {0.1, 0.2}, make([]float32, 5000)} {
		if got := e.Finish(e.Feed(e.Whole(nil, samples), samples)); len(got) != 0 {
			t.Errorf("%d samples gave %d values", len(samples), len(got))
		}
	}
}

func BenchmarkWhole(b *testing.B) {
	samples, e := speech(b, "cen7-fjlp-b"), extractor(b, "MFCC_0_D_N_Z", 25, "-fbank 26")
	var vectors []float32
	for b.Loop() {
		vectors = e.Whole(vectors[:0], samples)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(vectors)/25), "ns/frame")
}

func TestGatheringGivesWhatWholeGives(t *testing.T) {
	random, samples := rand.New(rand.NewPCG(1, 2)), make([]float32, (leadSeconds+5)*2000)
	for i := range samples {
		samples[i] = float32(random.IntN(2000)*(i/100%5)) / fullScale // with an offset, and runs of zeros
	}
	for _, options := range []string{"", "-zmean", "-sscalc -zmean -cvn"} {
		e := extractor(t, "MFCC_E_D_Z", 26, "-smpFreq 2000 -fsize 50 -fshift 20 "+options)
		for _, utterance := range [][]float32{samples, samples[:3000]} {
			want := e.Whole(nil, utterance)
			for part := range slices.Chunk(utterance, 777) {
				e.Gather(part)
			}
			wantClose(t, e.Whole(nil, nil), want, 1e-3)
		}
	}
}
