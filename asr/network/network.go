// Package network is the built-in acoustic model: audio in, the probability of
// each Slovak phone out, every 20 ms. It is Whisper-tiny's encoder, made to
// stream and fine-tuned with CTC by the recipe in recipe/.
//
// A Model is immutable and may be shared. Each Stream serves one goroutine,
// keeps about 1 MB however long the audio is, and gives the same result however
// the audio is divided.
package network

import (
	_ "embed" // for the weights
	"fmt"
	"os"
	"slices"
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
	phones        []string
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

// Load reads weights that the recipe wrote.
func Load(path string) (*Model, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > 2*int64(len(builtin)) {
		return nil, fmt.Errorf("%s: %w", path, errNotWeights)
	}
	data, err := os.ReadFile(path) //nolint:gosec // The caller chooses the file.
	if err != nil {
		return nil, err
	}
	m, err := parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

// Phones names the outputs. The first is the CTC blank.
func (m *Model) Phones() []string { return slices.Clone(m.phones) }

// FrameSeconds is the time between frames.
func (m *Model) FrameSeconds() float64 { return 2.0 * hop / sampleRate }
