package povel

import (
	"cmp"
	"math"
	"strings"
	"unicode/utf8"

	"povel/asr"
)

// A Listener turns one utterance after another into results. It is not safe
// for concurrent use.
type Listener struct {
	engine        *Engine
	backend       *backend
	recognizer    asr.Recognizer
	minConfidence float64
}

// NewListener returns a Listener, which the caller closes. The first call
// builds the language model and the search; later ones cost little.
func (e *Engine) NewListener() (*Listener, error) {
	b, err := e.backend()
	if err != nil {
		return nil, err
	}
	recognizer, err := b.newRecognizer()
	if err != nil {
		return nil, err
	}
	return &Listener{e, b, recognizer, cmp.Or(e.options.MinConfidence, b.minConfidence)}, nil
}

// Feed takes the next samples of the utterance: mono, at SampleRate, from -1 to 1.
func (l *Listener) Feed(samples []float32) error { return l.recognizer.Feed(samples) }

// Finish ends the utterance and says what it meant. The next Feed starts another.
func (l *Listener) Finish() (Result, error) {
	hypotheses, err := l.recognizer.Finish()
	if err != nil {
		return Result{}, err
	}
	return l.understand(hypotheses), nil
}

// Close releases the recogniser.
func (l *Listener) Close() error { return l.recognizer.Close() }

// wordsOf splits the hypothesis' phrases, such as full names, into words.
func wordsOf(h asr.Hypothesis) []Word {
	words := []Word{}
	for _, entry := range h.Words {
		letters, before := utf8.RuneCountInString(strings.ReplaceAll(entry.Text, " ", "")), 0
		for text := range strings.FieldsSeq(entry.Text) {
			after := before + utf8.RuneCountInString(text)
			w := Word{
				Word:       text,
				Start:      round(timeAt(entry, before, letters)),
				End:        round(timeAt(entry, after, letters)),
				Confidence: round(entry.Confidence),
			}
			if text == asr.Unknown {
				w.Phones = phoneNames(entry.Phones)
			}
			words, before = append(words, w), after
		}
	}
	return words
}

// timeAt finds when a letter of an entry is said. Slovak has about a phone to a letter.
func timeAt(entry asr.Word, letter, letters int) float64 {
	if i := len(entry.Phones) * letter / letters; letter > 0 && i < len(entry.Phones) {
		return entry.Phones[i].Start
	}
	return entry.Start + (entry.End-entry.Start)*float64(letter)/float64(letters)
}

func phoneNames(phones []asr.Phone) string {
	names := make([]string, len(phones))
	for i, p := range phones {
		names[i] = p.Name
	}
	return strings.Join(names, " ")
}

func round(x float64) float64 { return math.Round(x*1000) / 1000 }
