package hmm

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"povel/asr/htk"
	"povel/asr/juliusfile"
	"povel/lm"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// toyModel has a model for each name, with a state of its own whose mean is 10
// times its place in names. sp is a tee model.
func toyModel(names string) *htk.Model {
	text := "~o <VECSIZE> 1 <USER>\n"
	for i, name := range strings.Fields(names) {
		entry := "0 1 0"
		if name == "sp" {
			entry = "0 0.5 0.5"
		}
		text += fmt.Sprintf("~h %q <BEGINHMM> <NUMSTATES> 3 <STATE> 2 <MEAN> 1 %d <VARIANCE> 1 1 <TRANSP> 3 %s 0 0.5 0.5 0 0 0 <ENDHMM>\n", name, 10*i, entry)
	}
	return must(htk.Parse([]byte(text), "toy"))
}

const monophones = "sil sp a b c"

func dict(lines string) []juliusfile.Entry { return must(juliusfile.ParseDict([]byte(lines), "dict")) }

func dfa(lines string) *juliusfile.DFA { return must(juliusfile.ParseDFA([]byte(lines), "dfa")) }

// loop is silence (0), any words (2), silence (1), read backwards.
const loop = "0 1 1 0 0\n1 2 2 0 0\n2 2 2 0 0\n2 0 3 0 0\n3 -1 -1 1 0\n"

func newDecoder(names string, lang Language, opts Options) *Decoder {
	return must(Compile(NewAcoustic(toyModel(names), AcousticOptions{}), lang, opts)).NewDecoder()
}

// say feeds a frame at the mean of each model in speech.
func say(d *Decoder, speech string) []Sentence {
	for name := range strings.FieldsSeq(speech) {
		d.Feed([]float32{10 * float32(d.g.model.Logical[name])})
	}
	return d.Finish()
}

