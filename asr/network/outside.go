package network

import (
	"maps"
	"math"
	"slices"

	"povel/internal/onnx"
)

// A scorer is a model that hears a whole stretch of audio at once.
type scorer interface {
	// Logits returns the scores frame after frame.
	Logits(samples []float32) ([]float32, error)
}

// An outside is a model in ONNX, with its outputs gathered into phones.
type outside struct {
	scorer
	stride  int      // samples between frames
	outputs []string // "" for one that is no sound
	phones  [][]int  // the outputs whose probabilities add up to each phone's
	mel     *melFilters
}

func loadONNX(name string) (*Model, error) {
	m, err := onnx.Open(name)
	if err != nil {
		return nil, err
	}
	outputs := slices.Clone(m.Outputs)
	for i, output := range outputs {
		if i == m.Blank || onnx.IsMark(output) {
			outputs[i] = ""
		}
	}
	return newOutside(m, m.Stride, outputs), nil
}

func newOutside(s scorer, stride int, outputs []string) *Model {
	mel := newMelFilters()
	m := &Model{outside: &outside{scorer: s, stride: stride, outputs: outputs, mel: &mel}}
	each := map[string][]string{}
	for _, output := range m.Outputs() {
		each[output] = []string{output}
	}
	return m.Gathered(each)
}

// Outputs names the sounds that the model itself tells apart.
func (m *Model) Outputs() []string {
	if m.outside == nil {
		return slices.Clone(m.phones[1:])
	}
	return slices.DeleteFunc(slices.Clone(m.outside.outputs), func(name string) bool { return name == "" })
}

// Gathered returns an Outside model with the given phones, each as likely as its
// Outputs together. The space between words counts as a blank, so that a word
// has one spelling wherever it stands. The outputs left over make a last phone, "?".
// Any other model comes back as it is.
func (m *Model) Gathered(phones map[string][]string) *Model {
	if m.outside == nil {
		return m
	}
	o, names := *m.outside, slices.Sorted(maps.Keys(phones))
	o.phones = make([][]int, 1+len(names))
	var rest []int
	for i, output := range o.outputs {
		taken := output == ""
		if taken {
			o.phones[0] = append(o.phones[0], i)
		}
		for p, name := range names {
			if slices.Contains(phones[name], output) {
				o.phones[1+p], taken = append(o.phones[1+p], i), true
			}
		}
		if !taken {
			rest = append(rest, i)
		}
	}
	if rest != nil {
		o.phones, names = append(o.phones, rest), append(names, "?")
	}
	return &Model{phones: append([]string{"<blank>"}, names...), outside: &o}
}

const (
	// leastLogProb keeps a model that rules a phone out from ending every path.
	leastLogProb = -30
	// softness multiplies the log probabilities. Models trained on clean speech are about twice as sure of
	// themselves as the built-in one, to which the beams and the bounds of wake phrases are set.
	softness = 0.5
)

// gather turns one frame's logits, which it changes, into the phones' log probabilities.
func (o *outside) gather(logProbs, logits []float32) {
	logSoftmax(logits)
	for p, outputs := range o.phones {
		sum := math.Exp(leastLogProb)
		for _, i := range outputs {
			sum += math.Exp(float64(logits[i]))
		}
		logProbs[p] = float32(softness * math.Log(sum))
	}
	logSoftmax(logProbs)
}
