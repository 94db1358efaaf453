// Package trial trains the gesture model and measures it, on the tracks of real
// signers and on generated driving.
package trial

import (
	"math"

	"povel/detect/face"
	"povel/detect/gesture"
	"povel/internal/detect/signers"
)

// A Recording is frames and the gestures that they truly hold.
type Recording struct {
	Frames []face.Frame
	Truth  []gesture.Event
}

// FromTrack makes each labelled stretch of a nodding or shaking track a gesture.
// It reports false for a track of another expression.
func FromTrack(t signers.Track) (Recording, bool) {
	r := Recording{Frames: t.Frames}
	kind, ok := map[string]gesture.Kind{signers.Nodding: gesture.Nod, signers.Shaking: gesture.Shake}[t.Expression]
	for i, on := range t.Labels {
		if !on || !ok {
			continue
		}
		if i == 0 || !t.Labels[i-1] {
			r.Truth = append(r.Truth, gesture.Event{Kind: kind, Start: t.Frames[i].Time})
		}
		r.Truth[len(r.Truth)-1].End = t.Frames[i].Time
	}
	return r, ok
}

// Windows returns all the windows of the recording, the still ones too.
func (r Recording) Windows() (windows []gesture.Window) {
	framer := gesture.NewFramer()
	for _, f := range r.Frames {
		windows = append(windows, framer.Feed(f)...)
	}
	return windows
}

// Examples labels the moving windows by what happens in their middles. Those
// just inside the edge of a gesture could be either, and are left out.
func (r Recording) Examples() (examples []gesture.Example) {
	const edge = 0.1 // seconds
	for _, w := range r.Windows() {
		kind, depth := gesture.None, math.Inf(1)
		for _, e := range r.Truth {
			if e.Start <= w.Time && w.Time <= e.End {
				kind, depth = e.Kind, min(w.Time-e.Start, e.End-w.Time)
			}
		}
		if w.Features != nil && depth >= edge {
			examples = append(examples, gesture.Example{Features: w.Features, Kind: kind})
		}
	}
	return examples
}
