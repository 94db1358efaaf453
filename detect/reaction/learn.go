package reaction

import (
	"errors"
	"slices"

	"povel/detect/prosody"
	"povel/internal/linear"
)

const (
	// Errors are rare, so each kind of turn has room of its own.
	maxErrors, maxRight = 60, 120
	heldBackEvery       = 3
	retrainEvery        = 6 // turns
	longestVoice        = 80
	// A needless question annoys more than a missed error, which the driver corrects anyway.
	falseAlarmCost = 2
	layerRidge     = 1
)

// A Memory is what the detector knows of one driver. It is stored as JSON.
type Memory struct {
	Model   *Model       `json:"model"`
	Norm    prosody.Norm `json:"norm"`
	Lessons []Lesson     `json:"lessons"`
	Counts  [2]int       `json:"counts"`   // of all right turns and all errors so far
	TriedAt int          `json:"tried_at"` // their sum at the last training
}

// A Lesson is a turn that the dialogue has labelled.
type Lesson struct {
	Sample
	HeldBack bool `json:"held_back,omitempty"` // no model is ever trained on it
}

// Check reports what is wrong with a stored memory.
func (m *Memory) Check() error {
	if slices.ContainsFunc(m.Lessons, func(l Lesson) bool {
		return !isStream(l.Face, FaceWidth) || !isStream(l.Voice, prosody.ContourWidth)
	}) {
		return errors.New("a stored turn is damaged")
	}
	return m.Model.Check()
}

func isStream(steps [][]float64, width int) bool {
	return steps == nil || len(steps) > 0 && linear.IsMatrix(steps, len(steps), width)
}

// Add keeps a labelled turn, and reports whether it is time to retrain.
func (m *Memory) Add(s Sample) bool {
	s.Face, s.Voice = linear.Rounded(s.Face, 2), linear.Rounded(s.Voice[:min(len(s.Voice), longestVoice)], 2)
	class := linear.Class(s.Error)
	m.Counts[class]++
	if m.Counts[class] > []int{maxRight, maxErrors}[class] {
		if oldest := slices.IndexFunc(m.Lessons, func(l Lesson) bool { return l.Error == s.Error }); oldest >= 0 {
			m.Lessons = slices.Concat(m.Lessons[:oldest], m.Lessons[oldest+1:]) // a copy: training may be reading them
		}
	}
	m.Lessons = append(m.Lessons, Lesson{s, m.Counts[class]%heldBackEvery == 0})
	total := m.Counts[0] + m.Counts[1]
	// The more there is to train on, the less one turn adds.
	if min(m.Counts[0], m.Counts[1]) < 2*heldBackEvery || total-m.TriedAt < max(retrainEvery, len(m.Lessons)/6) {
		return false
	}
	m.TriedAt = total
	return true
}

// Retrained returns a new model if that does better on the held-back lessons, and otherwise the old one.
func Retrained(old *Model, lessons []Lesson) *Model {
	var all, heldBack []Sample
	var halves [2][]Sample
	var counts [2]int
	for _, l := range lessons {
		if l.HeldBack {
			heldBack = append(heldBack, l.Sample)
			continue
		}
		n := &counts[linear.Class(l.Error)]
		all, halves[*n%2] = append(all, l.Sample), append(halves[*n%2], l.Sample)
		*n++
	}
	var evidence [][]float64
	var labels []bool
	for i, half := range halves {
		m := trainStreams(halves[1-i])
		for _, s := range half {
			x, _ := m.Evidence(s)
			evidence, labels = append(evidence, x), append(labels, s.Error)
		}
	}
	m := trainStreams(all)
	if m.Weigh(evidence, labels, layerRidge); m.cost(heldBack) < old.cost(heldBack) {
		return m
	}
	return old
}

func trainStreams(samples []Sample) *Model {
	m, size := FirstDay(), Size{States: 3, Ridge: 1}
	m.Face, m.Voice = TrainClassifier(samples, Face, HCRF, size, false), TrainClassifier(samples, Voice, HCRF, size, false)
	return m
}

func (m *Model) cost(samples []Sample) (cost int) {
	for _, s := range samples {
		switch _, flagged := m.Flags(s, Threshold); {
		case flagged && !s.Error:
			cost += falseAlarmCost
		case !flagged && s.Error:
			cost++
		}
	}
	return cost
}
