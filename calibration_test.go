package povel

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"testing"

	"povel/asr"
	"povel/grammars"
	"povel/internal/audio"
	"povel/internal/linear"
	"povel/internal/manifest"
	"povel/internal/shared"
)

// Examples are cues, each with whether what they describe was right.
type examples struct {
	cues  [][]float64
	right []bool
}

func (e *examples) add(cues []float64, right bool) {
	e.cues, e.right = append(e.cues, cues), append(e.right, right)
}

func (e *examples) loss(w linear.Weights) (mean float64) {
	for i, cues := range e.cues {
		mean -= math.Log(math.Abs(linear.Sigmoid(w.Score(cues))-float64(linear.Class(!e.right[i])))) / float64(len(e.cues))
	}
	return mean
}

// TestCalibration fits the weights anew on what recipe/acoustic/rehearsal.py
// wrote to the folder POVEL_REHEARSAL, and prints them if they are clearly better.
func TestCalibration(t *testing.T) {
	entries, err := manifest.Read(shared.Env(t, "POVEL_REHEARSAL") + "/manifest.tsv")
	if err != nil {
		t.Fatal(err)
	}
	l := newListener(t, Options{Lists: "recipe/rehearsal/lists"})
	var meanings, words examples
	for _, entry := range entries {
		samples, err := audio.ReadFile(entry.Path)
		if err != nil {
			t.Fatal(err)
		}
		if err := l.Feed(samples); err != nil {
			t.Fatal(err)
		}
		hypotheses, err := l.recognizer.Finish()
		if err != nil {
			t.Fatal(err)
		}
		gatherExamples(l, entry.Text, hypotheses, &meanings, &words)
	}
	shipped := builtinCalibration()
	for name, c := range map[string]struct {
		examples
		shipped linear.Weights
	}{"meaning": {meanings, shipped.meaning}, "word": {words, shipped.word}} {
		fitted := linear.Logistic(c.cues, c.right, make(linear.Weights, len(c.shipped)), 1)
		if now, best := c.loss(c.shipped), c.loss(fitted); now > 1.01*best {
			t.Errorf("%s: on %d examples, %.2f would take the log loss from %.4f to %.4f", name, len(c.cues), fitted, now, best)
		}
	}
}

// gatherExamples takes the runner-up too, because the dialogue offers it.
func gatherExamples(l *Listener, said string, hypotheses []asr.Hypothesis, meanings, words *examples) {
	if len(hypotheses) == 0 {
		return
	}
	g := l.engine.grammar
	want := g.Parse(grammars.Split(said)).Commands
	ranked, f := l.backend.weights.rank(l.readAll(hypotheses))
	for _, r := range ranked[:min(len(ranked), 2)] {
		if r.Commands != nil {
			weakest := slices.MinFunc(r.keyEntries(), func(a, b int) int { return cmp.Compare(r.Words[a].Fit, r.Words[b].Fit) })
			meanings.add(f.meaningCues(g, r, r.Words[weakest]), slices.EqualFunc(r.Commands, want, Command.Equal))
		}
	}
	for i, word := range ranked[0].Words {
		if word.Text != asr.Unknown && !slices.Contains(ranked[0].keyEntries(), i) {
			words.add(wordCues(word), strings.Contains(" "+said+" ", " "+word.Text+" "))
		}
	}
}

func newListener(t *testing.T, o Options) *Listener {
	t.Helper()
	engine, err := New(o)
	if err != nil {
		t.Fatal(err)
	}
	l, err := engine.NewListener()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = l.Close() })
	return l
}
