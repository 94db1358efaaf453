package voice

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"povel/internal/audio"
	"povel/internal/shared"
)

func TestTextIsOnlyEverSpoken(t *testing.T) {
	shared.Program(t, "espeak-ng")
	say := func(text string) []float32 {
		samples, err := Espeak.Say(t.Context(), text)
		if err != nil || len(samples) < audio.Rate/4 {
			t.Fatalf("%q gave %d samples: %v", text, len(samples), err)
		}
		return samples
	}
	path := filepath.Join(t.TempDir(), "out.wav")
	say("-w" + path)
	if _, err := os.Stat(path); err == nil {
		t.Error("the text was taken for an option")
	}
	if !slices.Equal(say("volám [[mama]]"), say("volám mama")) {
		t.Error("the text was taken for phonemes")
	}
}

func TestAFailureNamesTheProgram(t *testing.T) {
	for _, s := range []Synthesiser{"no-such-synthesiser", "false", "cat", "yes"} {
		if _, err := s.Say(t.Context(), "ahoj"); err == nil || !strings.Contains(err.Error(), string(s)) {
			t.Errorf("%s: got %v", s, err)
		}
	}
}
