package julius

import (
	"os"
	"strings"
	"testing"

	"povel/asr"
	"povel/internal/audio"
	"povel/internal/julius/setup"
	"povel/internal/manifest"
	"povel/internal/shared"
	"povel/internal/slovak"
	"povel/lm"
)

func entry(text, class string, logProb float32) asr.Entry {
	return asr.Entry{Text: text, Class: class, LogProb: logProb, Phones: slovak.Language{}.Pronounce(text)[0]}
}

func TestSlovakSetUpsLoadAndRecognise(t *testing.T) {
	clips := must(manifest.Read(shared.Path(t, "human-words/manifest.tsv")))[:4]
	var listed, classed []asr.Entry
	for line := range strings.Lines(string(must(os.ReadFile(shared.Path(t, "human-words/words.txt"))))) {
		line = strings.TrimSpace(line)
		listed, classed = append(listed, entry(line, "", 0)), append(classed, entry(line, "<slovo>", -2))
	}
	corpus := lm.CorpusOf(nil, [][]string{{"<slovo>"}})
	train := func(order int) *lm.Model {
		model, _, err := lm.Train(corpus, lm.Options{Order: order})
		return must(model, err)
	}
	withEachJulius(t, func(t *testing.T, program string) {
		for name, l := range map[string]setup.Language{
			"list":    {Entries: listed},
			"unigram": {Entries: classed, Model: train(1)},
			"garbage": {Entries: classed, Model: train(2), Garbage: true},
		} {
			p, right := must(Start(program, l.Write)), 0
			for _, clip := range clips {
				if found := hear(t, p, must(audio.ReadFile(clip.Path)), 1600); len(found) > 0 && found[0].Text() == clip.Text {
					right++
				}
			}
			if _ = p.Close(); right < len(clips)/2 {
				t.Errorf("%s: %d of %d words are right", name, right, len(clips))
			}
			t.Logf("%s: %d of %d", name, right, len(clips))
		}
	})
}
