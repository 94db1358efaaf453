// Package network is the acoustic model: audio in, the probability of each phone
// out, frame by frame. The built-in one is Whisper-tiny's encoder, made to stream
// and fine-tuned for Slovak with CTC by the recipe in recipe/. Load also takes a
// CTC model in ONNX, as docs/models.md describes.
//
// A Model is immutable and may be shared. Each Stream serves one goroutine, keeps
// a few megabytes at most however long the audio is, and gives the same result
// however the audio is divided.
package network

import (
	_ "embed" // for the weights
	"errors"
	"fmt"
	"os"
	"slices"

	"povel/internal/onnx"
)

// The architecture. recipe/acoustic has the same numbers, and changing any of
// them changes the format of the weights.
const (
	sampleRate = 16000
	window     = 400 // samples in a spectrum
	hop        = 160 // samples between spectra
	bands      = 80

	chunkFrames = 12                // frames computed together, which see each other
	chunkHops   = 2 * chunkFrames   // a frame is two hops
	context     = 2                 // spectra before a chunk that its convolutions read
	spectra     = chunkHops + 3     // those, the chunk's own, and one after
	heardFrames = 5 * chunkFrames   // what a frame attends to: its chunk and four before
	distances   = 6*chunkFrames - 1 // how many ways those can lie from it
	tailFrames  = 3                 // frames after the audio's end

	width     = 384
	heads     = 6
	headWidth = width / heads
	hidden    = 1536
	layers    = 4
)

//go:embed slovak.weights
var builtin []byte

// Model is a trained network.
type Model struct {
	phones  []string
	weights *weights // of a model in the recipe's format
	outside *outside // or of one in ONNX
}

// weights are those of the architecture above.
type weights struct {
	outputs       int
	first, second linear
	position      []float32
	layers        [layers]layer
	norm          norm
	head          linear

	mel  melFilters
	gelu *geluTable
}

// Builtin unpacks the embedded Slovak model.
func Builtin() (*Model, error) {
	return parse(builtin)
}

// Load reads a file of weights that the recipe wrote, or a model in ONNX: a
// folder, one .onnx file in it, or a name on the Hugging Face hub.
func Load(name string) (m *Model, err error) {
	if onnx.Names(name) {
		m, err = loadONNX(name)
	} else {
		m, err = loadWeights(name)
	}
	if err != nil {
		return nil, fmt.Errorf("the acoustic model %s: %w", name, err)
	}
	return m, nil
}

func loadWeights(path string) (*Model, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, errors.Unwrap(err) // without the path, which Load names
	}
	if !info.Mode().IsRegular() || info.Size() > 2*int64(len(builtin)) {
		return nil, errNotWeights
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return parse(data)
}

// Phones names the outputs. The first is the CTC blank.
func (m *Model) Phones() []string { return slices.Clone(m.phones) }

// FrameSeconds is the time between frames.
func (m *Model) FrameSeconds() float64 {
	if m.outside != nil {
		return float64(m.outside.stride) / sampleRate
	}
	return float64(frameSamples) / sampleRate
}

// Outside reports whether the model is in ONNX. Such a model was not made to
// stream, and Povel's search and confidence were not fitted to it.
func (m *Model) Outside() bool { return m.outside != nil }

// A Stream scores one recording after another as their audio arrives. It calls
// emit for each frame with the natural logarithm of each phone's probability,
// in a slice that is valid only during the call.
type Stream interface {
	// Feed takes 16 kHz mono samples in -1..1; one that is not finite counts as 0.
	Feed(samples []float32, emit func(logProbs []float32))
	// Peek emits the frames whose audio has been fed but which are not yet
	// final. Feed or Finish later emits them again, for good.
	Peek(emit func(logProbs []float32))
	// Finish emits the remaining frames and readies the stream for a new recording.
	Finish(emit func(logProbs []float32))
	// Reset drops the recording so far, and readies the stream for a new one.
	Reset()
	// Err returns and forgets the first failure since its last call. The frames that failed were silent.
	Err() error
}

// NewStream returns the stream that scores best. That of a model in ONNX holds
// its frames back until Finish, or for 16 seconds.
func (m *Model) NewStream() Stream { return m.newStream(wholeUtterances) }

// NewLiveStream returns a stream whose frames come within a second of their audio.
func (m *Model) NewLiveStream() Stream { return m.newStream(promptly) }

func (m *Model) newStream(p pace) Stream {
	if m.outside != nil {
		return &windowStream{outside: m.outside, pace: p}
	}
	return newChunkStream(m.weights)
}
