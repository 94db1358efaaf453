// Package setup writes a folder on which stock Julius recognises Slovak: the
// embedded acoustic model, a dictionary, an n-gram or a grammar, and a jconf file.
package setup

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"povel/asr"
	"povel/asr/juliusfile"
	"povel/internal/atomicfile"
	"povel/internal/julius/slovak"
	"povel/lm"
)

// The search's settings. Julius' default beam, which goes by the size of the vocabulary, loses short words.
const (
	searchOptions   = "-input rawfile\n-iwsp\n-b 1200 -b2 200 -sb 200 -s 2000 -m 10000\n-n 5 -output 5\n"
	ngramOptions    = "-v words.dict\n-nlr words.arpa\n-lmp 13 -2 -lmp2 13 -2\n"
	sentenceOptions = "-penalty1 -25 -penalty2 -25\n"
	grammarOptions  = "-gram words\n"
)

// garbageLogProb is the log10 probability of each phone of speech that fits no word.
// Julius divides it further by the number of garbage words.
const garbageLogProb = -2

// maxEntries is how many lines Julius takes in a dictionary, unless it is built with --enable-words-int.
const maxEntries = 65534

// Room is how many Entries fit beside the silences and the garbage words.
const Room = maxEntries - 200

// A Language is what Julius is to recognise.
type Language struct {
	Entries []asr.Entry
	// Model scores the entries' classes. If it is nil, an utterance is exactly one entry.
	Model *lm.Model
	// Garbage adds a word for each phone, which prints as asr.Unknown. Model must have that word.
	Garbage bool
}

// Write fills the folder dir, which must exist, and returns the path of the jconf file. Its input is files.
func (l Language) Write(dir string) (jconf string, err error) {
	if l.Model == nil {
		return write(dir, l.listed(), grammarOptions, "words.dfa", wordsBetweenSilences(1).Write)
	}
	model, err := withBigrams(l.Model)
	if err != nil {
		return "", err
	}
	return write(dir, l.classed(), ngramOptions, "words.arpa", model.WriteARPA)
}

// WritePairs is Write for the grammar "entry [entry]", in place of any model.
// Given that grammar as a trigram, Julius' first pass would not keep to it and the second would often fail.
func (l Language) WritePairs(dir string) (jconf string, err error) {
	return write(dir, l.listed(), grammarOptions+sentenceOptions, "words.dfa", wordsBetweenSilences(2).Write)
}

func write(dir string, entries []juliusfile.Entry, options, name string, language func(io.Writer) error) (jconf string, err error) {
	switch {
	case len(entries) <= silences:
		return "", errors.New("there is no word to recognise")
	case len(entries) > maxEntries:
		return "", fmt.Errorf("there are %d pronunciations, and Julius takes %d; shorten the lists or leave out devices", len(entries), maxEntries)
	}
	jconf = filepath.Join(dir, "povel.jconf")
	return jconf, cmp.Or(
		slovak.Write(dir),
		atomicfile.Write(filepath.Join(dir, name), language),
		atomicfile.Write(filepath.Join(dir, "words.dict"), func(w io.Writer) error { return juliusfile.WriteDict(w, entries) }),
		writeConfig(jconf, options),
	)
}

// WriteGrammarConfig adds, to a folder that Write has filled, a jconf file for
// compiled grammars, and returns its path. Their prefixes are relative to dir.
func WriteGrammarConfig(dir string, prefixes []string) (jconf string, err error) {
	jconf = filepath.Join(dir, "grammar.jconf")
	return jconf, writeConfig(jconf, "-gram "+strings.Join(prefixes, "\n-gram ")+"\n"+sentenceOptions)
}

func writeConfig(path, options string) error {
	return atomicfile.WriteString(path, slovak.Options+options+searchOptions)
}

// silences is how many entries every dictionary starts with.
const silences = 2

func silence(name string) juliusfile.Entry {
	return juliusfile.Entry{Name: name, Phones: []string{"sil"}}
}

// wordsBetweenSilences reads, backwards, from one to most words of category 2 between silences of the categories 0 and 1.
func wordsBetweenSilences(most int) *juliusfile.DFA {
	const head, tail, word = 0, 1, 2
	d := &juliusfile.DFA{States: make([]juliusfile.State, most+3)}
	end := len(d.States) - 1
	d.States[0].Arcs, d.States[end].Accepts = []juliusfile.Arc{{Category: tail, To: 1}}, true
	for s := 1; s <= most; s++ {
		d.States[s].Arcs = append(d.States[s].Arcs, juliusfile.Arc{Category: word, To: s + 1})
		d.States[s+1].Arcs = []juliusfile.Arc{{Category: head, To: end}}
	}
	return d
}

func (l Language) listed() []juliusfile.Entry {
	entries := []juliusfile.Entry{silence("0"), silence("1")}
	for _, e := range l.Entries {
		entries = append(entries, juliusfile.Entry{Name: "2", Output: e.Text, Phones: e.Phones})
	}
	return entries
}

func (l Language) classed() []juliusfile.Entry {
	entries := []juliusfile.Entry{silence(lm.SentenceStart), silence(lm.SentenceEnd)}
	var phones []string
	for _, e := range l.Entries {
		entry := juliusfile.Entry{Name: cmp.Or(e.Class, e.Text), LogProb: e.LogProb, Output: e.Text, Phones: e.Phones}
		if e.LogProb != 0 {
			entry.Member = "-" // Julius reads a word here and uses it for nothing
		}
		entries, phones = append(entries, entry), append(phones, e.Phones...)
	}
	unknown, ok := l.Model.UnknownWord()
	if !l.Garbage || !ok {
		return entries
	}
	slices.Sort(phones)
	for _, phone := range slices.Compact(phones) {
		entries = append(entries, juliusfile.Entry{
			Name: l.Model.Text(unknown), Member: phone, LogProb: garbageLogProb - l.Model.Unigram(unknown), Output: asr.Unknown, Phones: []string{phone},
		})
	}
	return entries
}

// withBigrams returns a model with the same scores that has a bigram, as Julius demands.
func withBigrams(model *lm.Model) (*lm.Model, error) {
	if model.Order() > 1 {
		return model, nil
	}
	b := lm.NewBuilder(2)
	for id := range lm.WordID(model.NumWords()) {
		b.AddWord(model.Text(id), model.Unigram(id), 0)
	}
	last := lm.WordID(model.NumWords() - 1)
	b.Add([]lm.WordID{0, last}, model.Unigram(last), 0)
	return b.Build()
}
