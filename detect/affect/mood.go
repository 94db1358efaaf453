package affect

import (
	"math"
	"slices"

	"povel/detect/face"
	"povel/detect/prosody"
	"povel/internal/linear"
)

// A mode says which senses a Mood has to go on.
type mode uint8

// The modes.
const (
	audioOnly mode = iota // no face is in view, or there is no model of it
	videoOnly             // the driver is silent: the whole face
	joint                 // the driver speaks: the voice and the upper face
)

const (
	// One agitated phrase is not enough, and two are.
	phraseWeight         = 0.5
	irritatedFrom, until = 0.55, 0.3
	halfLife             = 60 // seconds
	faceSeconds          = 3  // that an expression must last
	longestFrame         = 0.5
	// agitatedBy is by how much the log odds of agitation exceed the speaker's usual in a phrase that may be either.
	agitatedBy = 1.2
	// With one speaker and one microphone, the level adds to those log odds.
	perDecibel = 0.1
)

// A Mood follows whether one driver is irritated. It keeps nothing but two fading
// levels, and is not safe for concurrent use. Times are seconds on one clock.
type Mood struct {
	voice  *Voice
	reader Reader
	anger  int

	heard, seen     float64 // the levels
	heardAt, seenAt float64
	mode            mode
	upper, frames   float64 // summed while the driver speaks
	irritated       bool
}

// NewMood returns a calm Mood. It reads the face only if there is a model that knows Anger.
func NewMood(v *Voice, f *Face) *Mood {
	m := &Mood{voice: v, anger: -1, reader: Reader{Model: f}}
	if f != nil {
		m.anger = slices.Index(f.Expressions, Anger)
	}
	return m
}

// modeAt returns the mode at a time.
func (m *Mood) modeAt(now float64) mode {
	if now-m.seenAt > longestFrame {
		return audioOnly
	}
	return m.mode
}

// See takes a frame, and whether the driver is speaking in it.
func (m *Mood) See(f face.Frame, speaking bool) {
	if m.anger < 0 || !f.Tracked {
		return
	}
	class, probabilities := m.reader.Read(f, speaking)
	angry := (float64(linear.Class(class == m.anger)) + probabilities[m.anger]) / 2
	elapsed := max(f.Time-m.seenAt, 0)
	m.seen = faded(m.seen, elapsed)
	m.seen += min(elapsed, longestFrame) / faceSeconds * (angry - m.seen)
	if speaking && m.mode != joint {
		m.upper, m.frames = 0, 0
	}
	if m.seenAt, m.mode = f.Time, videoOnly; speaking {
		m.mode, m.upper, m.frames = joint, m.upper+angry, m.frames+1
	}
}

// Hear takes a phrase that has just ended. Only what goes beyond the speaker's norm in that noise counts.
func (m *Mood) Hear(now float64, p prosody.Phrase, norm *prosody.Norm) {
	usual, _, ok := norm.Usual(p.Noise)
	if !ok {
		return
	}
	louder := p.Measures[prosody.Level] - usual[prosody.Level]
	angry := linear.Sigmoid(4 * (m.voice.arousal(arousalCues(p.Measures)) - m.voice.arousal(arousalCues(usual)) + louder*perDecibel - agitatedBy))
	if m.modeAt(now) != audioOnly && m.frames > 0 {
		angry = (2*angry + m.upper/m.frames) / 3
	}
	m.heard = faded(m.heard, now-m.heardAt)
	m.heard += phraseWeight * (angry - m.heard)
	m.heardAt, m.upper, m.frames = now, 0, 0
}

// Irritated reports whether the driver is irritated at a time.
func (m *Mood) Irritated(now float64) bool {
	level := max(faded(m.heard, now-m.heardAt), faded(m.seen, now-m.seenAt))
	m.irritated = level > irritatedFrom || m.irritated && level > until
	return m.irritated
}

func faded(level, seconds float64) float64 { return level * math.Exp2(-seconds/halfLife) }
