package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"povel/internal/audio"
	"povel/internal/shared"
)

// spokenManifest has espeak-ng say each sentence, and returns a manifest that ends in the extra rows.
func spokenManifest(t *testing.T, sentences []string, extra string) string {
	t.Helper()
	content := "file\ttext\n"
	for i, sentence := range sentences {
		content += fmt.Sprintf("<b>clip %d.wav\t%s\n", i, sentence)
	}
	path := tempFile(t, "manifest.tsv", content+extra)
	for i, sentence := range sentences {
		clip := filepath.Join(filepath.Dir(path), fmt.Sprintf("<b>clip %d.wav", i))
		if err := exec.Command(shared.Program(t, "espeak-ng"), "-v", "sk", "-s", "140", "-w", clip, sentence).Run(); err != nil {
			t.Fatal(err)
		}
	}
	return path
}

func hissFile(t *testing.T) string {
	t.Helper()
	random, samples := rand.New(rand.NewPCG(1, 2)), make([]float32, audio.Rate)
	for i := range samples {
		samples[i] = random.Float32() - 0.5
	}
	var wav strings.Builder
	if err := audio.WriteWAV(&wav, samples, audio.Rate); err != nil {
		t.Fatal(err)
	}
	return tempFile(t, "hiss.wav", wav.String())
}

func decodeInto[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v: %s", err, text)
	}
	return value
}

func TestEvalScoresText(t *testing.T) {
	manifest := tempFile(t, "m.tsv", "file\ttext\tcommand\n"+
		"1\tzatvor strešné okno\t{\"device\":\"sunroof\",\"action\":\"close\"}\n2\totvor strešné okno\tnull\n")
	got := strings.Join(strings.Fields(mustCall(t, "", "eval", "--text", "--misses", manifest)), " ")
	for _, want := range []string{"false: 2 (line 3", "got: sunroof open", "command accuracy 100.00%", "false commands 100.00%"} {
		if !strings.Contains(got, want) {
			t.Errorf("got %s, want %q", got, want)
		}
	}
}

func TestEvalGoesOnAfterABadRecording(t *testing.T) {
	words := []string{"klimatizácia", "strešné okno", "navigácia", "teplota"}
	manifest := spokenManifest(t, words, "absent.wav\tteplota\n")
	type figures struct {
		WER      float64
		Unread   int
		Accuracy struct{ Count int }
		CPU      float64 `json:"cpu_per_audio_second"`
	}
	hypotheses := filepath.Join(t.TempDir(), "hyp.txt")
	args := []string{"eval", manifest, "--json", "--words", tempFile(t, "words", strings.Join(words, "\n")), "--hypotheses", hypotheses}
	got := call(t, "", args...)
	if f := decodeInto[figures](t, got.stdout); got.status != 1 || !strings.Contains(got.stderr, "manifest.tsv:6: ") || f.Accuracy.Count != 4 || f.Unread != 1 || f.CPU <= 0 {
		t.Errorf("got %+v", got)
	}
	if f := decodeInto[figures](t, mustCall(t, "", "wer", "--json", "--missing", "delete", manifest, hypotheses)); f.WER != 1.0/6 {
		t.Errorf("the hypotheses have a WER of %v, want 1/6", f.WER)
	}
	if f := decodeInto[figures](t, call(t, "", append(args, "--noise", hissFile(t), "--snr", "-40")...).stdout); f.Accuracy.Count > 2 {
		t.Errorf("%d words were heard through noise 40 dB above them", f.Accuracy.Count)
	}
}

func TestExperimentWritesBothTablesAndAReport(t *testing.T) {
	sentences := []string{"otvor okno", "zatvor zadné okno", "zapni rádio", "vypni zadné svetlo", "zapni predné svetlo", "otvor predné okno"}
	page := filepath.Join(t.TempDir(), "report.html")
	args := []string{
		"experiment", spokenManifest(t, sentences, ""), "--vocab", tempFile(t, "words", strings.Join(sentences, "\n")),
		"--noise", hissFile(t), "--snr", "20", "--folds", "3", "--sizes", "50", "--json", "-o", page,
	}
	out := mustCall(t, "", args...)
	r := decodeInto[struct {
		Quiet, Driving []struct {
			Words, Deletions int
			WER              float64
		}
	}](t, out)
	if len(r.Quiet) != 9 || len(r.Driving) != 8 {
		t.Fatalf("got %s", out)
	}
	if grammar, loop := r.Quiet[0], r.Quiet[1]; grammar.Words != 16 || grammar.Deletions < 4 || loop.WER >= grammar.WER {
		t.Errorf("the grammar must lose a word of each longer sentence, and the loop need not: %+v, %+v", grammar, loop)
	}
	if mustCall(t, "", args...) != out {
		t.Error("one seed gave two results")
	}
	html, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]bool{"<svg": true, "&lt;b&gt;clip 1.wav": true, "<b>clip": false, "NaN": false, "ZgotmplZ": false, "src=": false} {
		if strings.Contains(string(html), text) != want {
			t.Errorf("the report has %q: %v", text, !want)
		}
	}
}
