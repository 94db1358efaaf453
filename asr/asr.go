// Package asr defines what every speech recogniser in Povel takes and gives.
// The engines, models and file formats are in the packages below it.
package asr

import "strings"

// SampleRate is the rate, in hertz, of the mono audio that a Recognizer takes.
const SampleRate = 16000

// Unknown is the Text of a stretch of speech that fits no word of the lexicon,
// and the language-model word that scores it.
const Unknown = "<unk>"

// A Recognizer turns utterances into words, one utterance after another.
// It is not safe for concurrent use.
type Recognizer interface {
	// Feed takes the next samples of the current utterance, from -1 to 1.
	// How the audio is cut into calls does not change the result.
	Feed(samples []float32) error
	// Finish ends the utterance and returns its readings, best first, no two
	// with the same text. Silence gives none, or one without words.
	Finish() ([]Hypothesis, error)
	// Close releases whatever the recogniser started.
	Close() error
}

// An Entry is one pronunciation of a word, or of a phrase that is recognised as a whole.
type Entry struct {
	Text    string   // as it is reported; a phrase has spaces
	Class   string   // the language-model word that stands for it; Text if empty
	LogProb float32  // log10 probability of Text within Class
	Phones  []string // names from the acoustic model
}

// A Hypothesis is one reading of an utterance.
type Hypothesis struct {
	Words []Word
	Score float64 // log10; comparable within one utterance
}

// A Word is a lexicon entry, or Unknown, found in the audio.
type Word struct {
	Text       string
	Start, End float64 // seconds from the start of the utterance
	Confidence float64 // 0 to 1
	Fit        float64 // 0 to 1: how well the sound alone fits, whatever the rivals; 0 if the engine cannot tell
	Phones     []Phone // empty if the engine does not align phones
}

// A Phone is one speech sound of a Word.
type Phone struct {
	Name       string
	Start, End float64 // seconds from the start of the utterance
}

// Text returns the words, separated by spaces.
func (h Hypothesis) Text() string {
	texts := make([]string, len(h.Words))
	for i, w := range h.Words {
		texts[i] = w.Text
	}
	return strings.Join(texts, " ")
}
