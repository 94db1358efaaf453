package reaction

import (
	"math"
	"slices"
	"strings"

	"povel/detect/face"
	"povel/internal/linear"
)

// A Cue is one piece of evidence, and an index of Cues.
type Cue int

// The cues, each from 0 to 1. The last two are what the classifiers make of the face and the voice.
const (
	Unsure     Cue = iota // the recogniser's doubt about the command
	Shake                 // of the head
	Correction            // the driver's next words correct
	Repetition            // they repeat the command
	Raised                // they are louder and higher than this driver's norm
	Garbled               // the recogniser's doubt about them
	Lately                // its doubt about the command before, since errors come in runs
	Unusual               // the driver has not given this command before
	Spoke                 // the driver said something more
	Face
	Voice
	numCues = Face
)

// Cues holds a value for each Cue before Face.
type Cues [numCues]float64

// String names the kind of a cue, as a driver may be told it.
func (c Cue) String() string {
	return [...]string{
		Unsure: "confidence", Garbled: "confidence", Lately: "confidence", Unusual: "confidence", Shake: "shake",
		Correction: "words", Repetition: "repetition", Raised: "prosody", Spoke: "voice", Face: "face", Voice: "voice",
	}[c]
}

// doubt turns a confidence into a cue. The step from 0.999 to 0.99 says as much as that from 0.9 to 0.5.
func doubt(confidence float64) float64 {
	const limit = 5
	return 0.5 - linear.Logit(min(max(confidence, 0), 1), limit)/(2*limit)
}

// A History holds one driver's latest commands.
type History struct {
	texts []string
	doubt float64 // about the last
}

// Command takes the next command, and returns the cues that it gives by itself.
func (h *History) Command(words []string, confidence float64) (c Cues) {
	const remembered = 500
	text := strings.Join(words, " ")
	c[Unsure], c[Lately], c[Unusual] = doubt(confidence), h.doubt, float64(linear.Class(!slices.Contains(h.texts, text)))
	h.texts, h.doubt = append(h.texts[max(0, len(h.texts)+1-remembered):], text), c[Unsure]
	return c
}

// Answer sets the cues of what the driver said after a command. Corrections are phrases that begin one.
func (c *Cues) Answer(command, next []string, confidence float64, corrections []string) {
	c[Spoke], c[Garbled], c[Correction] = 1, doubt(confidence), 0
	if text := strings.Join(next, " ") + " "; slices.ContainsFunc(corrections, func(phrase string) bool { return strings.HasPrefix(text, phrase+" ") }) {
		c[Correction] = 1
	}
	var shared float64
	for _, word := range next {
		shared += float64(linear.Class(slices.Contains(command, word)))
	}
	c[Repetition] = shared / float64(max(len(command), len(next), 1))
}

const (
	// FaceSeconds is for how long the face is watched.
	FaceSeconds = 5.0
	faceSteps   = 30
	flowWidth   = 2 * face.FlowRows * face.FlowColumns
	// FaceWidth is the length of a vector of Motion.Steps.
	FaceWidth = flowWidth + face.NumUnits + 3

	// What counts as one unit, so that the features are of a size.
	flowUnit = 20 // mm/s
	moveUnit = 3  // mm
	turnUnit = 60 // degrees a second
)

// A Motion gathers what a face does in the FaceSeconds from Start.
type Motion struct {
	Start float64

	first, last face.Frame
	sums        [faceSteps][FaceWidth]float64
	counts      [faceSteps]float64
	speaking    [faceSteps]bool
}

func (m *Motion) step(time float64) int {
	return int(math.Floor((time - m.Start) / FaceSeconds * faceSteps))
}

// See takes a frame, and reports whether it is the first of its step.
func (m *Motion) See(f face.Frame) bool {
	t := m.step(f.Time)
	if !f.Tracked || t < 0 || t >= faceSteps {
		return false
	}
	if !m.first.Tracked || f.Fresh {
		m.first, m.last = f, f
	}
	sum := &m.sums[t]
	for i, v := range f.Flow {
		sum[i] += v / flowUnit
	}
	for i, v := range f.Units {
		sum[flowWidth+i] += (v - m.first.Units[i]) / moveUnit
	}
	a, b, seconds := m.last.Pose, f.Pose, max(f.Time-m.last.Time, 0.01)
	for i, turned := range []float64{b.Yaw - a.Yaw, b.Pitch - a.Pitch, b.Roll - a.Roll} {
		sum[flowWidth+face.NumUnits+i] += math.Abs(turned) / seconds / turnUnit
	}
	m.last = f
	m.counts[t]++
	return m.counts[t] == 1
}

// Speak notes that the driver spoke between two times, when the mouth says nothing of errors.
func (m *Motion) Speak(from, to float64) {
	for t := max(m.step(from), 0); t <= min(m.step(to), faceSteps-1); t++ {
		m.speaking[t] = true
	}
}

// Steps returns the optical flow, the change of the action units and the head's speeds, six
// times a second, or nil if no face was seen. What was not seen, or is yet to come, is at rest;
// so a classifier of whole windows can judge one that is still open.
func (m *Motion) Steps() [][]float64 {
	if !m.first.Tracked {
		return nil
	}
	steps := linear.Matrix(faceSteps, FaceWidth, 0)
	for t, step := range steps {
		for i, sum := range m.sums[t] {
			step[i] = sum / max(m.counts[t], 1)
		}
		if m.speaking[t] {
			clear(step[face.UpperFlow : flowWidth+face.UpperUnits])
		}
	}
	return steps
}
