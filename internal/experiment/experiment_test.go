package experiment

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"povel"
	"povel/asr/wer"
	"povel/internal/eval"
	"povel/internal/manifest"
	"povel/internal/progress"
	"povel/internal/shared"
	"povel/lm"
)

func TestNoTestSentenceIsInItsFoldsAdaptationText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	sentence := func() string { return fmt.Sprintf("veta %d", random.IntN(30)) }
	e := Experiment{Settings: Settings{Folds: 4, MinConfidence: 0.5}, Words: []string{"veta"}, Set: new(eval.Set)}
	var heard []hearing
	for i := range 100 {
		// Sentences repeat in another spelling, and are misheard as each other.
		e.Set.Entries = append(e.Set.Entries, manifest.Entry{Text: []string{sentence(), strings.ToUpper(sentence()) + "."}[i%2]})
		heard = append(heard, []hearing{{sentence(), 0.9}, {"neisté", 0.4}}[i%2])
	}
	p, err := newPlan(e)
	if err != nil {
		t.Fatal(err)
	}
	p.tables()
	p.quietBase().heard = heard
	var tested []int
	for k, f := range p.folds {
		tested = append(tested, f.test...)
		supervised, unsupervised := p.adaptationText(k, true), p.adaptationText(k, false)
		if len(supervised) != 100-len(f.test) || len(unsupervised) < 10 {
			t.Errorf("fold %d tests %d clips, and adapts on %d and %d", k, len(f.test), len(supervised), len(unsupervised))
		}
		for _, words := range slices.Concat(supervised, unsupervised) {
			text := strings.Join(words, " ")
			if text == "neisté" || slices.ContainsFunc(f.test, func(clip int) bool { return p.said[clip] == text }) {
				t.Errorf("fold %d adapts on %q", k, text)
			}
		}
	}
	if slices.Sort(tested); len(tested) != 100 || len(slices.Compact(tested)) != 100 {
		t.Errorf("each clip should be tested once: %v", tested)
	}
}

func TestVerdictsNeedEvidence(t *testing.T) {
	row := func(wrong int) *Row {
		return &Row{pairs: slices.Concat(slices.Repeat([]wer.Pair{{Ref: "a"}}, wrong), slices.Repeat([]wer.Pair{{Ref: "a", Hyp: "a"}}, 50-wrong))}
	}
	for wrong, want := range map[int]Verdict{5: Held, 18: NotShown, 22: NotShown, 35: Reversed} {
		if got := test("", true, row(wrong), row(20)).Verdict; got != want {
			t.Errorf("%d errors against 20: got %q, want %q", wrong, got, want)
		}
	}
}

func TestStoredScoresGiveWhatTheEngineHears(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	set, err := eval.ReadSet(shared.Path(t, "sentences/manifest.tsv"))
	must(err)
	set.Entries = set.Entries[:4]
	words, err := lm.ReadWordList(shared.Path(t, "sentences/vocab.txt"), lm.Spelling{})
	must(err)
	model, err := lm.WordLoop(words)
	must(err)
	engine, err := povel.New(povel.Options{})
	must(err)
	e, err := newEars(t.Context(), Experiment{Engine: engine, Set: set}, progress.Bar{})
	must(err)
	stored, live := make([]hearing, 4), make([]hearing, 4)
	must(e.hear(model, false, []int{0, 1, 2, 3}, stored))
	must(e.hearAudio(model, false, []int{0, 1, 2, 3}, live))
	for i, s := range stored {
		if off := s.confidence - live[i].confidence; s.text == "" || s.text != live[i].text || max(off, -off) > 0.001 {
			t.Errorf("from stored scores %v, from audio %v", s, live[i])
		}
	}
}
