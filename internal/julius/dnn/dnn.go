// Package dnn runs the networks that Julius takes with -dnnconf: fully
// connected sigmoid layers that turn a window of frames into HMM state scores.
package dnn

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"povel/internal/kernel"
	"povel/internal/rawfile"
)

// batch is the number of frames that pass through a layer together.
const batch = 48

// A Network is immutable and safe for concurrent use.
type Network struct {
	featureLen, context int
	layers              []layer
	prior               []float32 // log10, by state
}

type layer struct {
	weights *kernel.Matrix
	bias    []float32
}

// Load reads the files that c names.
func (c *Config) Load() (*Network, error) {
	n := &Network{featureLen: c.FeatureLen, context: c.context}
	inputs := c.inputs
	for i := 1; i <= c.layers+1; i++ {
		weightKey, biasKey, outputs := "W"+strconv.Itoa(i), "B"+strconv.Itoa(i), c.hidden
		if i > c.layers {
			weightKey, biasKey, outputs = "output_W", "output_B", c.outputs
		}
		weights, err := c.matrix(weightKey, outputs, inputs)
		if err != nil {
			return nil, err
		}
		bias, err := c.matrix(biasKey, outputs, 1)
		if err != nil {
			return nil, err
		}
		n.layers = append(n.layers, layer{kernel.Pack(weights, outputs, inputs), bias})
		inputs = outputs
	}
	var err error
	n.prior, err = c.prior()
	return n, err
}

func (c *Config) file(key string) (string, error) {
	if c.files[key] == "" {
		return "", fmt.Errorf("%s: %s is not given", c.path, key)
	}
	return c.files[key], nil
}

func (c *Config) matrix(key string, rows, cols int) ([]float32, error) {
	path, err := c.file(key)
	if err != nil {
		return nil, err
	}
	data, err := rawfile.Read(path, min(rawfile.Model, rawfile.Limit(4*rows*cols+1<<20)))
	if err != nil {
		return nil, err
	}
	values, err := parseNPY(data, rows, cols)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return values, nil
}

func (c *Config) prior() ([]float32, error) {
	path, err := c.file("state_prior")
	if err != nil {
		return nil, err
	}
	prior := make([]float32, c.outputs)
	return prior, rawfile.FileLines(path, rawfile.Words, func(_ int, line string) error {
		var state int
		var value float64
		if _, err := fmt.Sscan(line, &state, &value); err != nil || state < 0 || state >= len(prior) || !(math.Abs(value) <= math.MaxFloat32) {
			return fmt.Errorf("a line is a state from 0 to %d and its prior", len(prior)-1)
		}
		if value *= c.priorFactor; !c.priorIsLog {
			// A state that training never saw must not win every frame.
			value = math.Log10(max(value, math.SmallestNonzeroFloat32))
		}
		prior[state] = float32(value)
		return nil
	})
}

// States returns the number of scores in a frame.
func (n *Network) States() int { return len(n.prior) }

// A Stream scores the frames of one utterance after another.
type Stream struct {
	net     *Network
	frames  []float32 // features not yet behind every window
	outputs [2][]float32
	emit    func(scores []float32)
}

// NewStream returns a Stream that passes emit the log10 state scores of each
// whole window of frames; they are valid during that call only.
func (n *Network) NewStream(emit func(scores []float32)) *Stream { return &Stream{net: n, emit: emit} }

// Feed takes the features of the next frame.
func (s *Stream) Feed(features []float32) {
	if s.frames = append(s.frames, features...); s.windows() == batch {
		s.score()
	}
}

// Finish scores what is left and readies the Stream for another utterance.
func (s *Stream) Finish() {
	if s.windows() > 0 {
		s.score()
	}
	s.frames = s.frames[:0]
}

func (s *Stream) windows() int { return len(s.frames)/s.net.featureLen - s.net.context + 1 }

func (s *Stream) score() {
	n, count := s.net, s.windows()
	x := s.outputs[1][:0]
	for i := range count {
		x = append(x, s.frames[i*n.featureLen:(i+n.context)*n.featureLen]...)
	}
	s.outputs[1] = x
	s.frames = slices.Delete(s.frames, 0, count*n.featureLen)
	for i, l := range n.layers {
		size := count * len(l.bias)
		y := slices.Grow(s.outputs[i%2][:0], size)[:size]
		l.weights.Apply(y, x, count)
		for row := range slices.Chunk(y, len(l.bias)) {
			if i < len(n.layers)-1 {
				sigmoid(row, l.bias)
			} else {
				n.normalize(row, l.bias)
				s.emit(row)
			}
		}
		x, s.outputs[i%2] = y, y
	}
}

// sigmoid is clipped at ±8, as Julius' table is.
func sigmoid(row, bias []float32) {
	for i, v := range row {
		row[i] = float32(1 / (1 + math.Exp(-float64(min(max(v+bias[i], -8), 8)))))
	}
}

// normalize turns the last layer's outputs into log10 posterior over prior.
func (n *Network) normalize(row, bias []float32) {
	for i := range row {
		row[i] += bias[i]
	}
	top, sum := slices.Max(row), 0.0
	for _, v := range row {
		// Smaller terms are below the precision of the result.
		if v-top > -20 {
			sum += math.Exp(float64(v - top))
		}
	}
	total := top + float32(math.Log(sum))
	for i, v := range row {
		row[i] = (v-total)*math.Log10E - n.prior[i]
	}
}
