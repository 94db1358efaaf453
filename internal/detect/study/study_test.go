package study

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"povel/detect/affect"
	"povel/detect/prosody"
	"povel/detect/reaction"
	"povel/internal/audio"
	"povel/internal/shared"
)

func TestAUCCountsOrderedPairs(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	var scores []float64
	var labels []bool
	for i := range 80 {
		scores, labels = append(scores, float64(random.IntN(5)+i%2)), append(labels, i%2 == 1)
	}
	var ordered float64
	for i := 1; i < len(scores); i += 2 {
		for j := 0; j < len(scores); j += 2 {
			ordered += min(max(0.5+scores[i]-scores[j], 0), 1)
		}
	}
	if got := auc(scores, labels); math.Abs(got-ordered/1600) > 1e-12 {
		t.Errorf("AUC %v, by pairs %v", got, ordered/1600)
	}
}

func TestNoSpeakerIsOnBothSides(t *testing.T) {
	speakers, tested := []string{"a", "b", "a", "c", "d", "b", "e"}, 0
	for _, f := range bySpeaker(speakers, 3, func(s string) string { return s }) {
		for _, i := range f.test {
			if tested++; slices.Contains(f.train, speakers[i]) {
				t.Errorf("%s is trained on and tested", speakers[i])
			}
		}
	}
	if tested != len(speakers) {
		t.Errorf("%d of %d tested", tested, len(speakers))
	}
}

func TestCuesBeatTheRecognisersScoreOnRealCalls(t *testing.T) {
	turns, err := ReadTurns(t.Context(), shared.Path(t, "reactions/dstc2-turns.tsv"), Options{})
	if err != nil {
		t.Fatal(err)
	}
	curves, err := Evaluate(turns, func() {})
	areas := map[string]float64{}
	for _, c := range curves {
		areas[c.Name] = c.AUC
	}
	if err != nil || areas[confidenceAlone] < 0.83 || areas[allCues] <= max(areas[confidenceAlone], 0.84) {
		t.Error(areas, err)
	}
}

func TestAgitationWhileDriving(t *testing.T) {
	noise, err := audio.ReadNoise(shared.Path(t, "noise/cabin.flac"))
	if err != nil {
		t.Fatal(err)
	}
	files, _ := filepath.Glob(filepath.Join(shared.Path(t, "emotion/audio"), "??a0[12][WN]*"))
	var scores, drift []float64
	var angry []bool
	model := affect.StockVoice()
	for _, file := range files {
		samples, err := audio.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		samples = slices.Concat(make([]float32, audio.Rate/3), samples, make([]float32, audio.Rate/3))
		quiet, _ := prosody.Measure(samples)
		p, ok := prosody.Measure(noise.Mix(samples, 5, filepath.Base(file)))
		if !ok {
			t.Fatalf("%s: no voice in the noise", file)
		}
		scores, angry = append(scores, model.Agitation(affect.SoundOf(p))), append(angry, filepath.Base(file)[5] == 'W')
		drift = append(drift, math.Abs(p.Measures[prosody.Pitch]-quiet.Measures[prosody.Pitch]))
	}
	area, pitch := auc(scores, angry), prosody.Quantile(0.9, drift)
	if t.Logf("%d utterances: AUC %.3f; the pitch of nine in ten is within %.1f semitones", len(files), area, pitch); area < 0.85 || pitch > 2 {
		t.Fail()
	}
}

func TestEmotionOfUnseenSpeakers(t *testing.T) {
	data, err := ReadUtterances(shared.Path(t, "emotion/manifest.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	if s, err := EvaluateEmotion(data); err != nil || s.Accuracy < 0.85 || s.AgitationAUC < 0.85 || s.Baseline < 0.5 {
		t.Errorf("%+v, %v", s, err)
	}
}

// Whatever is read must also train and be judged.
func FuzzTurns(f *testing.F) {
	const lines = `{"v":1,"time":0.5,"tracked":true}` + "\n" + `{"v":1,"time":1.5,"tracked":true,"pose":{"yaw":9}}`
	f.Add("speaker;error;voice;face;start;end;confidence;next\n"+strings.Repeat("a;1;t.csv;f.jsonl;0;2;0,5;nie\nb;0;t.csv;;1;;;\n", 3), "time,x\n1,2\n0,1\n", lines)
	f.Add("call\tcaller\tturn\theard\tscore\tmisheard\n1\ta\t0\tyes\t-1\t1\n1\ta\t1\tno\t0\t0\n", "", "")
	f.Fuzz(func(t *testing.T, rows, table, lines string) {
		if strings.ContainsAny(rows, `/\`) {
			t.Skip("it could leave the folder")
		}
		t.Chdir(t.TempDir())
		t.Setenv("PATH", "") // no camera program
		for name, text := range map[string]string{"rows": rows, "t.csv": table, "f.jsonl": lines} {
			if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		turns, err := ReadTurns(t.Context(), "rows", Options{})
		if err != nil {
			return
		}
		if m, err := Train(turns, reaction.HMM, reaction.Product); err == nil {
			if p, _ := m.Judge(turns[0].Sample); !(p >= 0 && p <= 1) {
				t.Errorf("the probability is %v", p)
			}
		}
	})
}
