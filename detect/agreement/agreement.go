// Package agreement learns how one driver says and shows yes and no, with no
// labels. A gesture classifier and a keyword learner teach each other: a word that
// keeps coming with a nod comes to mean yes, and the way that the head moves with a
// word for yes comes to count as a nod. The same goes for shakes and no. Either
// alone is then an answer.
package agreement

import (
	"math"
	"slices"
	"strings"

	"povel/detect/face"
	"povel/detect/gesture"
)

// An Answer is what a word or a gesture means.
type Answer string

// The answers.
const (
	Neither Answer = ""
	Yes     Answer = "yes"
	No      Answer = "no"
)

// Meaning returns what a gesture means.
func Meaning(k gesture.Kind) Answer {
	return [...]Answer{gesture.Nod: Yes, gesture.Shake: No, gesture.None: Neither}[k]
}

// An Utterance is all that the driver said in one breath.
type Utterance struct {
	Text       string   // empty if the recogniser did not know the words
	Phones     []string // as heard; may be empty if there is Text
	Start, End float64  // seconds, on the clock of the frames
}

// Options say what a Learner starts from.
type Options struct {
	Model   *gesture.Model
	Yes, No string // the one word known for each, in lower case
	// Veto, if set, reports whether an utterance may never mean an answer, as a
	// refusal or a command may not mean yes. It is asked both when a word is to
	// be learnt and when a learnt word is heard.
	Veto func(Utterance, Answer) bool
}

// Reach is how far apart, in seconds, a word and a gesture may be and still go together.
const Reach = 2.0

const (
	settling = Reach + gesture.Delay + 0.5 // seconds after a word, when its gesture has been seen
	memory   = 15.0                        // seconds for which words and motion wait for each other

	mostExamples = 60   // of each gesture
	faintest     = 0.03 // a window less probable than this is some other motion
	plainest     = 0.95 // and one more probable has nothing to teach
)

type moment struct {
	gesture.Window
	probability [gesture.NumKinds]float64
}

type heard struct {
	Utterance
	settled bool
}

// A Learner takes one driver's frames and utterances. It is not safe for concurrent use.
type Learner struct {
	options  Options
	spotter  *gesture.Spotter
	words    vocabulary
	examples [gesture.NumKinds][][]float64
	revision int

	now, blind float64 // the last time of a frame, and at which no face was in view
	moments    []moment
	events     []gesture.Event
	utterances []heard
}

// New returns a Learner that has learnt nothing yet.
func New(o Options) *Learner {
	l := &Learner{options: o, spotter: gesture.NewSpotter(o.Model), now: math.Inf(-1)}
	l.spotter.Observe = func(w gesture.Window, p [gesture.NumKinds]float64) { l.moments = append(l.moments, moment{w, p}) }
	return l
}

// Model returns the gesture model as adapted so far.
func (l *Learner) Model() *gesture.Model { return l.spotter.Model }

// See takes the next frame and returns the gestures that have just become clear.
// This is also when words that were heard a few seconds ago teach and are taught.
func (l *Learner) See(f face.Frame) []gesture.Event {
	if !f.Tracked || f.Time-l.now > 1 {
		l.blind = f.Time
	}
	l.now = f.Time
	events := l.spotter.Feed(f)
	l.events = append(l.events, events...)
	for i := range l.utterances {
		if u := &l.utterances[i]; !u.settled && l.now >= u.End+settling {
			u.settled = true
			l.settle(u.Utterance)
		}
	}
	l.dropBefore(l.now - memory)
	return events
}

// Hear takes an utterance, whatever else it may be, and returns what it means.
func (l *Learner) Hear(u Utterance) Answer {
	u.Text, u.Phones = strings.Join(strings.Fields(strings.ToLower(u.Text)), " "), slices.Clone(u.Phones)
	l.dropBefore(u.Start - memory)
	l.utterances = append(l.utterances, heard{Utterance: u, settled: !u.short()})
	return l.meaning(u)
}

