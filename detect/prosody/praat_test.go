package prosody

import (
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"povel/internal/audio"
	"povel/internal/shared"
)

// TestAgainstPraat takes every tenth file, or with -v all of them.
func TestAgainstPraat(t *testing.T) {
	praat := shared.Program(t, "praat_nogui")
	script, _ := filepath.Abs("testdata/frames.praat")
	for _, set := range []string{"emotion", "human-words"} {
		files, _ := filepath.Glob(filepath.Join(shared.Path(t, set), "*", "*.flac"))
		var c agreement
		for i, file := range files {
			if i%10 != 0 && !testing.Verbose() {
				continue
			}
			file, _ = filepath.Abs(file)
			out, err := exec.Command(praat, "--no-pref-files", "--run", script, file).Output()
			if err != nil {
				t.Fatal(err)
			}
			samples, err := audio.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			c.add(analyse(samples), string(out))
		}
		within, formant, voicing := c.near/c.both, Quantile(0.5, c.formantErrors), c.both/c.either
		t.Logf("%s: pitch within 5%% on %.2f%% of %.0f frames; F1 off by a median %.2f%%; both call voiced %.1f%% of what either does",
			set, 100*within, c.both, 100*formant, 100*voicing)
		if !(within >= 0.95 && formant <= 0.05 && voicing >= 0.9) {
			t.Errorf("%s is too far from Praat", set)
		}
	}
}

type agreement struct {
	both, either, near float64
	formantErrors      []float64
}

func (c *agreement) add(frames []Frame, praat string) {
	for line := range strings.Lines(praat) {
		var time, pitch, formant float64
		_, _ = fmt.Sscan(line, &time, &pitch, &formant) // what is undefined stays 0
		f := frames[min(int(math.Round(time/Step)), len(frames)-1)]
		if pitch > 0 || f.Pitch > 0 {
			c.either++
		}
		if pitch > 0 && f.Pitch > 0 {
			if c.both++; math.Abs(f.Pitch/pitch-1) <= 0.05 {
				c.near++
			}
			if formant > 0 {
				c.formantErrors = append(c.formantErrors, math.Abs(f.Formant/formant-1))
			}
		}
	}
}
