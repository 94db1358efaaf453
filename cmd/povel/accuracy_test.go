package main

import (
	"path/filepath"
	"testing"

	"povel/internal/shared"
)

type rate struct{ Rate float64 }

type accuracy struct {
	WER      float64
	Accuracy rate
	Commands rate `json:"command_accuracy"`
	Wrong    rate `json:"wrong_commands"`
	False    rate `json:"false_commands"`
	Curve    struct {
		Error float64 `json:"calibration_error"`
	}
}

func TestAccuracyOnOutsideData(t *testing.T) {
	measure := func(args ...string) accuracy {
		return decodeInto[accuracy](t, mustCall(t, "", append([]string{"eval", "--json"}, args...)...))
	}
	commands, lists := shared.Path(t, "commands/manifest.tsv"), shared.Path(t, "commands/lists")
	noise := "--noise=" + shared.Path(t, "noise/cabin.flac")
	if got := measure(commands, "--lists", lists, "--text"); got.Commands.Rate < 0.97 || got.False.Rate > 0.01 {
		t.Errorf("commands as text: %+v", got)
	}
	if got := measure(commands, "--lists", lists); got.Commands.Rate < 0.97 || got.Wrong.Rate > 0.01 || got.False.Rate > 0.01 {
		t.Errorf("commands in quiet: %+v", got)
	}
	got := measure(commands, "--lists", lists, "--curve", noise)
	if got.Commands.Rate < 0.93 || got.Wrong.Rate > 0.02 || got.False.Rate > 0.01 || got.Curve.Error == 0 || got.Curve.Error > 0.05 {
		t.Errorf("commands while driving: %+v", got)
	}
	words := []string{shared.Path(t, "human-words/manifest.tsv"), "--words", shared.Path(t, "human-words/words.txt")}
	if quiet, driving := measure(words...), measure(append(words, noise)...); quiet.Accuracy.Rate < 0.98 || driving.Accuracy.Rate < 0.95 {
		t.Errorf("human words: %+v, and driving %+v", quiet, driving)
	}
	sentences := []string{shared.Path(t, "sentences/manifest.tsv"), "--lm", filepath.Join(t.TempDir(), "model.arpa")}
	mustCall(t, "", "lm", "generate", "--vocab", shared.Path(t, "sentences/vocab.txt"), "-o", sentences[2])
	if quiet, driving := measure(sentences...), measure(append(sentences, noise)...); quiet.WER > 0.075 || driving.WER == 0 || driving.WER > 0.14 {
		t.Errorf("sentences: %+v, and driving %+v", quiet, driving)
	}
}
