// Package gesture finds nods and shakes in a stream of head poses.
//
// The speeds of rotation are sampled at 25 Hz and cut into windows of 32. For
// each gesture, a support-vector machine judges the spectrum of every window in
// which the head moves. A run of likely windows is an event.
package gesture

import (
	"cmp"
	"math"
	"slices"

	"povel/detect/face"
)

// A Kind is a gesture.
type Kind int

// The gestures, and None for any other motion.
const (
	Nod Kind = iota
	Shake
	None
	NumKinds = int(None)
)

func (k Kind) String() string { return [...]string{"nod", "shake", "none"}[k] }

// MarshalText gives the name.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// An Event is one gesture. Times are those of the frames.
type Event struct {
	Kind       Kind    `json:"kind"`
	Start      float64 `json:"start"`
	End        float64 `json:"end"`
	Confidence float64 `json:"confidence"` // 0 to 1
}

const (
	likely   = 0.25 // a run of windows goes on while they are so probable
	certain  = 0.5  // and is an event once one is so probable
	shortest = 4    // and it has so many
	rest     = 1.0  // seconds after a gesture in which no new one is reported
	margin   = 0.2  // seconds that a gesture reaches beyond the middles of its windows
)

// A run is the likely windows up to the present one.
type run struct {
	Event
	windows   int
	shaped    bool // one of them has the gesture's shape
	announced bool
}

// A Spotter finds gestures as the frames arrive. It is not safe for concurrent use.
type Spotter struct {
	// Model may be replaced between calls.
	Model *Model
	// Observe, if set, is shown each window in which the head moves, and how
	// probable each gesture is in it.
	Observe func(Window, [NumKinds]float64)

	framer *Framer
	runs   [NumKinds]run
	free   [NumKinds]float64 // when the rest after the last gesture ends
	ended  func(Event)
}

// NewSpotter returns a Spotter that judges by a model.
func NewSpotter(m *Model) *Spotter { return &Spotter{Model: m, framer: NewFramer()} }

// Feed takes the next frame and returns the gestures that have just become
// clear, about a second after they began. Each is returned once, and may go on
// past its End.
func (s *Spotter) Feed(f face.Frame) (events []Event) {
	for _, w := range s.framer.Feed(f) {
		p := s.Model.Probabilities(w)
		if s.Observe != nil && w.Features != nil {
			s.Observe(w, p)
		}
		for kind := range None {
			if s.extend(kind, w, p[kind]) {
				events = append(events, s.runs[kind].Event)
			}
		}
	}
	return events
}

// extend adds a window to a run or ends the run, and reports whether it has just become an event.
func (s *Spotter) extend(kind Kind, w Window, p float64) bool {
	r := &s.runs[kind]
	if p < likely {
		if r.announced && s.ended != nil {
			s.ended(r.Event)
		}
		*r = run{}
		return false
	}
	if r.windows++; r.windows == 1 {
		r.Kind, r.Start = kind, w.Time-margin
	}
	r.End, r.Confidence = w.Time+margin, max(r.Confidence, p)
	r.shaped = r.shaped || w.Could(kind)
	now := !r.announced && r.shaped && r.windows >= shortest && r.Confidence >= certain && w.Time >= s.free[kind]
	if r.announced = r.announced || now; r.announced {
		// The end of a shake can look like a nod, but a nod must not hide a shake.
		s.free[Nod], s.free[kind] = w.Time+rest, w.Time+rest
	}
	return now
}

// A Finder gathers the whole gestures of a recording, and keeps none of its frames.
type Finder struct {
	spotter     *Spotter
	first, last float64
	events      []Event
}

// NewFinder returns a Finder that judges by a model.
func NewFinder(m *Model) *Finder {
	f := &Finder{spotter: NewSpotter(m), first: math.Inf(1), events: []Event{}}
	f.spotter.ended = func(e Event) {
		e.Start, e.End = max(e.Start, f.first), min(e.End, f.last)
		f.events = append(f.events, e)
	}
	return f
}

// Feed takes the next frame.
func (f *Finder) Feed(frame face.Frame) {
	f.first, f.last = min(f.first, frame.Time), frame.Time
	f.spotter.Feed(frame)
}

// Finish ends the recording, and returns its gestures in the order of their starts.
func (f *Finder) Finish() []Event {
	f.spotter.Feed(face.Frame{Time: f.last + 4*Delay})
	slices.SortFunc(f.events, func(a, b Event) int { return cmp.Compare(a.Start, b.Start) })
	return f.events
}

// Find is a Finder on frames.
func Find(m *Model, frames []face.Frame) []Event {
	f := NewFinder(m)
	for _, frame := range frames {
		f.Feed(frame)
	}
	return f.Finish()
}
