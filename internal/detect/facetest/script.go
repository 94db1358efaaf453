// Package facetest renders, for tests, a head that moves as a script says.
//
//	script := facetest.Script{{At: 2, Do: facetest.Nod}, {At: 5, Do: facetest.Shake}}
//	camera := face.Camera{Program: facetest.Program(t), Source: facetest.Clip(t, script, 8)}
package facetest

import (
	"math"

	"povel/detect/face"
)

// A Moment is the scene at one time.
type Moment struct {
	Pose       face.Pose
	Brows, Jaw float64 // mm raised, and dropped
	Shade      float64 // the share of the light that is gone
	Hand       float64 // from 0 to 1 while a hand crosses before the face
}

// An Action changes a moment, so many seconds after it began.
type Action func(m *Moment, seconds float64)

// A Cue starts an action at a time in seconds.
type Cue struct {
	At float64
	Do Action
}

// A Script says what happens. Between its cues the head sits still.
type Script []Cue

// At returns the scene at a time.
func (s Script) At(seconds float64) Moment {
	m := Moment{Pose: face.Pose{Z: 650}}
	for _, cue := range s {
		if seconds >= cue.At {
			cue.Do(&m, seconds-cue.At)
		}
	}
	m.Pose.X += m.Pose.Yaw / 2 // the head turns about the neck, not about its middle
	m.Pose.Y -= m.Pose.Pitch
	return m
}

// Frames returns what a perfect camera program would print for a script, 25 times a second.
func (s Script) Frames(seconds float64) (frames []face.Frame) {
	for i := range int(seconds * 25) {
		f := face.Frame{Time: float64(i) / 25}
		if m := s.At(f.Time); m.Shade < 0.9 {
			f.Tracked, f.Pose = true, m.Pose
			f.Units[face.LeftBrowRaise], f.Units[face.RightBrowRaise], f.Units[face.LowerLipDrop] = m.Brows, m.Brows, m.Jaw
		}
		frames = append(frames, f)
	}
	return frames
}

func ease(x float64) float64 { return (1 - math.Cos(math.Pi*min(max(x, 0), 1))) / 2 }

// during rises from 0 to 1 in so long an edge, and is back at 0 after so many seconds.
func during(t, seconds, edge float64) float64 { return ease(t/edge) * ease((seconds-t)/edge) }

func wave(t, hertz float64) float64 { return math.Sin(2 * math.Pi * hertz * t) }

// Nod nods twice in a second.
func Nod(m *Moment, t float64) { m.Pose.Pitch -= 8 * during(t, 1, 0.1) * wave(t, 2) }

// Shake shakes the head twice in a second.
func Shake(m *Moment, t float64) { m.Pose.Yaw += 12 * during(t, 1, 0.1) * wave(t, 2) }

// Mirror looks into a mirror for 1.2 s.
func Mirror(m *Moment, t float64) {
	m.Pose.Yaw += 35 * during(t, 1.2, 0.35)
	m.Pose.Pitch += 6 * during(t, 1.2, 0.35)
}

// Bump throws the driver up and down for 1.2 s.
func Bump(m *Moment, t float64) {
	bounce := during(t, 1.2, 0.1) * math.Exp(-t) * wave(t, 2.5)
	m.Pose.Y += 25 * bounce
	m.Pose.Pitch -= 3 * bounce
}

// Brows raises the eyebrows for a second.
func Brows(m *Moment, t float64) { m.Brows += 5 * during(t, 1, 0.2) }

// Talk moves the jaw for two seconds.
func Talk(m *Moment, t float64) { m.Jaw += 4 * during(t, 2, 0.2) * (1 + wave(t, 4)) }

// Tunnel puts the light out for two seconds.
func Tunnel(m *Moment, t float64) { m.Shade = max(m.Shade, 0.99*during(t, 2, 0.2)) }

// Hand passes a hand before the face in 1.5 s.
func Hand(m *Moment, t float64) {
	if t < 1.5 {
		m.Hand = t / 1.5
	}
}

// Wander never stops: the head turns by up to 35°, 20° and 12° and shifts, and the light changes.
func Wander(m *Moment, t float64) {
	m.Pose.Yaw += 25*wave(t, 0.13) + 10*wave(t, 0.47)
	m.Pose.Pitch += 14*wave(t, 0.09) + 6*wave(t, 0.53)
	m.Pose.Roll += 12 * wave(t, 0.17)
	m.Pose.X += 50 * wave(t, 0.05)
	m.Pose.Y += 20 * wave(t, 0.07)
	m.Pose.Z += 70 * wave(t, 0.03)
	m.Shade = max(m.Shade, 0.4*wave(t, 0.11))
}
