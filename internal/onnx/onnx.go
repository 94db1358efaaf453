// Package onnx runs a CTC model that takes a waveform, such as wav2vec2, with
// ONNX Runtime. The library is loaded when the first model is opened, and only
// in a build with the tag onnx.
package onnx

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"

	"povel/internal/hub"
)

const sampleRate = 16000

// A session is a model in the runtime. It is safe for concurrent use.
type session interface {
	// run returns the scores frame after frame, and how many a frame has.
	run(samples []float32) (logits []float32, width int, err error)
}

// A Model is safe for concurrent use. Each call takes one thread.
type Model struct {
	// Outputs names the scores of a frame.
	Outputs []string
	Blank   int // the place of the CTC blank among them
	Stride  int // the samples between frames

	session   session
	normalize bool
}

// Names reports whether Open, and no reader of other files, is meant by a name.
func Names(name string) bool {
	info, err := os.Stat(name)
	if err != nil {
		return hub.IsName(name)
	}
	return info.IsDir() || filepath.Ext(name) == ".onnx"
}

// Open loads a model from a folder, from one .onnx file of such a folder, or by its name on the hub.
func Open(name string) (*Model, error) {
	if err := available(); err != nil {
		return nil, err
	}
	dir, file, err := locate(name)
	if err != nil {
		return nil, err
	}
	m := &Model{}
	if err := m.readSettings(dir); err != nil {
		return nil, err
	}
	if m.session, err = newSession(file); err != nil {
		return nil, err
	}
	return m, m.probe()
}

// probe learns the stride and the number of outputs from two lengths of silence.
func (m *Model) probe() error {
	const short, more = sampleRate / 5, 16 * 320
	var frames [2]int
	for i := range frames {
		logits, width, err := m.session.run(make([]float32, short+i*more))
		if err != nil {
			return err
		}
		// A tokenizer may add <s> and </s> after the outputs that were trained.
		if m.Blank >= width || width > len(m.Outputs) || slices.ContainsFunc(m.Outputs[width:], func(s string) bool { return !IsMark(s) }) {
			return fmt.Errorf("the model has %d outputs, and %s names %d", width, vocabulary, len(m.Outputs))
		}
		m.Outputs = m.Outputs[:width]
		frames[i] = len(logits) / width
	}
	if gained := frames[1] - frames[0]; gained < 4 || gained > 64 || more%gained != 0 {
		return errors.New("the model's frames are not 5, 10, 20, 40 or 80 ms apart")
	}
	m.Stride = more / (frames[1] - frames[0])
	return nil
}

// Logits scores 16 kHz audio, frame after frame.
func (m *Model) Logits(samples []float32) ([]float32, error) {
	const shortest = sampleRate / 10 // less would not fill the model's first frame
	input := make([]float32, max(len(samples), shortest))
	if copy(input, samples); m.normalize {
		normalize(input)
	}
	logits, width, err := m.session.run(input)
	if err != nil {
		return nil, err
	}
	if width != len(m.Outputs) || slices.ContainsFunc(logits, func(v float32) bool { return !(v <= math.MaxFloat32) }) {
		return nil, errors.New("the model gave scores that are not numbers, or not one for each output")
	}
	return logits, nil
}

// normalize gives zero mean and unit variance, as Wav2Vec2FeatureExtractor does.
func normalize(samples []float32) {
	var sum, squares float64
	for _, v := range samples {
		sum += float64(v)
		squares += float64(v) * float64(v)
	}
	mean := sum / float64(len(samples))
	scale := 1 / math.Sqrt(max(0, squares/float64(len(samples))-mean*mean)+1e-7)
	for i, v := range samples {
		samples[i] = float32((float64(v) - mean) * scale)
	}
}
