// Package ctc recognises speech with a network that gives, for each frame, the
// probability of each phone and of a blank. It compiles a lexicon and an n-gram
// into a graph for asr/search, and turns the result into words with times,
// phones and confidence.
//
// A Graph is immutable and may be shared. A Decoder or Recognizer serves one
// goroutine and keeps the scores of the current utterance, 8 kB a second.
package ctc

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	"povel/asr"
	"povel/asr/search"
	"povel/lm"
)

// blank is the output that stands for no new phone.
const blank = 0

// A PhoneSet describes the frames of an acoustic model.
type PhoneSet interface {
	// Phones names the scores of a frame. The first is the blank.
	Phones() []string
	// FrameSeconds is the time between frames.
	FrameSeconds() float64
}

// A Graph is a compiled lexicon and language model.
type Graph struct {
	opts         Options
	phones       []string
	frameSeconds float64
	graph        *search.Graph
	language     search.LanguageModel

	// A label numbers an entry; the one after the last entry is the unknown word.
	texts     []string
	spellings []uint8 // the phones of all entries
	starts    []int32 // of each entry in spellings, and the end of the last
}

// Compile prepares the search for any sequence of entries, weighed by model. If
// model is nil, an utterance is exactly one of the entries, or silence. The
// entries are read once and not kept, so they can be pronounced as they come.
func Compile(set PhoneSet, entries iter.Seq[asr.Entry], model *lm.Model, opts Options) (*Graph, error) {
	if err := opts.check(); err != nil {
		return nil, err
	}
	g := &Graph{opts: opts, phones: set.Phones(), frameSeconds: set.FrameSeconds()}
	words, guess := g.useLanguage(model)
	leaves, err := g.spell(entries, words)
	if err != nil {
		return nil, err
	}
	t := newTopology(len(g.phones), leaves, guess, opts)
	if opts.Unknown {
		word, err := words(asr.Unknown)
		if err != nil {
			return nil, err
		}
		t.addUnknown(word, int32(len(leaves)))
	}
	if g.graph, err = t.Build(t.start, t.between); err != nil {
		return nil, err
	}
	return g, nil
}

// spell stores the text and the phone numbers of each entry, and returns the leaves of the tree.
func (g *Graph) spell(entries iter.Seq[asr.Entry], words func(string) (int32, error)) ([]search.Entry[uint8], error) {
	if len(g.phones) < 2 || len(g.phones) > math.MaxUint8 {
		return nil, fmt.Errorf("the acoustic model has %d outputs; 2 to %d are supported", len(g.phones), math.MaxUint8)
	}
	numbers := map[string]uint8{}
	for i, name := range g.phones {
		numbers[name] = uint8(i)
	}
	var leaves []search.Entry[uint8]
	g.starts = []int32{0}
	for e := range entries {
		if err := g.add(e, numbers); err != nil {
			return nil, err
		}
		word, err := words(cmp.Or(e.Class, e.Text))
		if err != nil {
			return nil, err
		}
		score := g.opts.LMWeight*math.Ln10*e.LogProb - g.opts.WordPenalty
		leaves = append(leaves, search.Entry[uint8]{Word: word, Label: int32(len(leaves)), Score: score})
	}
	if len(leaves) == 0 {
		return nil, errors.New("there are no words to recognise")
	}
	g.texts = append(g.texts, asr.Unknown)
	for i := range leaves {
		leaves[i].Units = g.spelling(int32(i))
	}
	return leaves, nil
}

func (g *Graph) add(e asr.Entry, numbers map[string]uint8) error {
	if len(e.Phones) == 0 {
		return fmt.Errorf("%q has no phones", e.Text)
	}
	if p := float64(e.LogProb); math.IsNaN(p) || math.IsInf(p, 0) {
		return fmt.Errorf("%q has the log probability %v", e.Text, p)
	}
	for _, name := range e.Phones {
		phone := numbers[name]
		if phone == blank {
			return fmt.Errorf("%q has the phone %q, which the acoustic model lacks", e.Text, name)
		}
		g.spellings = append(g.spellings, phone)
	}
	g.texts, g.starts = append(g.texts, e.Text), append(g.starts, int32(len(g.spellings)))
	return nil
}

// spelling returns the phones of an entry, or nil for the unknown word.
func (g *Graph) spelling(label int32) []uint8 {
	if int(label) == len(g.texts)-1 {
		return nil
	}
	return slices.Clip(g.spellings[g.starts[label]:g.starts[label+1]])
}

// useLanguage sets the graph's language model. It returns the numbering of its
// words and a guess at the score of each.
func (g *Graph) useLanguage(model *lm.Model) (words func(string) (int32, error), guess []float32) {
	if model == nil {
		g.language = oneEntry{}
		g.opts.Beam *= 3 // no other word can take up speech before the entry
		return func(string) (int32, error) { return 0, nil }, nil
	}
	ngram := search.NGram{Model: model, Weight: g.opts.LMWeight * math.Ln10}
	g.language = ngram
	return func(class string) (int32, error) {
		word, ok := model.Word(class)
		if !ok {
			return 0, fmt.Errorf("%q is not in the language model", class)
		}
		return int32(word), nil
	}, ngram.Guesses()
}

// oneEntry is the language of a single word. Its state counts the words.
type oneEntry struct{}

// silencePenalty makes a list prefer any entry that fits part of the speech to none.
const silencePenalty = 8

func (oneEntry) Start() int32 { return 0 }

func (oneEntry) Next(words, _ int32) (float32, int32) {
	if words > 0 {
		return search.Impossible(), words
	}
	return 0, 1
}

func (oneEntry) End(words int32) float32 {
	if words == 0 {
		return -silencePenalty
	}
	return 0
}
