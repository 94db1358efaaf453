package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strings"
)

func init() {
	benchmarks = append(benchmarks, benchmark{"wer-peers", benchWER})
	timed("wer", "wer --json {}/ref.txt {}/hyp.txt", transcripts(100, 10), transcripts(100_000, 10), transcripts(1e6, 10))
	timed("wer --alignments --cer", "wer --alignments --cer {}/ref.txt {}/hyp.txt", transcripts(1, 1000), transcripts(1, 10_000), transcripts(1, 100_000))
}

// transcripts is a folder with ref.txt and hyp.txt: utterances of about so many made-up words, of which 15% are wrong.
func transcripts(utterances, words int) input {
	label := counted(utterances, "utterances")
	if utterances == 1 {
		label = "one line of " + counted(words, "words")
	}
	return input{label, "", func(_ *bench, path string) error {
		random := rand.New(rand.NewPCG(1, 1))
		word := func() string { return " " + madeUpWord(int(math.Pow(50_000, random.Float64()))) }
		var ref, hyp []byte
		for i := range utterances {
			ref, hyp = fmt.Appendf(ref, "u%06d", i), fmt.Appendf(hyp, "u%06d", i)
			for range words - 7 + random.IntN(15) {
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
		return errors.Join(os.Mkdir(path, 0o700), os.WriteFile(path+"/ref.txt", ref, 0o600), os.WriteFile(path+"/hyp.txt", hyp, 0o600))
	}}
}

// jiwerScript prints its totals as Kaldi does.
const jiwerScript = `import jiwer, sys
ref, hyp = ([line.strip().partition(" ")[2] for line in open(name, encoding="utf-8")] for name in sys.argv[1:])
r = jiwer.process_words(ref, hyp)
print("[", r.substitutions + r.deletions + r.insertions, "/", r.hits + r.substitutions + r.deletions, end=",")`

func benchWER(b *bench) error {
	return errors.Join(compareWER(b, transcripts(100_000, 10)), compareWER(b, transcripts(1, 30_000)))
}

func compareWER(b *bench, in input) error {
	dir, err := b.path(in)
	if err != nil {
		return err
	}
	task, ref, hyp := "WER of "+in.label, dir+"/ref.txt", dir+"/hyp.txt"
	jiwer := installed("jiwer", "python3", "-c", jiwerScript, ref, hyp)
	if _, err := b.run(installed("jiwer", "python3", "-c", "import jiwer")); err != nil {
		jiwer.lacks = missing("the Python package jiwer")
	}
	results, err := b.compare(task, b.povel("wer", "--json", ref, hyp),
		fromEnv("Kaldi compute-wer", "POVEL_COMPUTE_WER", "", "--text", "ark:"+ref, "ark:"+hyp), jiwer)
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
	return nil
}
