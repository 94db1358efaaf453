package lm

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"povel/internal/shared"
)

func runPeer(t *testing.T, stdin, program string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Stdin, cmd.Dir = strings.NewReader(stdin), t.TempDir()
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, output)
	}
	return string(output)
}

func numberAfter(t *testing.T, label, output string) float64 {
	t.Helper()
	found := regexp.MustCompile(label + `\s*([0-9.]+)`).FindStringSubmatch(output)
	if found == nil {
		t.Fatalf("no %s in:\n%s", label, output)
	}
	return must(strconv.ParseFloat(found[1], 64))
}

func writeTemp(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	must(0, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func marked(text string) string {
	return "<s> " + strings.ReplaceAll(strings.TrimSpace(text), "\n", " </s>\n<s> ") + " </s>\n"
}

// eachKindOfModel runs a test on the ARPA file of every way to make a model, with a text that has OOVs.
func eachKindOfModel(t *testing.T, test func(t *testing.T, m *Model, path, text string)) {
	c := CorpusOf(nil, randomText(1, 1500, 900))
	trigram := mustTrain(t, c, Options{Order: 3, Smoothing: KneserNey})
	other := addition(t, trigram, reversed(randomText(2, 100, 1000)))
	for name, m := range map[string]*Model{
		"Witten-Bell 2": mustTrain(t, c, Options{Order: 2}),
		"absolute 4":    mustTrain(t, c, Options{Order: 4, Smoothing: Absolute, MinCount: 2}),
		"Kneser-Ney 5":  mustTrain(t, c, Options{Order: 5, Smoothing: KneserNey}),
		"random":        mustTrain(t, CorpusOf(trigram.Words(), must(RandomSentences(trigram.Words(), 1000, 1, Gaussian))), Options{Order: 2}),
		"pruned":        trigram.Prune(3e-5),
		"interpolated":  must(Interpolate(trigram, other, 0.3)),
		"merged":        must(Merge(trigram, 9000, other, 3000)),
	} {
		t.Run(name, func(t *testing.T) {
			arpa := arpaOf(t, m)
			test(t, fromARPA(t, arpa), writeTemp(t, arpa), joinLines(randomText(3, 300, 1000)))
		})
	}
}

func irstlmPerplexity(t *testing.T, m *Model, path, text string) float64 {
	t.Helper()
	// With room for just one more word, IRSTLM adds no penalty to the score of <unk>.
	return numberAfter(t, " PP=", runPeer(t, "", "irstlm", "compile-lm", path, "--eval="+writeTemp(t, marked(text)), "--dub="+strconv.Itoa(m.NumWords()+1)))
}

func TestIRSTLMAgreesOnOurModels(t *testing.T) {
	shared.Program(t, "irstlm")
	eachKindOfModel(t, func(t *testing.T, m *Model, path, text string) {
		if got, want := must(evaluate(m, text)), irstlmPerplexity(t, m, path, text); got.OOV == 0 || !near(got.Perplexity(), want, 0.011) {
			t.Errorf("got %v (%+v), want %v", got.Perplexity(), got, want)
		}
	})
}

func TestWeAgreeOnAndAdaptIRSTLMsModel(t *testing.T) {
	shared.Program(t, "irstlm")
	path, text := writeTemp(t, ""), joinLines(randomText(3, 300, 1000))
	runPeer(t, "", "irstlm", "tlm", "-tr="+writeTemp(t, marked(joinLines(randomText(1, 1500, 900)))), "-n=3", "-lm=wb", "-o="+path)
	m := must(Load(path))
	if got, want := must(evaluate(m, text)).Perplexity(), irstlmPerplexity(t, m, path, text); !near(got, want, 0.011) {
		t.Errorf("got %v, want %v", got, want)
	}
	checkSums(t, must(Interpolate(m, addition(t, m, randomText(2, 50, 1000)), 0.5)))
}

func TestKenLMAgreesOnOurModels(t *testing.T) {
	query := filepath.Join(shared.Env(t, "POVEL_KENLM"), "query")
	eachKindOfModel(t, func(t *testing.T, m *Model, path, text string) {
		got, output := must(evaluate(m, text)), runPeer(t, text, query, "-v", "summary", path)
		if !near(got.Perplexity(), numberAfter(t, "including OOVs:", output), 1e-3) || !near(got.KnownPerplexity(), numberAfter(t, "excluding OOVs:", output), 1e-3) ||
			float64(got.OOV) != numberAfter(t, "\nOOVs:", output) || float64(got.Tokens) != numberAfter(t, "Tokens:", output) {
			t.Errorf("got %v (%+v), want\n%s", got.Perplexity(), got, output)
		}
	})
}

func TestKneserNeyEqualsKenLMs(t *testing.T) {
	text, path := randomText(1, 3000, 5000), writeTemp(t, "")
	runPeer(t, joinLines(text), filepath.Join(shared.Env(t, "POVEL_KENLM"), "lmplz"), "-o", "4", "-S", "40M", "--vocab_estimate", "5000", "--arpa", path)
	theirs, ours := must(Load(path)), mustTrain(t, CorpusOf(nil, text), Options{Order: 4, Smoothing: KneserNey})
	for _, sentence := range append(text[:300], randomText(2, 300, 5000)...) {
		if got, want := sentenceScore(ours, sentence...), sentenceScore(theirs, sentence...); !near(got, want, 1e-3*float64(len(sentence))) {
			t.Fatalf("%v: got %v, want %v", sentence, got, want)
		}
	}
}

func TestJuliusLoadsOurModels(t *testing.T) {
	// mkbingram reads ARPA files with the decoder's own code, and needs no acoustic model.
	mkbingram := filepath.Join(filepath.Dir(shared.Env(t, "POVEL_JULIUS")), "mkbingram")
	eachKindOfModel(t, func(t *testing.T, m *Model, path, _ string) {
		output := runPeer(t, "", mkbingram, "-nlr", path, "out.bingram")
		if strings.Contains(output, "Error") || strings.Contains(output, "context not") || numberAfter(t, "2-gram entries =", output) != float64(m.Count(2)) {
			t.Error(output)
		}
	})
}
