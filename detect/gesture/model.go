package gesture

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"povel/internal/detect/svm"
)

// The kernel's width, and the cost of a misjudged window.
const (
	Gamma = 0.22
	Cost  = 1.5
)

const modelVersion = 1

//go:embed stock.json
var stock []byte

// A Model holds a classifier for each gesture. It is safe for concurrent use.
type Model struct{ machines [NumKinds]*svm.Machine }

// An Example is the features of a window and what the head did in it.
type Example struct {
	Features []float64
	Kind     Kind
}

// Stock returns the built-in model, which learnt from two real signers and from
// generated driving.
func Stock() *Model {
	m, err := ReadModel(bytes.NewReader(stock))
	if err != nil {
		panic(err)
	}
	return m
}

// Train returns a new model.
func Train(examples []Example) (*Model, error) {
	const fewest = 20
	var counts [None + 1]int
	for _, e := range examples {
		counts[e.Kind]++
	}
	if slices.Min(counts[:]) < fewest {
		return nil, fmt.Errorf("%d windows of nods, %d of shakes and %d of other motion; training takes %d of each",
			counts[Nod], counts[Shake], counts[None], fewest)
	}
	var m Model
	for kind := range None {
		m.machines[kind] = svm.Train(against(kind, examples), Gamma, Cost)
	}
	return &m, nil
}

// With returns the model retrained with more examples.
func (m *Model) With(examples []Example) *Model {
	if len(examples) == 0 {
		return m
	}
	var next Model
	for kind := range None {
		next.machines[kind] = m.machines[kind].With(against(kind, examples))
	}
	return &next
}

func against(kind Kind, examples []Example) []svm.Example {
	two := make([]svm.Example, len(examples))
	for i, e := range examples {
		two[i] = svm.Example{X: e.Features, Positive: e.Kind == kind}
	}
	return two
}

// Probabilities returns how probable each gesture is in a window.
func (m *Model) Probabilities(w Window) (p [NumKinds]float64) {
	if w.Features != nil {
		for kind, machine := range m.machines {
			p[kind] = machine.Probability(w.Features)
		}
	}
	return p
}

type storedModel struct {
	Version int          `json:"version"`
	Nod     *svm.Machine `json:"nod"`
	Shake   *svm.Machine `json:"shake"`
}

// Write stores the model as JSON.
func (m *Model) Write(w io.Writer) error {
	return json.NewEncoder(w).Encode(storedModel{modelVersion, m.machines[Nod], m.machines[Shake]})
}

// ReadModel reads what Write stored, up to 4 MiB.
func ReadModel(r io.Reader) (*Model, error) {
	var s storedModel
	if err := json.NewDecoder(io.LimitReader(r, 4<<20)).Decode(&s); err != nil {
		return nil, fmt.Errorf("not a gesture model, or one over 4 MiB: %w", err)
	}
	if s.Version != modelVersion {
		return nil, fmt.Errorf("a gesture model of version %d, not %d", s.Version, modelVersion)
	}
	m := &Model{[...]*svm.Machine{Nod: s.Nod, Shake: s.Shake}}
	for _, machine := range m.machines {
		if machine == nil || len(machine.Weights) != len(machine.Vectors) {
			return nil, errors.New("a gesture model with parts missing")
		}
		for _, v := range machine.Vectors {
			if len(v) != NumFeatures {
				return nil, fmt.Errorf("a gesture model of %d features, not %d", len(v), NumFeatures)
			}
		}
	}
	return m, nil
}
