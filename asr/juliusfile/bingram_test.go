package juliusfile

import (
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"povel/internal/shared"
	"povel/lm"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// wantSameScores walks both models along random words, most of which have an n-gram of their own.
func wantSameScores(t *testing.T, got, want *lm.Model) {
	t.Helper()
	if got == nil || got.Order() != want.Order() || got.Count(2) != want.Count(2) {
		t.Fatal("the model is missing, or has other n-grams")
	}
	random := rand.New(rand.NewPCG(1, 1))
	var g, w lm.State
	for range 5000 {
		word := lm.WordID(random.IntN(want.NumWords()))
		if next, _ := want.Successors(w); len(next) > 0 && random.IntN(4) > 0 {
			word = next[random.IntN(len(next))]
		}
		same, _ := got.Word(want.Text(word))
		var gotScore, wantScore float32
		gotScore, g = got.Score(g, same)
		if wantScore, w = want.Score(w, word); math.Abs(float64(gotScore-wantScore)) > 1e-4 {
			t.Fatalf("%s scores %g, want %g", want.Text(word), gotScore, wantScore)
		}
	}
}

func TestBingramScoresAsItsARPA(t *testing.T) {
	got := must(ReadBingram(shared.Path(t, "julius/an4/an4.bingram")))
	wantSameScores(t, got.Forward, must(lm.Load(shared.Path(t, "julius/an4/an4.2gram.arpa"))))
}

func TestBingramsThatJuliusMakes(t *testing.T) {
	mkbingram := filepath.Join(filepath.Dir(shared.Env(t, "POVEL_JULIUS")), "mkbingram")
	var sentences, reversed [][]string
	for line := range strings.Lines(string(must(os.ReadFile(shared.Path(t, "julius/an4/bigram.trn"))))) {
		words := strings.Fields(line[:strings.Index(line, "(")])
		sentences = append(sentences, slices.Clone(words))
		slices.Reverse(words)
		reversed = append(reversed, words)
	}
	dir := t.TempDir()
	train := func(name string, sentences [][]string, order int) *lm.Model {
		m, _, err := lm.Train(lm.CorpusOf(nil, sentences), lm.Options{Order: order})
		if err != nil || m.Save(filepath.Join(dir, name)) != nil {
			t.Fatal("cannot make", name, err)
		}
		return m
	}
	convert := func(args ...string) *Bingram {
		cmd := exec.CommandContext(t.Context(), mkbingram, append(args, "out")...)
		cmd.Dir = dir
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		return must(ReadBingram(filepath.Join(dir, "out")))
	}
	forward := train("forward", sentences, 4)
	wantSameScores(t, convert("-nlr", "forward").Forward, forward)

	bigram := train("bigram", sentences, 2)
	train("backward", reversed, 3)
	both := convert("-nlr", "bigram", "-nrl", "backward")
	text := strings.NewReplacer("<s>", "</s>", "</s>", "<s>").Replace(string(must(os.ReadFile(filepath.Join(dir, "backward")))))
	wantSameScores(t, both.Backward, must(lm.ReadARPA(strings.NewReader(text), "backward")))
	for _, word := range bigram.Words() { // its unigrams are the backward model's, so only bigrams can be compared
		id, _ := bigram.Word(word)
		same, _ := both.Forward.Word(word)
		_, w := bigram.Score(0, id)
		_, g := both.Forward.Score(0, same)
		next, scores := bigram.Successors(w)
		for i := range next {
			same, _ = both.Forward.Word(bigram.Text(next[i]))
			if got, _ := both.Forward.Score(g, same); math.Abs(float64(got-scores[i])) > 1e-4 {
				t.Fatalf("%s %s scores %g, want %g", word, bigram.Text(next[i]), got, scores[i])
			}
		}
	}
}

func TestTruncatedBingramIsNamed(t *testing.T) {
	data := must(os.ReadFile(shared.Path(t, "julius/an4/an4.bingram")))
	for size := len(data) - 1; size >= 0; size -= 7 {
		if _, err := parseBingram(data[:size], "cut"); err == nil || !strings.HasPrefix(err.Error(), "cut: ") {
			t.Fatalf("cut to %d bytes: got %v", size, err)
		}
	}
}

func FuzzParseBingram(f *testing.F) {
	header := ("julius_bingram_v5\nword=2byte byteorder=BE\n" + strings.Repeat("\xff", 512))[:512]
	const zero, one, two = "\x00\x00\x00\x00", "\x00\x00\x00\x01", "\x00\x00\x00\x02"
	seed := two + one + "\x00" + one + one + two + "a\x00" +
		"\x00\x00" + zero + one + zero + one + zero + zero +
		"\x00\x00" + one + one + zero + "\x00\x01\x00\x00" + zero + zero + zero +
		one + zero + one + zero
	if b, err := parseBingram([]byte(header+seed), "seed"); err != nil || b.Forward == nil || b.Backward == nil {
		f.Fatal(b, err)
	}
	f.Add([]byte(seed))
	f.Fuzz(func(t *testing.T, body []byte) {
		if _, err := parseBingram(append([]byte(header), body...), "input"); err != nil && !strings.HasPrefix(err.Error(), "input") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}
