package povel

import (
	"errors"
	"fmt"
	"sync"

	"povel/asr/ctc"
	"povel/asr/network"
	"povel/internal/alphabet"
	"povel/internal/language"
	"povel/internal/linear"
)

// LoadNetwork returns the acoustic model that the options name.
func (o Options) LoadNetwork() (*network.Model, error) {
	switch {
	case o.Network != nil:
		return o.Network, nil
	case o.AM != "":
		return network.Load(o.AM)
	}
	return network.Builtin()
}

// Network returns the acoustic model, with the phones in which the engine's Grammar pronounces.
func (e *Engine) Network() (*network.Model, error) { return e.network() }

// fitModel readies the acoustic model and returns the language in its phones.
// Only the built-in model can wait until audio comes: another one decides how words are pronounced.
func (e *Engine) fitModel(lang language.Language) (language.Language, error) {
	if e.options.AM == "" && e.options.Network == nil {
		e.network = sync.OnceValues(func() (*network.Model, error) { return forPhonesOf(lang, network.Builtin) })
		return lang, nil
	}
	net, err := e.options.LoadNetwork()
	if err != nil {
		return nil, err
	}
	if e.network = func() (*network.Model, error) { return net, nil }; !net.Outside() {
		_, err = forPhonesOf(lang, e.network)
		return lang, err
	}
	if e.options.Engine != "builtin" {
		return nil, errors.New("a model in ONNX needs the built-in engine")
	}
	lang, phones, err := alphabet.Fit(lang, net.Outputs())
	if err != nil {
		return nil, fmt.Errorf("the acoustic model %s: %w", e.options.AM, err)
	}
	net, e.outside = net.Gathered(phones), true
	return lang, nil
}

// forPhonesOf refuses a model of phones for a language that is only spelled.
func forPhonesOf(lang language.Language, load func() (*network.Model, error)) (*network.Model, error) {
	if len(lang.Phones()) == 0 {
		return nil, errors.New(`the dictionaries are not Slovak; give --am a model in ONNX for their language, or their "language" a "lexicon" in this model's phones`)
	}
	return load()
}

// A model from elsewhere has not heard a car, and in noise it is surely wrong
// about more sounds than ours. The wordings must then carry more: the language
// model looks further back, which takes more sentences.
const (
	outsideOrder = 4
	outsideDrawn = 10_000
)

// suitOutside changes the built-in model's settings, and returns the least confidence.
// They were chosen with wav2vec2-base-960h on the tuning recordings of bench/coffee.py.
func suitOutside(search *ctc.Options, ranking *weights) (minConfidence float64) {
	search.LMWeight, search.BlankPenalty = 0.55, 1.25
	if ranking != nil {
		search.WordPenalty, search.UnknownPhonePenalty = -0.25, 4
		ranking.wholeBonus = 6
		// Fitted at 6 and 12 dB and on other English speech. The weights of lists and digits are the built-in model's.
		ranking.meaning = linear.Weights{1.1, -0.01, 0.01, 0.89, -1.07, -1.54, -1.06, -0.48, -1.62}
	}
	return 0.5
}
