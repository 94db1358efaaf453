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

func FuzzConfig(f *testing.F) {
	f.Add("feature_type MFCC\nfeature_len 1\ncontext_len 1\ninput_nodes 1\nhidden_nodes 1\noutput_nodes 1\nhidden_layers 1\n"+
		"W1 w\nB1 w\noutput_W w\noutput_B w\nstate_prior p\nstate_prior_factor 2\nstate_prior_log10nize yes\n", "0 0.5\n")
	f.Fuzz(func(t *testing.T, config, prior string) {
		if strings.ContainsAny(config, `/\`) {
			t.Skip("it could leave the folder")
		}
		t.Chdir(t.TempDir())
		for name, text := range map[string]string{"c": config, "p": prior, "w": "\x93NUMPY\x01\x00\x13\x00'descr':'<f4',(1,1)\x00\x00\x80\x3f"} {
			must(0, os.WriteFile(name, []byte(text), 0o600))
		}
		c, err := ReadConfig("c")
		if err != nil {
			return
		}
		if n, err := c.Load(); err == nil {
			s := n.NewStream(func(scores []float32) {
				if math.IsNaN(float64(scores[0])) {
					t.Error("a score is not a number")
				}
			})
			s.Feed([]float32{1})
			s.Finish()
		}
	})
}
