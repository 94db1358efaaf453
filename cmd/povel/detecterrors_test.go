package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"povel/internal/detect/study"
	"povel/internal/shared"
)

// reactionSet writes a manifest of four speakers' turns, in which an error shows faintly in both tables.
func reactionSet(t *testing.T) string {
	random := rand.New(rand.NewPCG(1, 0))
	var tables [2]string
	for k := range tables {
		text := "time,a,b\n"
		for i := range 48 * 6 {
			text += fmt.Sprintf("%d,%.2f,%.2f\n", i, random.NormFloat64()+1.2*float64(i/6%2), random.NormFloat64())
		}
		tables[k] = tempFile(t, "features.csv", text)
	}
	text := "speaker\terror\tface\tvoice\tstart\tend\n"
	for i := range 48 {
		text += fmt.Sprintf("s%d\t%d\t%s\t%s\t%d\t%d\n", i/12, i%2, tables[0], tables[1], 6*i, 6*i+6)
	}
	return tempFile(t, "set.tsv", text)
}

func TestDetectEvalTrainRun(t *testing.T) {
	set, dir := reactionSet(t), t.TempDir()
	chart, model := filepath.Join(dir, "roc.svg"), filepath.Join(dir, "model.json")
	var result struct{ Curves []study.Curve }
	if err := json.Unmarshal([]byte(mustCall(t, "", "detect", "eval", "--json", "--chart", chart, set)), &result); err != nil {
		t.Fatal(err)
	}
	areas := map[string]float64{}
	for _, c := range result.Curves {
		areas[c.Name] = c.AUC
	}
	if min(areas["hmm sum"], areas["hmm product"], areas["hcrf sum"], areas["hcrf product"]) < 0.93 || areas["time alone"] > 0.65 {
		t.Error(areas)
	}
	if svg, _ := os.ReadFile(chart); strings.Count(string(svg), "<polyline") != len(areas) {
		t.Errorf("the chart lacks some of %d curves: %.300s", len(areas), svg)
	}
	mustCall(t, "", "detect", "train", set, "-o", model)
	var wrong int
	for i, line := range strings.Split(strings.TrimSpace(mustCall(t, "", "detect", "run", "--json", "--detector", model, set)), "\n") {
		if strings.Contains(line, `"flagged":true`) != (i%2 == 1) {
			wrong++
		}
	}
	if wrong > 4 {
		t.Errorf("%d of 48 turns are misjudged", wrong)
	}
	if got := call(t, "", "listen", "--page", "none", "--audio", "-", "--detector", model); got.status != 1 {
		t.Errorf("the head unit took a detector of tables: %+v", got)
	}
}

func TestDetectRunOnWords(t *testing.T) {
	set := tempFile(t, "set.csv", "Drive 1\nSpeaker;Heard;Confidence;Next\na;otvor okno;0,9;Nie, to nie.\na;otvor okno;0,9;\na;zapni rádio;0,5;zapni rádio\n")
	if got, want := mustCall(t, "", "detect", "run", set), "1\t0.90\twords\n2\t0.06\t\n3\t0.60\trepetition\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDetectNamesWhatIsWrongWithAManifest(t *testing.T) {
	for content, want := range map[string]string{
		"file\ttext\n":                                 "set.tsv:1: no header with the columns speaker, error",
		"speaker\terror\tnext\na\tmaybe\tnie\n":        `set.tsv:2: the column "error" holds "maybe"`,
		"speaker\terror\tconfidence\na\t1\t80\n":       "set.tsv:2: the confidence is 80",
		"speaker\terror\tvoice\na\t1\tgone.wav\n":      "gone.wav",
		"speaker\terror\tnext\na\t1\tnie\na\t0\táno\n": "two or more speakers",
		"speaker\terror\tnext\na\t1\tnie\nb\t1\táno\n": "both errors and right turns",
	} {
		if got := call(t, "", "detect", "eval", tempFile(t, "set.tsv", content)); got.status != 1 || !strings.Contains(got.stderr, want) {
			t.Errorf("%q: got %+v, want %q", content, got, want)
		}
	}
}

func TestDetectVoiceGoesOnAfterABadFile(t *testing.T) {
	angry := shared.Path(t, "emotion/audio/03a01Wa.flac")
	got := call(t, "", "detect", "voice", "--json", tempFile(t, "bad.wav", "no sound"), angry)
	var line struct {
		File, Emotion string
		Agitation     float64
	}
	if err := json.Unmarshal([]byte(got.stdout), &line); err != nil || got.status != 1 || line.File != angry || line.Emotion != "anger" || line.Agitation < 0.5 {
		t.Errorf("%+v, %v", got, err)
	}
}
