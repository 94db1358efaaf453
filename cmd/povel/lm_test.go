package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func perplexityOf(t *testing.T, model, text string) (fit fitRecord) {
	t.Helper()
	if err := json.Unmarshal([]byte(mustCall(t, text, "lm", "ppl", "--json", model, "-")), &fit); err != nil {
		t.Fatal(err)
	}
	return fit
}

func TestLMTrainNamesItsSmoothing(t *testing.T) {
	model := filepath.Join(t.TempDir(), "m.arpa.gz")
	got := call(t, "Zapni rádio\nvypni rádio\n", "lm", "train", "-", "-o", model)
	if got.status != 0 || got.stdout != "" || !strings.Contains(got.stderr, "smoothing: witten-bell") {
		t.Fatalf("got %+v", got)
	}
	if fit := perplexityOf(t, model, "ZAPNI rádio\nzapni kúrenie\n"); fit.Words != 4 || fit.OOV != 1 || fit.Perplexity <= fit.KnownPerplexity {
		t.Errorf("got %+v", fit)
	}
	lines := strings.Split(mustCall(t, "\nzapni kúrenie\n", "lm", "ppl", "--per-sentence", model, "-"), "\n")
	if !strings.HasPrefix(lines[0], "2\t") || !strings.HasSuffix(lines[0], "\tzapni <unk>") || !strings.HasPrefix(lines[1], "perplexity ") {
		t.Errorf("got %q", lines)
	}
}

func TestLMGenerateIsTrainingOnItsSentences(t *testing.T) {
	vocab, text := tempFile(t, "words.txt", "zapni\nvypni\nRádio\nkúrenie\n"), tempFile(t, "random.txt", "")
	generated := mustCall(t, "", "lm", "generate", "--vocab", vocab, "--sentences", "30", "--seed", "4", "--write-sentences", text, "-o", "-")
	trained := mustCall(t, "", "lm", "train", text, "--vocab", vocab, "--order", "2", "--smoothing", "witten-bell", "-o", "-")
	if generated != trained || generated == mustCall(t, "", "lm", "generate", "--vocab", vocab, "--sentences", "30", "-o", "-") {
		t.Errorf("generated:\n%s\ntrained:\n%s", generated, trained)
	}
}

func TestLMAdapt(t *testing.T) {
	dir := t.TempDir()
	base, baseText, adapted, lexicon := filepath.Join(dir, "base"), filepath.Join(dir, "text"), filepath.Join(dir, "adapted"), filepath.Join(dir, "lexicon")
	mustCall(t, "", "lm", "generate", "--vocab", tempFile(t, "words", "zapni vypni rádio kúrenie"), "--sentences", "40", "--write-sentences", baseText, "-o", base)
	results := strings.Repeat(`{"text":"Zapni rádio!","confidence":0.9}`+"\n", 9) + `{"text":"vypni klímu 収","confidence":0.8}
{"text":"vypni stierače","confidence":0.2}`
	for _, flags := range [][]string{
		{"--method", "merge"},
		{"--method", "merge", "--weight", "2.5", "--base-text", baseText},
		{"--method", "interpolate", "--weight", "0.4"},
		{"--method", "interpolate", "--held-out", tempFile(t, "held", "zapni rádio\nvypni rádio\n")},
	} {
		got := call(t, results, append([]string{"lm", "adapt", base, "-", "-o", adapted, "--lexicon", lexicon}, flags...)...)
		if got.status != 0 || !strings.Contains(got.stderr, "left out 1 ") || !strings.Contains(got.stderr, "recognised: 収") {
			t.Fatalf("%v: got %+v", flags, got)
		}
		if before, after := perplexityOf(t, base, "zapni rádio"), perplexityOf(t, adapted, "zapni rádio"); after.Perplexity > 0.8*before.Perplexity {
			t.Errorf("%v: perplexity went from %v to %v", flags, before.Perplexity, after.Perplexity)
		}
		phones, err := os.ReadFile(lexicon)
		if err != nil || !strings.HasPrefix(string(phones), "klímu\tk l ") || perplexityOf(t, adapted, "klímu stierače").OOV != 1 {
			t.Errorf("%v: the new words are %q, %v", flags, phones, err)
		}
	}
}

func TestLMExitStatus(t *testing.T) {
	text, empty, out := tempFile(t, "text", "a b\n"), tempFile(t, "empty", "\n"), filepath.Join(t.TempDir(), "out")
	for _, c := range []struct {
		status int
		args   []string
	}{
		{2, []string{"train", text}},
		{2, []string{"train", text, "-o", out, "--order", "6"}},
		{2, []string{"train", text, "-o", out, "--smoothing", "good-turing"}},
		{2, []string{"generate", "-o", out}},
		{2, []string{"generate", "--vocab", text, "--sentences", "0", "-o", out}},
		{2, []string{"adapt", text, text, "-o", out, "--method", "mix"}},
		{2, []string{"adapt", text, text, "-o", out, "--weight", "1.5"}},
		{2, []string{"adapt", text, text, "-o", out, "--weight", "0.5", "--held-out", text}},
		{1, []string{"train", empty, "-o", out}},
		{1, []string{"generate", "--vocab", empty, "-o", out}},
		{1, []string{"ppl", text, text}},
	} {
		if got := call(t, "", append([]string{"lm"}, c.args...)...); got.status != c.status || got.stdout != "" {
			t.Errorf("%v: got %+v, want status %d", c.args, got, c.status)
		}
	}
	if _, err := os.Stat(out); err == nil {
		t.Error("a failed call left a model")
	}
}

func TestLMGenerateFromDictionaries(t *testing.T) {
	model := filepath.Join(t.TempDir(), "m.arpa")
	mustCall(t, "", "lm", "generate", "--stock", "-o", model)
	if fit := perplexityOf(t, model, "zapni rádio\nnastav teplotu na dvadsať stupňov\n"); fit.OOV != 0 {
		t.Errorf("got %+v", fit)
	}
}

func TestModelInWindows1250IsNamed(t *testing.T) {
	model := tempFile(t, "old.arpa", "\\data\\\nngram 1=2\n\\1-grams:\n-0.3 r\xe1dio\n-0.3 </s>\n\\end\\\n")
	for args, status := range map[string]int{"lm ppl MODEL -": 0, "lm adapt MODEL - -o -": 1, "recognize --lm MODEL -": 1} {
		got := call(t, "rádio\n", strings.Fields(strings.Replace(args, "MODEL", model, 1))...)
		if got.status != status || !strings.Contains(got.stderr, `"r\xe1dio" is not UTF-8`) {
			t.Errorf("%s: got %+v", args, got)
		}
	}
}
