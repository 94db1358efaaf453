package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"regexp"
	"strconv"
	"strings"
)

func init() {
	benchmarks = append(benchmarks, benchmark{"kenlm-train", benchTrain}, benchmark{"kenlm-ppl", benchPerplexity})
	benchmarks = append(benchmarks, benchmark{"lm-sizes", benchLMSizes})
	timed("lm generate", "lm generate --vocab {} --sentences 100000 -o out.arpa", wordList(300), wordList(30_000), wordList(300_000))
}

func wordList(n int) input {
	return input{counted(n, "listed words"), ".txt", func(_ *bench, path string) error {
		words := make([]string, n)
		for i := range words {
			words[i] = madeUpWord(i)
		}
		return writeLines(path, words)
	}}
}

// benchLMSizes trains a trigram on each text, scores the text with it, and adapts it to 10,000 other words.
func benchLMSizes(b *bench) error {
	more, err := b.path(corpus(10_000))
	if err != nil {
		return err
	}
	defer os.Remove(b.scratch("base.arpa")) // a gigabyte each
	defer os.Remove(b.scratch("adapted.arpa"))
	for _, in := range []input{corpus(1000), corpus(5e6), corpus(50e6)} {
		text, err := b.path(in)
		for _, args := range [][]string{{"train", text, "-o", "base.arpa"}, {"ppl", "base.arpa", text}, {"adapt", "base.arpa", more, "-o", "adapted.arpa"}} {
			if err == nil {
				_, err = b.time("lm "+args[0], in.label, b.povel(append([]string{"lm"}, args...)...))
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// writeGCIDE writes the lines of an English dictionary as lower-case words, 5.4
// million in all, once plain and once between the sentence marks that IRSTLM needs.
func writeGCIDE(b *bench) (plain, marked string, err error) {
	f, err := os.Open("/usr/share/dictd/gcide.dict.dz")
	if err != nil {
		return "", "", missing("the Debian package dict-gcide")
	}
	defer f.Close()
	unzipped, err := gzip.NewReader(f)
	if err != nil {
		return "", "", err
	}
	text, err := io.ReadAll(unzipped)
	if err != nil {
		return "", "", err
	}
	var plainText, markedText bytes.Buffer
	for line := range strings.Lines(strings.ToLower(string(text))) {
		if words := strings.Join(strings.FieldsFunc(line, func(r rune) bool { return r < 'a' || r > 'z' }), " "); words != "" {
			plainText.WriteString(words + "\n")
			markedText.WriteString("<s> " + words + " </s>\n")
		}
	}
	plain, marked = b.scratch("gcide.txt"), b.scratch("gcide-marked.txt")
	if err := os.WriteFile(plain, plainText.Bytes(), 0o600); err != nil {
		return "", "", err
	}
	return plain, marked, os.WriteFile(marked, markedText.Bytes(), 0o600)
}

func benchTrain(b *bench) error {
	plain, marked, err := writeGCIDE(b)
	if err != nil {
		return err
	}
	_, err = b.compare("3-gram from 5.4M words",
		b.povel("lm", "train", plain, "--order", "3", "-o", "povel.arpa"),
		fromEnv("KenLM lmplz", "POVEL_KENLM", "lmplz", "-o", "3", "-S", "1G", "-T", b.dir, "--text", plain, "--arpa", "kenlm.arpa"),
		installed("IRSTLM tlm", "irstlm", "tlm", "-tr="+marked, "-n=3", "-lm=ikn", "-ps=no", "-o=irstlm.arpa"))
	return err
}

func benchPerplexity(b *bench) error {
	const task = "perplexity of 6.4M tokens"
	plain, marked, err := writeGCIDE(b)
	if err != nil {
		return err
	}
	if _, err := b.run(b.povel("lm", "train", plain, "--order", "3", "-o", "povel.arpa")); err != nil {
		return err
	}
	if convert := fromEnv("KenLM build_binary", "POVEL_KENLM", "build_binary", "povel.arpa", "povel.kenlm"); convert.lacks == nil {
		if _, err := b.run(convert); err != nil {
			return err
		}
	}
	results, err := b.compare(task,
		b.povel("lm", "ppl", "--json", "povel.arpa", plain),
		fromEnv("KenLM query", "POVEL_KENLM", "query", "-v", "summary", "povel.arpa").reading(plain),
		fromEnv("KenLM query, binary model", "POVEL_KENLM", "query", "-v", "summary", "povel.kenlm").reading(plain),
		installed("IRSTLM compile-lm", "irstlm", "compile-lm", "povel.arpa", "--eval="+marked))
	if err != nil {
		return err
	}
	var ours struct{ Perplexity float64 }
	if err := json.Unmarshal([]byte(results[0].stdout), &ours); err != nil {
		return err
	}
	for _, peer := range results[1:] {
		if peer.wall == 0 {
			continue
		}
		found := regexp.MustCompile(`(?:including OOVs:\s*| PP=)([0-9.]+)`).FindStringSubmatch(peer.stdout)
		if found == nil {
			return fmt.Errorf("a peer printed no perplexity: %s", peer.stdout)
		}
		if theirs, _ := strconv.ParseFloat(found[1], 64); math.Abs(theirs-ours.Perplexity) > 0.01 {
			return fmt.Errorf("our perplexity is %v and a peer's %v", ours.Perplexity, theirs)
		}
	}
	return nil
}
