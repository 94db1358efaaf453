// Package reaction tells from what a driver does after a reply whether the reply was wrong.
//
// A classifier of the face, and one of the voice if the driver speaks, are fused late. A
// logistic layer then joins them with cues that need no training, such as a shake of the head.
package reaction

import (
	"errors"
	"fmt"

	"povel/detect/sequence"
	"povel/internal/linear"
)

const format = 1

// The probability from which a turn is questioned.
const (
	Threshold          = 0.5
	IrritatedThreshold = 0.3
)

// A Sample is what followed one reply. It holds no picture and no sound.
type Sample struct {
	Cues  Cues              `json:"cues"`
	Face  sequence.Sequence `json:"face,omitempty"`  // nil if none was seen
	Voice sequence.Sequence `json:"voice,omitempty"` // nil if the driver only listened
	Error bool              `json:"error"`           // the label, for training
}

// Stream returns the Face or the Voice.
func (s Sample) Stream(c Cue) sequence.Sequence {
	if c == Face {
		return s.Face
	}
	return s.Voice
}

// A Model is a detector. It is not changed by use.
type Model struct {
	Format int         `json:"detector_format"`
	Face   *Classifier `json:"face,omitempty"`
	Voice  *Classifier `json:"voice,omitempty"`
	Rule   Rule        `json:"rule"`
	// Weights has one for each of Cues, one for the fused classifiers, and the bias.
	Weights linear.Weights `json:"weights"`
}

// FirstDay returns the detector for a driver of whom nothing is known. Its weights are set by
// judgement: a shake or a correction is enough, and of doubt, repetition and a raised voice it takes two.
func FirstDay() *Model {
	return &Model{Format: format, Rule: Sum, Weights: linear.Weights{Unsure: 3, Shake: 6, Correction: 5, Repetition: 2.5, Raised: 2.5, numCues: 5, numCues + 1: -3.6}}
}

// Check reports what is wrong with a stored model.
func (m *Model) Check() error {
	if m == nil || m.Format != format || len(m.Weights) != int(numCues)+2 || m.Rule != Sum && m.Rule != Product || !m.Face.isWhole() || !m.Voice.isWhole() {
		return errors.New("not a detector of format 1")
	}
	return nil
}

// Fused returns the paper's probability of an error: from the face alone while the
// driver listens, and from both streams while they speak. It also names the stronger stream.
func (m *Model) Fused(s Sample) (float64, Cue) {
	face, seen := m.Face.Probability(s.Face)
	voice, heard := m.Voice.Probability(s.Voice)
	switch {
	case !heard:
		return face, Face
	case !seen:
		return voice, Voice
	case voice > face:
		return m.Rule.fuse(face, voice), Voice
	}
	return m.Rule.fuse(face, voice), Face
}

// Evidence returns the cues and then the fused classifiers, from -1 to 1.
func (m *Model) Evidence(s Sample) (x []float64, stream Cue) {
	p, stream := m.Fused(s)
	return append(s.Cues[:], 2*p-1), stream
}

// Judge returns how probable an error is, and the cue that speaks most for one.
func (m *Model) Judge(s Sample) (float64, Cue) {
	x, strongest := m.Evidence(s)
	most := m.Weights[numCues] * x[numCues]
	for c, v := range s.Cues {
		if push := m.Weights[c] * v; push > most {
			most, strongest = push, Cue(c)
		}
	}
	return linear.Sigmoid(m.Weights.Score(x)), strongest
}

// Flags reports whether the driver should be asked, and on which cue. A classifier's
// silence never overrules a shake or a correction, which are the driver's own word.
func (m *Model) Flags(s Sample, threshold float64) (Cue, bool) {
	for _, c := range []Cue{Shake, Correction} {
		if s.Cues[c] == 1 {
			return c, true
		}
	}
	p, cue := m.Judge(s)
	return cue, p >= threshold
}

// Weigh fits the last layer to evidence that the classifiers gave on samples that they were
// not trained on. The ridge holds it near the first day's weights.
func (m *Model) Weigh(evidence [][]float64, labels []bool, ridge float64) {
	m.Weights = linear.Logistic(evidence, labels, FirstDay().Weights, ridge)
}

// Takes reports a stream that is not of the kind that the model learnt from, which Judge would pass over.
func (m *Model) Takes(s Sample) error {
	for i, c := range []*Classifier{m.Face, m.Voice} {
		if steps := s.Stream(Face + Cue(i)); c != nil && len(steps) > 0 && len(steps[0]) != c.Width {
			return fmt.Errorf("the %s has %d features, and the detector learnt from %d", Face+Cue(i), len(steps[0]), c.Width)
		}
	}
	return nil
}
