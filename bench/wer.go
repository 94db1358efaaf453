package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
)

func init() { benchmarks = append(benchmarks, benchmark{"wer", benchWER}) }

// writeTranscripts writes ref.txt and hyp.txt, with utterances of 3 to 17 made-up words of which 15% are wrong.
func writeTranscripts(b *bench, utterances int) error {
	random := rand.New(rand.NewPCG(1, 1))
	syllables := strings.Fields("za pre ná ko ľa di vý ste mo ru či tá ne bo ží la")
	word := func() string {
		text := " "
		for range 1 + random.IntN(4) {
			text += syllables[random.IntN(len(syllables))]
		}
		return text
	}
	var ref, hyp []byte
	for i := range utterances {
		ref, hyp = fmt.Appendf(ref, "u%06d", i), fmt.Appendf(hyp, "u%06d", i)
		for range 3 + random.IntN(15) {
			said := word()
			ref = append(ref, said...)
			switch chance := random.IntN(100); {
			case chance < 9:
				hyp = append(hyp, word()...)
			case chance < 12:
				hyp = append(hyp, said+word()...)
			case chance >= 15:
				hyp = append(hyp, said...)
			}
		}
		ref, hyp = append(ref, '\n'), append(hyp, '\n')
	}
	return errors.Join(os.WriteFile(b.scratch("ref.txt"), ref, 0o600), os.WriteFile(b.scratch("hyp.txt"), hyp, 0o600))
}

// jiwerScript prints its totals as Kaldi does.
const jiwerScript = `import jiwer
ref, hyp = ([line.strip().partition(" ")[2] for line in open(name, encoding="utf-8")] for name in ("ref.txt", "hyp.txt"))
r = jiwer.process_words(ref, hyp)
print("[", r.substitutions + r.deletions + r.insertions, "/", r.hits + r.substitutions + r.deletions, end=",")`

func benchWER(b *bench) error {
	const task = "WER of 100,000 utterances"
	if err := writeTranscripts(b, 100_000); err != nil {
		return err
	}
	jiwer := installed("jiwer", "python3", "-c", jiwerScript)
	if _, err := b.run(installed("jiwer", "python3", "-c", "import jiwer")); err != nil {
		jiwer.lacks = missing("the Python package jiwer")
	}
	results, err := b.compare(task, b.povel("wer", "--json", "ref.txt", "hyp.txt"),
		fromEnv("Kaldi compute-wer", "POVEL_COMPUTE_WER", "", "--text", "ark:ref.txt", "ark:hyp.txt"), jiwer)
	if err != nil {
		return err
	}
	var ours struct{ Words, Substitutions, Deletions, Insertions int }
	if err := json.Unmarshal([]byte(results[0].stdout), &ours); err != nil {
		return err
	}
	wrong := ours.Substitutions + ours.Deletions + ours.Insertions
	for _, peer := range results[1:] {
		if peer.wall > 0 && !strings.Contains(peer.stdout, fmt.Sprintf("[ %d / %d,", wrong, ours.Words)) {
			return fmt.Errorf("we count %d errors in %d words, and a peer: %s", wrong, ours.Words, peer.stdout)
		}
	}
	b.note("%s: every program found %d errors in %d words", task, wrong, ours.Words)
	return nil
}
