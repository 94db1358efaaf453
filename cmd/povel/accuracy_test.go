package main

import (
	"testing"

	"povel/internal/shared"
)

type rate struct{ Rate float64 }

type accuracy struct {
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
	if got := measure(commands, "--lists", lists, "--text"); got.Commands.Rate < 0.97 || got.False.Rate > 0.01 {
		t.Errorf("commands as text: %+v", got)
	}
	if got := measure(commands, "--lists", lists); got.Commands.Rate < 0.97 || got.Wrong.Rate > 0.01 || got.False.Rate > 0.01 {
		t.Errorf("commands in quiet: %+v", got)
	}
	got := measure(commands, "--lists", lists, "--curve", "--noise", shared.Path(t, "noise/cabin.flac"))
	if got.Commands.Rate < 0.93 || got.Wrong.Rate > 0.02 || got.False.Rate > 0.01 || got.Curve.Error == 0 || got.Curve.Error > 0.05 {
		t.Errorf("commands while driving: %+v", got)
	}
	if got := measure(shared.Path(t, "human-words/manifest.tsv"), "--words", shared.Path(t, "human-words/words.txt")); got.Accuracy.Rate < 0.98 {
		t.Errorf("human words: %+v", got)
	}
}
