package hmm

import (
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"povel/asr/htk"
	"povel/asr/juliusfile"
	"povel/asr/mfcc"
	"povel/internal/audio"
	"povel/internal/shared"
	"povel/lm"
)

func hear(d *Decoder, cfg mfcc.Config, path string) []Sentence {
	model := d.g.model
	features := must(mfcc.New(cfg, model.Kind, model.Dim)).Whole(nil, must(audio.ReadFile(path)))
	for frame := range slices.Chunk(features, model.Dim) {
		d.Feed(frame)
	}
	return d.Finish()
}

// printed returns what follows a prefix in each line of Julius' output that has it.
func printed(output, prefix string) (values []string) {
	for _, m := range regexp.MustCompile(`(?m)^`+prefix).FindAllStringSubmatch(output, -1) {
		values = append(values, strings.TrimSpace(m[1]))
	}
	return values
}

func printedScore(output string) float64 {
	return must(strconv.ParseFloat(printed(output, `score1:(.*)`)[0], 64))
}

// Julius' search misses the best path about one time in three, so the two agree
// on the rest, and Povel is otherwise the one that scores higher.
func TestScoresAndAlignmentsAreThoseOfJulius(t *testing.T) {
	const files = 20
	dir := shared.Path(t, "julius") + "/"
	a := NewAcoustic(must(htk.Load(dir+"voxforge/hmmdefs", dir+"voxforge/tiedlist")), AcousticOptions{})
	cfg := mfcc.Default()
	cfg.Channels = 26
	for task, c := range map[string]struct {
		Language
		penalty float32
	}{
		"bigram": {Language{Words: must(juliusfile.ReadDict(dir + "an4/an4.vf.dict")), Forward: must(lm.Load(dir + "an4/an4.2gram.arpa"))}, -10},
		"digits": {Language{Words: must(juliusfile.ReadDict(dir + "an4/digits.dict")), Grammar: must(juliusfile.ReadDFA(dir + "an4/digits.dfa"))}, -30},
	} {
		opts := Options{LMWeight: 12, WordPenalty: c.penalty, ShortPause: "sp", PauseAfterWords: true, PausePenalty: -1}
		d := must(Compile(a, c.Language, opts)).NewDecoder()
		equal, worse := 0, 0
		for _, output := range strings.Split(string(must(os.ReadFile(dir+"expected/"+task+".txt"))), "### read waveform")[1 : files+1] {
			file := printed(output, `.*speechfile:(.*)`)[0]
			s := hear(d, cfg, dir+file)[0]
			if gain := s.Score - printedScore(output); gain < -0.05 {
				worse++
			} else if gain < 0.05 {
				equal++
				var starts []string
				for _, w := range d.Align(s).Words {
					starts = append(starts, strconv.Itoa(w.Start))
				}
				if want := printed(output, `\[ *(\d+) +\d+\]`); d.text(s) != printed(output, `sentence1:(.*)`)[0] || !slices.Equal(starts, want) {
					t.Errorf("%s: %q starts at %v, want %v", file, d.text(s), starts, want)
				}
			}
		}
		if equal < files/3 || worse > 1 {
			t.Errorf("%s: of %d scores, %d equal Julius' and %d are worse", task, files, equal, worse)
		}
	}
}

func TestTiedMixturesAndMixturesHearJuliusSentence(t *testing.T) {
	dir := shared.Path(t, "julius/japanese") + "/"
	fruit := dir + "SampleGrammars/fruit/fruit"
	lang := Language{Words: must(juliusfile.ReadDict(fruit + ".dict")), Grammar: must(juliusfile.ReadDFA(fruit + ".dfa"))}
	output := string(must(os.ReadFile(dir + "../expected/japanese.txt")))
	// What Julius prints with -gprune safe; by default it finds the best Gaussians only roughly.
	// Povel also counts leaving the last state, about -1.2.
	scores := map[string]float64{"ptm": -5113.11, "monof_mix16": -5169.09}
	for model, list := range map[string]string{"ptm": dir + "model/phone_m/logicalTri", "monof_mix16": ""} {
		a := NewAcoustic(must(htk.Load(dir+"model/phone_m/hmmdefs_"+model+"_gid.binhmm", list)), AcousticOptions{})
		d := must(Compile(a, lang, Options{ShortPause: "sp", ConfidenceAlpha: 0.05})).NewDecoder()
		s := hear(d, mfcc.Default(), dir+"sample.wav")[0]
		if d.text(s) != printed(output, `sentence1:(.*)`)[0] || s.Words[1].Confidence < 0.9 {
			t.Errorf("%s: got %q, %+v", model, d.text(s), s)
		}
		if math.Abs(s.Score-scores[model]) > 1.5 {
			t.Errorf("%s: the score is %v, want %v", model, s.Score, scores[model])
		}
	}
}