func (d *Decoder) text(s Sentence) string {
	var words []string
	for _, w := range s.Words {
		words = append(words, d.g.words[w.Entry].Output)
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

func expect(t *testing.T, d *Decoder, speech, want string) Sentence {
	t.Helper()
	got := say(d, speech)
	if len(got) == 0 || d.text(got[0]) != want {
		t.Fatalf("%s gave %+v, want %q", speech, got, want)
	}
	return got[0]
}

func near(a, b float64) bool { return math.Abs(a-b) < 0.01 }

const triphones = "sil sp a b a+b a-b+a b-a+b b-b+a a-b+b b-a+a"

func TestContextsCrossWordsAndFallBackAsInJulius(t *testing.T) {
	d := newDecoder(triphones, Language{Words: dict("0 [] sil\n1 [] sil\n2 [ab] a b\n2 [ba] b a\n"), Grammar: dfa(loop)},
		Options{ShortPause: "sp", PauseAfterWords: true})
	s := expect(t, d, "sil a+b a-b+a sp sp b-a+b a-b+b b-b+a b-a+a sil", "ab ab ba")
	var got []string
	for _, p := range d.Align(s).Phones {
		got = append(got, fmt.Sprint(p.Word, p.Physical, p.End))
	}
	if want := "0sil1 1a+b2 1a-b+a5 2b-a+b6 2a-b+b7 3b-b+a8 3{b-a}9 4sil10"; strings.Join(got, " ") != want {
		t.Fatalf("got %s, want %s", got, want)
	}
}

// Align lays a sentence out in a line, so it is a second opinion on the tree and its shared endings.
func TestNoSentenceAlignsBetterThanTheOneFound(t *testing.T) {
	words := dict("0 [] sil\n1 [] sil\n2 [a] a\n2 [ab] a b\n2 [aba] a b a\n2 [ba] b a\n")
	d := newDecoder(triphones, Language{Words: words, Grammar: dfa(loop)},
		Options{ShortPause: "sp", PauseAfterWords: true, PausePenalty: -1, WordPenalty: -2, Beam: 1e4})
	for seed := range uint64(20) {
		r := rand.New(rand.NewPCG(seed, 0))
		for range 6 {
			scores := make([]float32, len(d.g.model.States))
			for i := range scores {
				scores[i] = -20 * r.Float32()
			}
			d.FeedScores(scores)
		}
		found, best := d.Finish()[0], math.Inf(-1)
		var try func(start []Word)
		try = func(start []Word) {
			for entry := 2; entry < len(words) && len(start) < 5; entry++ {
				s := append(slices.Clip(start), Word{Entry: entry})
				if a := d.Align(Sentence{Words: append(slices.Clip(s), Word{Entry: 1})}); a.Words != nil {
					best = max(best, a.Score-2*float64(len(s)+1))
					try(s)
				}
			}
		}
		try([]Word{{Entry: 0}})
		if !near(found.Score, best) || !near(found.AM, d.Align(found).Score) {
			t.Fatalf("seed %d: found %+v, but the best sentence scores %v", seed, found, best)
		}
	}
}

func TestGrammarMayBeAmbiguousAndSkipsPauses(t *testing.T) {
	// a [pause] b, or a c; forwards, a leads to two states.
	grammar := dfa("0 1 1 0 0\n1 3 2 0 0\n2 5 3 0 0\n3 2 5 0 0\n1 4 4 0 0\n4 2 5 0 0\n5 0 6 0 0\n6 -1 -1 1 0\n")
	words := dict("0 [] sil\n1 [] sil\n2 [a] a\n3 [b] b\n4 [c] c\n5 [,] sp\n")
	d := newDecoder(monophones, Language{Words: words, Grammar: grammar}, Options{ShortPause: "sp"})
	expect(t, d, "sil a b sil", "a b")
	expect(t, d, "sil a sp b sil", "a , b")
	expect(t, d, "sil a c sil", "a c")
	expect(t, d, "sil c c sil", "a c")
	if got := say(d, "sil a sil"); got != nil {
		t.Errorf("three frames gave %+v", got)
	}
}

func TestALongPauseDoesNotEndTheSentence(t *testing.T) {
	d := newDecoder(monophones, Language{Words: dict("0 [] sil\n1 [] sil\n2 [b] b\n2 [c] c\n"), Grammar: dfa(loop)},
		Options{ShortPause: "sp", PauseAfterWords: true})
	expect(t, d, "sil b "+strings.Repeat("sil ", 40)+"c c c c c sil", "b c")
}

func TestPartialResultsDoNotChangeTheFinalOne(t *testing.T) {
	d := newDecoder(monophones, Language{Words: dict("0 [] sil\n1 [] sil\n2 [ab] a b\n2 [ca] c a\n"), Grammar: dfa(loop)}, Options{})
	want := expect(t, d, "sil a b b c a sil", "ab ca")
	for _, x := range []float32{0, 20, 30, 30} {
		d.Feed([]float32{x})
	}
	if got := d.text(d.Partial()); got != "ab" {
		t.Errorf("the partial result is %q", got)
	}
	if got := expect(t, d, "c a sil", "ab ca"); got.Score != want.Score {
		t.Errorf("the score is %v, and without a partial result %v", got.Score, want.Score)
	}
	if got := d.StateScores(1); len(got) != 5 || !near(float64(got[2]), -math.Log10(2*math.Pi)/2) {
		t.Errorf("state scores are %v", got)
	}
}

func train(order int, sentences ...string) *lm.Model {
	corpus := lm.NewCorpus()
	for _, s := range sentences {
		corpus.Add(strings.Fields(s), 5)
	}
	model, _, err := lm.Train(corpus, lm.Options{Order: order})
	return must(model, err)
}

func logProb(model *lm.Model, sentence string) float64 {
	state := model.Start()
	end, _ := model.Word("</s>")
	sum := model.Unigram(end) // as Julius counts
	for w := range strings.FieldsSeq(sentence) {
		id, _ := model.Word(w)
		score, next := model.Score(state, id)
		sum, state = sum+score, next
	}
	return float64(sum + model.Finish(state))
}

func TestNGramsInEitherDirection(t *testing.T) {
	words := dict("<s> [] sil\n</s> [] sil\na a\nb b\nto c\ntwo c\n")
	forward, backward := train(3, "a b to", "b a b", "b b two"), train(3, "to b a", "b a b", "two b b")
	unhelpful := train(2, "a b two", "to")
	for name, lang := range map[string]Language{
		"forward": {Forward: forward}, "backward": {Backward: backward}, "both": {Forward: unhelpful, Backward: backward},
	} {
		lang.Words = words
		d := newDecoder(monophones, lang, Options{LMWeight: 2, WordPenalty: -1, NBest: 2})
		want := logProb(backward, "to b a")
		if name == "forward" {
			want = logProb(forward, "a b to")
		}
		if s := expect(t, d, "sil a b c sil", "a b to"); !near(s.LM, 2*want-5) || !near(s.AM, d.Align(s).Score) {
			t.Errorf("%s: got %+v, want the language score %v", name, s, 2*want-5)
		}
		if got := say(d, "sil a b c sil"); len(got) != 2 || d.text(got[1]) != "a b two" {
			t.Errorf("%s: the two best are %+v", name, got)
		}
	}
}

func TestTransparentClassAndUnknownWords(t *testing.T) {
	model := train(2, "a to", "um two", "<unk>")
	words := dict("<s> [] sil\n</s> [] sil\na @-0.5 ann [ann] a\num {um} b\nto c\ntwo c\nx sp\ny sp a\n")
	d := newDecoder(monophones, Language{Words: words, Forward: model}, Options{LMWeight: 1})
	expect(t, d, "sil a b c sil", "ann um to")
	for speech, want := range map[string]float64{"a": logProb(model, "a") - 0.5, "sp": logProb(model, "<unk>") - math.Log10(2)} {
		if got := say(d, "sil "+speech+" sil")[0]; !near(got.LM, want) {
			t.Errorf("%s gave %+v, want the language score %v", speech, got, want)
		}
	}
}

func TestFramesThatAreNotNumbersGiveNoResult(t *testing.T) {
	d := newDecoder(monophones, Language{Words: dict("0 [] sil\n1 [] sil\n2 [a] a\n"), Grammar: dfa(loop)}, Options{})
	for _, bad := range []float64{math.NaN(), math.Inf(1)} {
		for _, feed := range []func([]float32){func(x []float32) { d.Feed(x[:1]) }, d.FeedScores} {
			for range 5 {
				feed(slices.Repeat([]float32{float32(bad)}, 5))
			}
			if got := d.Finish(); got != nil {
				t.Errorf("%v gave %+v", bad, got)
			}
		}
	}
	expect(t, d, "sil a sil", "a")
}

func TestCompileNamesTheFault(t *testing.T) {
	a := NewAcoustic(toyModel(triphones), AcousticOptions{})
	for want, lang := range map[string]Language{
		`line 2 (x): the acoustic model has no phone "q"`: {Words: dict("0 sil\n2 [x] a q\n"), Grammar: dfa(loop)},
		`has no "a-a+b"`:               {Words: dict("2 a a b\n"), Grammar: dfa(loop)},
		"not the number of a category": {Words: dict("x a\n"), Grammar: dfa(loop)},
		"no entry </s>":                {Words: dict("<s> sil\na a\n"), Forward: train(2, "a")},
		"neither a grammar":            {Words: dict("a a\n")},
	} {
		if _, err := Compile(a, lang, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
