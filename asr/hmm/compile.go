// Package hmm recognises speech with the models that Julius takes: HTK's
// monophones, cross-word triphones and tied mixtures, a dictionary, and an
// n-gram or a grammar. It compiles them into a graph for asr/search and scores
// the states that the search asks for.
//
// Scores are log10, as Julius prints them. An Acoustic and a Graph may be shared.
// A Decoder serves one goroutine and keeps the frames of the current utterance.
package hmm

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"povel/asr/htk"
	"povel/asr/juliusfile"
	"povel/asr/search"
)

// Options are the weights of the search, with their names in Julius.
type Options struct {
	LMWeight    float32 // multiplies the n-gram (-lmp2)
	WordPenalty float32 // is added for each word (-lmp2, -penalty2)

	// ShortPause names the model of a pause (-spmodel). A grammar may skip a
	// category whose words are all just that.
	ShortPause      string
	PauseAfterWords bool    // let a ShortPause follow any word (-iwsp)
	PausePenalty    float32 // is added for each such place (-iwsppenalty)

	NBest           int     // the most sentences returned; at least one
	ConfidenceAlpha float64 // scales scores for confidence (-cmalpha)
	Beam            float32 // how far behind the best a path may fall (-bs); 0 derives it from the weights
}

// A Graph is a compiled acoustic model, dictionary and language.
type Graph struct {
	units
	opts      Options
	language  language
	words     []juliusfile.Entry
	spellings [][]phone // of each entry
	texts     []string  // tell entries apart in the n best
	scores    []float32 // of each entry, beyond its language-model word
	pause     *htk.HMM  // nil unless it may follow any word
	graph     *search.Graph
}

// Compile prepares the search. The graph keeps lang's entries and models, which must not change.
func Compile(a *Acoustic, lang Language, opts Options) (*Graph, error) {
	sum := float64(opts.LMWeight+opts.WordPenalty+opts.PausePenalty+opts.Beam) + opts.ConfidenceAlpha
	if math.IsNaN(sum) || math.IsInf(sum, 0) {
		return nil, errors.New("weights, penalties and the beam must be finite numbers")
	}
	if len(lang.Words) == 0 {
		return nil, errors.New("the dictionary has no words")
	}
	opts.NBest = max(opts.NBest, 1)
	g := &Graph{units: units{Acoustic: a, pseudoOf: map[uint64]int32{}, numbers: map[int32]int32{}}, opts: opts, words: lang.Words}
	if opts.PauseAfterWords {
		pause, err := a.phones.spell([]string{opts.ShortPause})
		if err != nil {
			return nil, fmt.Errorf("pauses between words: %w", err)
		}
		g.pause = new(*g.hmm(g.of(triphone{centre: pause[0]})))
	}
	var err error
	if g.language, err = newLanguage(lang, opts); err != nil {
		return nil, err
	}
	for i, e := range lang.Words {
		phones, err := a.phones.spell(e.Phones)
		if err != nil {
			return nil, entryError(e, err)
		}
		g.spellings = append(g.spellings, phones)
		g.texts = append(g.texts, cmp.Or(e.Output, e.Name))
		g.scores = append(g.scores, opts.LMWeight*g.language.shares[i]+opts.WordPenalty)
	}
	if g.graph, err = newTopology(g).build(); err != nil {
		return nil, err
	}
	return g, nil
}

func entryError(e juliusfile.Entry, err error) error {
	return fmt.Errorf("dictionary line %d (%s): %w", e.Line, cmp.Or(e.Output, e.Name), err)
}

// beams returns the search's bounds, widened by a factor.
func (g *Graph) beams(wider int) search.Options {
	beam := g.opts.Beam
	if beam <= 0 {
		// A word's penalty and language score come at once and are won back slowly.
		beam = 25 + max(g.opts.WordPenalty, -g.opts.WordPenalty)
		if g.language.guesses != nil {
			beam += 3 * g.opts.LMWeight
		}
		// Longer feature vectors spread the acoustic scores further.
		beam = max(beam, 60) * min(max(float32(g.model.Dim)/25, 1), 1.5)
	}
	least := min(max(int(30*math.Sqrt(float64(len(g.words)))), 100), 800)
	more := min(wider, 8)
	o := search.Options{Beam: beam * float32(wider), LatticeBeam: 40, MinActive: least * more, MaxActive: 2000 * more}
	if g.opts.NBest > 1 || g.language.backward != nil {
		o.LatticeBeam = max(o.LatticeBeam, beam)
	}
	return o
}
