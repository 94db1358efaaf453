package ctc

import (
	"errors"
	"math"

	"povel/asr/search"
)

// Options are the weights of the search. Penalties and beams are in natural
// logarithms of acoustic probability; a larger penalty makes its event rarer.
type Options struct {
	LMWeight     float32 // multiplies the language model and the entries' LogProb
	WordPenalty  float32 // for each entry
	BlankPenalty float32 // for each frame of blank, which a network favours in noise
	MergePenalty float32 // for saying one phone where a word ends and the next begins with it

	Unknown             bool    // let any string of phones compete as asr.Unknown
	UnknownPenalty      float32 // for each unknown word, on top of its language-model score
	UnknownPhonePenalty float32 // for each of its phones

	Beam        float32 // how far behind the best a path may fall and go on
	LatticeBeam float32 // how far behind it may end and still count as a rival
	MaxActive   int     // the most paths followed at once
	NBest       int     // the most hypotheses returned

	Confidence Confidence
}

// DefaultOptions returns the settings that suit the built-in network when
// the lexicon has every word that is said.
func DefaultOptions() Options {
	return Options{
		LMWeight:            0.75,
		BlankPenalty:        2.75,
		MergePenalty:        1,
		UnknownPenalty:      2,
		UnknownPhonePenalty: 2.3,
		Beam:                24,
		LatticeBeam:         12,
		MaxActive:           1500,
		NBest:               5,
		Confidence:          defaultConfidence(),
	}
}

func (o Options) check() error {
	sum := o.LMWeight + o.BlankPenalty + o.WordPenalty + o.MergePenalty + o.UnknownPenalty + o.UnknownPhonePenalty + o.Beam + o.LatticeBeam
	switch {
	case math.IsNaN(float64(sum)) || math.IsInf(float64(sum), 0):
		return errors.New("search weights, penalties and beams must be finite numbers")
	case o.LMWeight < 0:
		return errors.New("the language-model weight must not be negative")
	case o.Beam <= 0 || o.LatticeBeam < 0 || o.MaxActive < 1:
		return errors.New("the search beams must be above zero")
	case o.NBest < 1:
		return errors.New("the number of hypotheses must be at least 1")
	}
	return nil
}

// beams returns the search's bounds, widened by a factor.
func (o Options) beams(wider int) search.Options {
	beam := o.Beam * float32(wider)
	return search.Options{Beam: beam, LatticeBeam: o.LatticeBeam, MaxActive: o.MaxActive * wider}
}
