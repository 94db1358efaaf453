package povel

import (
	"povel/asr"
	"povel/asr/julius"
	"povel/internal/julius/setup"
	"slices"
)

// juliusMinConfidence is low because Julius' confidence only compares rivals;
// garbage words and decoys do the rejecting.
const juliusMinConfidence = 0.1

// openJulius gives each Listener a Julius of its own, or a connection to the one that runs.
func openJulius(e *Engine, t *task) (*backend, error) {
	language := setup.Language{Entries: slices.Collect(t.entries()), Model: t.model, Garbage: t.open}
	return &backend{
		newRecognizer: func() (asr.Recognizer, error) {
			if julius.IsAddress(e.options.Julius) {
				return julius.Attach(e.options.Julius)
			}
			return julius.Start(e.options.Julius, language.Write)
		},
		minConfidence: juliusMinConfidence,
	}, nil
}
