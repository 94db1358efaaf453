package povel

import (
	"cmp"
	"io"
	"os"

	"povel/internal/audio"
)

// RecognizeFile says what a WAV or FLAC file means, taken as one utterance.
// It may have any sample rate and number of channels. The path - is standard input.
func (l *Listener) RecognizeFile(path string) (Result, error) {
	return l.recognize(audio.Open(path, os.Stdin))
}

// Recognize is RecognizeFile on a stream, which errors call name.
func (l *Listener) Recognize(r io.Reader, name string) (Result, error) {
	return l.recognize(audio.NewReader(r, name))
}

func (l *Listener) recognize(reader *audio.Reader, err error) (Result, error) {
	if err != nil {
		return Result{}, err
	}
	defer reader.Close()
	// Finish even after a fault, so that the next file does not start with this one's audio.
	readErr := reader.Each(l.Feed)
	result, err := l.Finish()
	if err := cmp.Or(readErr, err); err != nil {
		return Result{}, err // half a recording must fire nothing
	}
	return result, nil
}
