package main

import (
	"testing"

	"povel/internal/shared"
)

type rate struct{ Rate float64 }

type accuracy struct {
	Accuracy rate
	Commands rate `json:"command_accuracy"`
	False    rate `json:"false_commands"`
}

func TestAccuracyOnOutsideData(t *testing.T) {
	measure := func(args ...string) accuracy {
		return decodeInto[accuracy](t, mustCall(t, "", append([]string{"eval", "--json"}, args...)...))
	}
	commands, lists := shared.Path(t, "commands/manifest.tsv"), shared.Path(t, "commands/lists")
	if got := measure(commands, "--lists", lists, "--text"); got.Commands.Rate < 0.97 || got.False.Rate > 0.01 {
		t.Errorf("commands as text: %+v", got)
	}
	if got := measure(commands, "--lists", lists); got.Commands.Rate < 0.90 || got.False.Rate > 0.03 {
		t.Errorf("commands as audio: %+v", got)
	}
	if got := measure(shared.Path(t, "human-words/manifest.tsv"), "--words", shared.Path(t, "human-words/words.txt")); got.Accuracy.Rate < 0.96 {
		t.Errorf("human words: %+v", got)
	}
}
