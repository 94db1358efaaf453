package povel

import (
	"slices"
	"strings"

	"povel/asr"
	"povel/asr/julius"
	"povel/internal/julius/setup"
)

// juliusMinConfidence is low because Julius' confidence only compares rivals;
// garbage words and decoys do the rejecting.
const juliusMinConfidence = 0.01

// openJulius gives each Listener a Julius of its own, or a connection to the one that runs.
func openJulius(e *Engine, t *task) (*backend, error) {
	b, program := &backend{minConfidence: juliusMinConfidence}, e.options.Julius
	if julius.IsAddress(program) {
		b.newRecognizer = func() (asr.Recognizer, error) { return julius.Attach(program) }
		return b, nil
	}
	language := t.forJulius()
	b.newRecognizer = func() (asr.Recognizer, error) { return julius.Start(program, language.Write) }
	return b, nil
}

// forJulius returns the task as Julius is to hear it. If that overflows its
// dictionary, the phrases go that can be put together from single words.
func (t *task) forJulius() setup.Language {
	entries := slices.Collect(t.entries())
	if len(entries) > setup.Room && t.model != nil {
		known := map[string]bool{}
		for _, e := range entries {
			known[e.Text] = true
		}
		entries = slices.DeleteFunc(entries, func(e asr.Entry) bool {
			words := strings.Fields(e.Text)
			return len(words) > 1 && !slices.ContainsFunc(words, func(word string) bool { return !known[word] })
		})
	}
	return setup.Language{Entries: entries, Model: t.model, Garbage: t.open}
}
