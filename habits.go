package povel

import (
	"math"
	"slices"
	"strings"
	"sync"

	"povel/asr"
	"povel/grammars"
	"povel/lm"
)

// Habits are what is known of one driver's speech.
type Habits struct {
	Sentences [][]string // the words of turns that went well, and of corrections
	Words     []TaughtWord
}

// A TaughtWord is recognised as the known words that it means.
type TaughtWord struct {
	Text   string
	Phones []string // if Text is empty
	Means  []string
}

// Adapted returns an engine with the same dictionaries whose language model is
// interpolated with a driver's habits. No word becomes less than half as likely
// as before, nor any member of a class within it, so rare commands still work.
// With Options.Merge, what follows the driver's own words may change by more.
func (e *Engine) Adapted(h Habits) *Engine {
	a := *e
	a.task = sync.OnceValues(func() (*task, error) {
		t, err := e.task()
		if err != nil || !t.open {
			return t, err
		}
		return e.adapt(*t, h)
	})
	a.backend = sync.OnceValues(a.openBackend)
	return &a
}

// mergedTokens is the size of a merge's two texts together, which habitShare divides.
const mergedTokens = 10_000

// habitShare is the weight that n observations get. It approaches one half.
func habitShare(n float64) float64 { return n / (2*n + 20) }

func (e *Engine) adapt(t task, h Habits) (*task, error) {
	var sentences [][]string
	said, ofClass := map[grammars.Token]float64{}, map[string]float64{}
	for _, words := range h.Sentences {
		tokens := e.grammar.Classify(words)
		if slices.ContainsFunc(tokens, func(t grammars.Token) bool { return t.Class == grammars.Unknown }) {
			continue // a name or a device that is gone
		}
		classes := make([]string, len(tokens))
		for i, token := range tokens {
			classes[i] = token.Class
			said[token]++
			ofClass[token.Class]++
		}
		sentences = append(sentences, classes)
	}
	t.lexicon = slices.Clone(t.lexicon)
	for i, entry := range t.lexicon {
		if n := ofClass[entry.Class]; n > 0 {
			own, share := said[grammars.Token{Class: entry.Class, Text: entry.Text}]/n, habitShare(n)
			t.lexicon[i].LogProb = float32(math.Log10((1-share)*math.Pow(10, float64(entry.LogProb)) + share*own))
		}
	}
	for _, word := range h.Words {
		t.lexicon = append(t.lexicon, e.taughtEntries(word)...)
	}
	if len(sentences) == 0 {
		return &t, nil
	}
	own, _, err := lm.TrainAddition(t.model, sentences, lm.Options{Order: t.model.Order()})
	switch share := habitShare(float64(len(sentences))); {
	case err != nil:
	case e.options.Merge:
		t.model, err = lm.Merge(t.model, mergedTokens*(1-share), own, mergedTokens*share)
	default:
		t.model, err = lm.Interpolate(t.model, own, share)
	}
	return &t, err
}

// taughtEntries puts a word in the class of its meaning's last word, which is usually the noun.
func (e *Engine) taughtEntries(word TaughtWord) (entries []asr.Entry) {
	const logProb = -1
	tokens := e.grammar.Classify(word.Means)
	net, err := e.Network() // the backend reports a failure
	if len(tokens) == 0 || err != nil {
		return nil
	}
	ways, known := e.grammar.Pronounce(word.Text), net.Phones()[1:]
	if word.Text == "" {
		ways = [][]string{word.Phones}
	}
	for _, phones := range ways {
		if len(phones) > 0 && !slices.ContainsFunc(phones, func(p string) bool { return !slices.Contains(known, p) }) {
			entries = append(entries, asr.Entry{Text: strings.Join(word.Means, " "), Class: tokens[len(tokens)-1].Class, LogProb: logProb, Phones: phones})
		}
	}
	return entries
}
