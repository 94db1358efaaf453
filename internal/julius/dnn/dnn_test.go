package dnn

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"povel/asr/mfcc"
	"povel/internal/audio"
	"povel/internal/julius/param"
	"povel/internal/shared"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestScoresAreJuliusOwn(t *testing.T) {
	c := must(ReadConfig(shared.Path(t, "julius/dnn/dnnconf")))
	analysis := mfcc.Default()
	analysis.Channels = 26
	samples := must(audio.ReadFile(shared.Path(t, "julius/features/cen3-fcaw-b.wav")))
	features := must(mfcc.New(analysis, c.FeatureKind, c.FeatureLen)).Whole(nil, samples)
	want := must(param.Read(shared.Path(t, "julius/dnn/outprob.htk"))).Values

	var got []float32
	stream := must(c.Load()).NewStream(func(scores []float32) { got = append(got, scores...) })
	for range 2 {
		got = nil
		for frame := range slices.Chunk(features, c.FeatureLen) {
			stream.Feed(frame)
		}
		stream.Finish()
		if !slices.EqualFunc(got, want, func(a, b float32) bool { return math.Abs(float64(a-b)) < 0.001 }) {
			t.Fatalf("%d scores from %v, want %d from %v", len(got), got[:8], len(want), want[:8])
		}
	}
}

func TestADamagedFileIsNamed(t *testing.T) {
	for _, name := range []string{"dnnconf", "W1.npy", "Bo.npy", "prior"} {
		dir := t.TempDir()
		if err := os.CopyFS(dir, os.DirFS(shared.Path(t, "julius/dnn"))); err != nil {
			t.Fatal(err)
		}
		path := filepath.Join(dir, name)
		if err := os.Truncate(path, must(os.Stat(path)).Size()/2+1); err != nil {
			t.Fatal(err)
		}
		c, err := ReadConfig(filepath.Join(dir, "dnnconf"))
		if err == nil {
			_, err = c.Load()
		}
		if err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func FuzzParseNPY(f *testing.F) {
	f.Add([]byte("\x93NUMPY\x01\x00\x1d\x00{'descr':'<f4','shape':(2,1)}\x00\x00\x80\x3f\x00\x00\x00\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if values, err := parseNPY(data, 2, 1); err == nil && len(values) != 2 {
			t.Errorf("got %v", values)
		}
	})
}
