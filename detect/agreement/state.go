package agreement

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"povel/detect/gesture"
)

const (
	stateVersion = 1
	mostState    = 4 << 20 // bytes
)

// A Word is one that the driver has taught, or is on the way to teaching.
type Word struct {
	Name     string `json:"name"`     // its text, or else its phones between slashes
	Answer   Answer `json:"answer"`   // Neither until it is learnt
	Pairings int    `json:"pairings"` // with a gesture, of the last 16 times it was heard
}

// kept returns the entries that are worth storing. Passing talk is not.
func (v *vocabulary) kept() []*entry {
	return slices.DeleteFunc(slices.Clone(v.Entries), func(e *entry) bool { return e.Answer == Neither && e.pairings() < 2 })
}

func (e *entry) pairings() int {
	return int(max(count(e.With[gesture.Nod]), count(e.With[gesture.Shake])))
}

// Words lists every word that Save would store.
func (l *Learner) Words() (words []Word) {
	for _, e := range l.words.kept() {
		words = append(words, Word{e.name(), e.Answer, e.pairings()})
	}
	return words
}

// Forget erases the word of a name, and reports whether there was one.
func (l *Learner) Forget(name string) bool {
	before := len(l.words.Entries)
	l.words.Entries = slices.DeleteFunc(l.words.Entries, func(e *entry) bool { return e.name() == name })
	l.revision++
	return len(l.words.Entries) < before
}

// Revision grows whenever there is something new to save.
func (l *Learner) Revision() int { return l.revision }

type state struct {
	Version int `json:"version"`
	vocabulary
	Examples [gesture.NumKinds][][]float64 `json:"gestures"`
}

// Save returns what has been learnt, as JSON. It holds no sound and no picture.
func (l *Learner) Save() ([]byte, error) {
	s := state{stateVersion, l.words, l.examples}
	s.Entries = l.words.kept()
	return json.Marshal(s)
}

// Load replaces what has been learnt with what Save returned. On an error nothing changes.
func (l *Learner) Load(data []byte) error {
	var s state
	err := errors.New("over 4 MB")
	if len(data) <= mostState {
		err = json.Unmarshal(data, &s)
	}
	if err == nil {
		err = s.check()
	}
	if err != nil {
		return fmt.Errorf("the learnt answers cannot be read: %w", err)
	}
	l.words, l.examples, l.utterances = s.vocabulary, s.Examples, nil
	l.retrain()
	return nil
}

func (s *state) check() error {
	if s.Version != stateVersion {
		return fmt.Errorf("version %d, not %d", s.Version, stateVersion)
	}
	if len(s.Entries) > mostEntries || slices.ContainsFunc(s.Entries, damagedEntry) {
		return errors.New("the words are damaged")
	}
	for _, examples := range s.Examples {
		if len(examples) > mostExamples || slices.ContainsFunc(examples, damagedFeatures) {
			return errors.New("the gestures are damaged")
		}
	}
	return nil
}

func damagedEntry(e *entry) bool {
	return e == nil || e.Text == "" && len(e.Sounds) == 0 || len(e.Sounds) > mostSounds ||
		!slices.Contains([]Answer{Neither, Yes, No}, e.Answer) ||
		slices.ContainsFunc(e.Sounds, func(sound []string) bool { return len(sound) == 0 || len(sound) > mostPhones })
}

func damagedFeatures(features []float64) bool {
	return len(features) != gesture.NumFeatures || slices.ContainsFunc(features, func(x float64) bool { return math.Abs(x) > 100 })
}