func (u Utterance) short() bool {
	return (u.Text != "" || len(u.Phones) > 1) &&
		strings.Count(u.Text, " ") < mostWords && len(u.Text) <= mostBytes && len(u.Phones) <= mostPhones
}

func (l *Learner) dropBefore(time float64) {
	l.moments = slices.DeleteFunc(l.moments, func(m moment) bool { return m.Time < time })
	l.events = slices.DeleteFunc(l.events, func(e gesture.Event) bool { return e.End < time })
	l.utterances = slices.DeleteFunc(l.utterances, func(u heard) bool { return u.End < time })
}

func (l *Learner) known(u Utterance) Answer {
	switch u.Text {
	case "":
		return Neither
	case l.options.Yes:
		return Yes
	case l.options.No:
		return No
	}
	return Neither
}

func (l *Learner) meaning(u Utterance) Answer {
	if answer := l.known(u); answer != Neither || !u.short() {
		return answer
	}
	if e := l.words.find(u); e != nil && e.Answer != Neither && !l.vetoed(u, e.Answer) {
		return e.Answer
	}
	return Neither
}

func (l *Learner) vetoed(u Utterance, a Answer) bool {
	return l.options.Veto != nil && l.options.Veto(u, a)
}

// settle lets an utterance and the motion around it teach each other.
func (l *Learner) settle(u Utterance) {
	with := l.partner(u)
	for kind := range gesture.None {
		if l.meaning(u) == Meaning(kind) && (with == kind || with == gesture.None) {
			l.teachGesture(u, kind)
		}
	}
	// Out of the camera's view, a missing gesture says nothing.
	if l.known(u) == Neither && (with != gesture.None || l.blind < u.Start) {
		l.teachWord(u, with)
	}
}

// apart returns the seconds between an utterance and a stretch of time, 0 if they overlap.
func (u Utterance) apart(start, end float64) float64 { return max(0, start-u.End, u.Start-end) }

// partner returns the nearest gesture within reach that has no nearer utterance.
func (l *Learner) partner(u Utterance) gesture.Kind {
	kind, least := gesture.None, Reach
	for _, e := range l.events {
		gap := u.apart(e.Start, e.End)
		if gap <= least && !slices.ContainsFunc(l.utterances, func(other heard) bool { return other.apart(e.Start, e.End) < gap }) {
			kind, least = e.Kind, gap
		}
	}
	return kind
}

func (l *Learner) teachWord(u Utterance, with gesture.Kind) {
	if with != gesture.None && l.vetoed(u, Meaning(with)) && l.meaning(u) == Neither {
		return
	}
	e := l.words.note(u, with)
	if with == gesture.None {
		return
	}
	l.revision++
	if e.Answer == Neither && l.words.goesWith(e, with) {
		l.words.learn(e, with)
	} else if e.Answer != Neither && e.contradicted() {
		e.Answer = Neither
	}
}

// teachGesture takes the motion around an answer that is most like its gesture as an example of it.
func (l *Learner) teachGesture(u Utterance, kind gesture.Kind) {
	var best moment
	for _, m := range l.moments {
		if m.Could(kind) && u.apart(m.Time, m.Time) <= Reach && m.probability[kind] > best.probability[kind] {
			best = m
		}
	}
	if p := best.probability[kind]; p < faintest || p > plainest {
		return
	}
	examples := l.examples[kind]
	for _, m := range l.moments {
		if math.Abs(m.Time-best.Time) < 0.2 {
			examples = append(examples, m.Features)
		}
	}
	l.examples[kind] = examples[max(0, len(examples)-mostExamples):]
	l.retrain()
}

func (l *Learner) retrain() {
	var examples []gesture.Example
	for kind := range gesture.None {
		for _, features := range l.examples[kind] {
			examples = append(examples, gesture.Example{Features: features, Kind: kind})
		}
	}
	l.spotter.Model = l.options.Model.With(examples)
	l.revision++
}
