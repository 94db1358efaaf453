package experiment

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"povel"
	"povel/internal/eval"
	"povel/internal/manifest"
	"povel/internal/progress"
	"povel/internal/shared"
	"povel/internal/wer"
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
	for wrong, want := range map[int]Verdict{5: held, 18: notShown, 22: notShown, 35: reversed} {
		if got := test("", true, row(wrong), row(20)).Verdict; got != want {
			t.Errorf("%d errors against 20: got %q, want %q", wrong, got, want)
		}
	}
}

// hearBothWays has four clips heard by the experiment's ears, and by an engine that has the same model.
func hearBothWays(t *testing.T, o povel.Options, kind string, build func([]string) (*lm.Model, error)) (ours, engines []hearing) {
	t.Helper()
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
	o.LM, err = build(words)
	must(err)
	engine, err := povel.New(o)
	must(err)
	e, err := newEars(t.Context(), Experiment{Options: o, Engine: engine, Set: set}, progress.Bar{})
	must(err)
	a := &Row{Kind: kind, heard: make([]hearing, 4), model: func(int) (*lm.Model, error) { return o.LM, nil }}
	b := &Row{heard: make([]hearing, 4), engine: func(int) *povel.Engine { return engine }}
	must(e.hear(a, 0, []int{0, 1, 2, 3}))
	must(e.hear(b, 0, []int{0, 1, 2, 3}))
	return a.heard, b.heard
}

func TestStoredScoresGiveWhatTheEngineHears(t *testing.T) {
	stored, live := hearBothWays(t, povel.Options{}, kindLoop, lm.WordLoop)
	if !slices.EqualFunc(stored, live, func(a, b hearing) bool { return a.text != "" && a.text == b.text }) {
		t.Errorf("from stored scores %v, from audio %v", stored, live)
	}
}

func TestJuliusKeepsToTheGeneralGrammar(t *testing.T) {
	pairs, loop := hearBothWays(t, povel.Options{Engine: "julius", Julius: shared.Env(t, "POVEL_JULIUS")}, kindGrammar, lm.WordLoop)
	for i, h := range pairs {
		if len(strings.Fields(h.text)) != 2 {
			t.Errorf("the grammar gave %q where the loop gave %q", h.text, loop[i].text)
		}
	}
}
