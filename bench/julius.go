package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"povel/asr/hmm"
	"povel/asr/htk"
	"povel/asr/juliusfile"
	"povel/internal/wer"
	"povel/lm"
)

func init() {
	benchmarks = append(benchmarks,
		benchmark{"julius-digits", func(b *bench) error { return besideJulius(b, "AN4 digits", "digits") }},
		benchmark{"julius-bigram", func(b *bench) error { return besideJulius(b, "AN4 bigram", "bigram") }},
		benchmark{"julius-20k", benchLargeVocabulary})
}

// besideJulius runs one of the AN4 tasks in both programs and notes their word error rates.
func besideJulius(b *bench, title, task string, options ...string) error {
	dir, err := sharedData("julius")
	if err != nil {
		return err
	}
	args := append([]string{"-C", task + ".jconf", "-filelist", "an4/" + task + ".list"}, options...)
	ours, peer := b.povel(append([]string{"julius"}, args...)...), fromEnv("Julius", "POVEL_JULIUS", "", args...)
	ours.dir, peer.dir = dir, dir
	results, err := b.compare(title, ours, peer)
	if err != nil {
		return err
	}
	references, err := os.ReadFile(filepath.Join(dir, "an4", task+".trn"))
	if err != nil {
		return err
	}
	for i, c := range []command{ours, peer} {
		if c.lacks == nil {
			b.note("%s: %s has a WER of %s", title, c.name, wer.Percent(juliusWER(string(references), results[i].stdout)))
		}
	}
	return nil
}

// juliusWER scores Julius' printed sentences against a .trn file.
func juliusWER(references, output string) float64 {
	heard, id := map[string]string{}, ""
	marks := strings.NewReplacer("<s>", "", "</s>", "")
	for line := range strings.Lines(output) {
		if _, file, ok := strings.Cut(line, "input speechfile:"); ok {
			id = strings.TrimSuffix(filepath.Base(strings.TrimSpace(file)), ".wav")
		} else if words, ok := strings.CutPrefix(line, "sentence1:"); ok {
			heard[id] = strings.Join(strings.Fields(marks.Replace(words)), " ")
		}
	}
	var pairs []wer.Pair
	for _, m := range regexp.MustCompile(`(.*?) *\((.*)\)`).FindAllStringSubmatch(references, -1) {
		pairs = append(pairs, wer.Pair{ID: m[2], Ref: m[1], Hyp: heard[m[2]]})
	}
	return wer.Measure(pairs, wer.Options{}).WER
}

// benchLargeVocabulary hides the AN4 words among English ones, and mixes the AN4
// bigram evenly with one of an English dictionary's text.
func benchLargeVocabulary(b *bench) error {
	dir, err := sharedData("julius")
	if err != nil {
		return err
	}
	entries, words, err := englishWords(dir, 20_000)
	if err != nil {
		return err
	}
	model, err := englishBigram(b, dir, words)
	if err != nil {
		return err
	}
	var dict bytes.Buffer
	if err := juliusfile.WriteDict(&dict, entries); err != nil {
		return err
	}
	if err := os.WriteFile(b.scratch("20k.dict"), dict.Bytes(), 0o600); err != nil {
		return err
	}
	if err := model.Save(b.scratch("20k.arpa")); err != nil {
		return err
	}
	return besideJulius(b, fmt.Sprintf("AN4, %d words", len(words)), "bigram", "-v", b.scratch("20k.dict"), "-nlr", b.scratch("20k.arpa"))
}

// englishWords adds to the AN4 dictionary words of CMUdict that the acoustic model can say, up to size.
func englishWords(dir string, size int) (entries []juliusfile.Entry, words []string, err error) {
	cmudict, err := juliusfile.ReadDict(sphinxModels + "cmudict-en-us.dict")
	if err != nil {
		return nil, nil, missing("the Debian package pocketsphinx-en-us")
	}
	model, err := htk.Load(dir+"/voxforge/hmmdefs", dir+"/voxforge/tiedlist")
	if err != nil {
		return nil, nil, err
	}
	if entries, err = juliusfile.ReadDict(dir + "/an4/an4.vf.dict"); err != nil {
		return nil, nil, err
	}
	known := map[string]bool{lm.SentenceStart: true, lm.SentenceEnd: true}
	for _, e := range entries {
		if !known[e.Name] {
			known[e.Name], words = true, append(words, e.Name)
		}
	}
	acoustic := hmm.NewAcoustic(model, hmm.AcousticOptions{})
	for _, e := range cmudict {
		word, phones := strings.ToUpper(e.Name), strings.Fields(strings.ToLower(strings.Join(e.Phones, " ")))
		if len(words) < size && !known[word] && !strings.ContainsAny(word, "(.") && acoustic.Check(phones) == nil {
			entries, words = append(entries, juliusfile.Entry{Name: word, Output: word, Phones: phones}), append(words, word)
		}
	}
	return entries, words, nil
}

func englishBigram(b *bench, dir string, words []string) (*lm.Model, error) {
	plain, _, err := writeGCIDE(b)
	if err != nil {
		return nil, err
	}
	text, err := os.ReadFile(plain)
	if err != nil {
		return nil, err
	}
	corpus := lm.NewClosedCorpus(words)
	for line := range strings.Lines(strings.ToUpper(string(text))) {
		corpus.Add(strings.Fields(line), 1)
	}
	english, _, err := lm.Train(corpus, lm.Options{Order: 2})
	if err != nil {
		return nil, err
	}
	an4, err := lm.Load(dir + "/an4/an4.2gram.arpa")
	if err != nil {
		return nil, err
	}
	return lm.Interpolate(english, an4, 0.5)
}
