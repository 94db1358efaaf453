package headunit

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"povel"
	"povel/detect/agreement"
	"povel/detect/face"
	"povel/detect/gesture"
	"povel/detect/reaction"
	"povel/dialog"
	"povel/grammars"
)

// agreementBlob names the driver's own words and gestures in a Store.
const agreementBlob = "agreement"

// signals holds the learner of yes and no, which the loop and the camera's goroutine share.
type signals struct {
	sync.Mutex
	learner *agreement.Learner
	grammar *grammars.Grammar
	yes     string
	save    func(name string, encode func() ([]byte, error))
	saved   int // the learner's revision
}

func control(action string) grammars.Command {
	return grammars.Command{Device: "dialog", Action: action}
}

// plainest returns the first example of a word to the dialogue manager, such as "áno".
func plainest(g *grammars.Grammar, action string) string {
	if a := g.Action(control(action)); a != nil && len(a.Examples) > 0 {
		return strings.ToLower(a.Examples[0].Text)
	}
	return ""
}

func (s *signals) start(g *grammars.Grammar, load func(string, func([]byte) error), save func(string, func() ([]byte, error))) {
	s.Lock()
	defer s.Unlock()
	s.grammar, s.yes, s.save = g, plainest(g, "yes"), save
	s.learner = agreement.New(agreement.Options{Model: gesture.Stock(), Yes: s.yes, No: plainest(g, "no"), Veto: s.veto})
	load(agreementBlob, s.learner.Load)
	s.saved = s.learner.Revision()
}

// veto keeps whatever has another meaning, or sounds like the opposite answer, from being learnt.
func (s *signals) veto(u agreement.Utterance, answer agreement.Answer) bool {
	words := grammars.Split(u.Text)
	if p := s.grammar.Parse(words); p.Commands != nil {
		return !p.Commands[0].Equal(control(string(answer)))
	} else if p.Question != nil || p.Reason != grammars.NotACommand && p.Reason != grammars.Unheard || slices.ContainsFunc(words, s.grammar.IsCommandWord) {
		return true
	}
	opposites := []string{"no", "cancel", "undo"}
	if answer == agreement.No {
		opposites = []string{"yes"}
	}
	for _, action := range opposites {
		for _, text := range s.grammar.Wordings(control(action)) {
			if slices.ContainsFunc(s.grammar.Pronounce(text), func(phones []string) bool { return agreement.SoundAlike(phones, u.Phones) }) {
				return true
			}
		}
	}
	return false
}

// use runs work on the learner, and stores what that taught it.
func (s *signals) use(work func()) {
	s.Lock()
	defer s.Unlock()
	if s.learner == nil {
		return
	}
	if work(); s.learner.Revision() != s.saved {
		s.saved = s.learner.Revision()
		s.save(agreementBlob, s.learner.Save)
	}
}

// takesAnswer shows the learner an utterance. If that is the driver's own word for yes or no,
// and one of those is awaited, it answers with the gesture and reports true.
func (w *Watcher) takesAnswer(r povel.Result, start, end float64) bool {
	u := agreement.Utterance{Text: r.Text, Start: start, End: end}
	for _, word := range r.Words {
		phones := strings.Fields(word.Phones)
		if word.Word == grammars.Unknown || word.Confidence < clearWord {
			u.Text = ""
		}
		if ways := w.u.grammar.Pronounce(word.Word); word.Word != grammars.Unknown && len(ways) > 0 {
			phones = ways[0]
		}
		u.Phones = append(u.Phones, phones...)
	}
	if r.Reason == grammars.Negated || slices.ContainsFunc(grammars.Split(r.Text), w.u.grammar.IsCommandWord) {
		u.Text = r.Text // however unsure, for the veto to see
	}
	var answer agreement.Answer
	w.signals.use(func() { w.signals.grammar, answer = w.u.grammar, w.signals.learner.Hear(u) })
	if answer == agreement.Neither || len(r.Commands) > 0 || !slices.Contains(w.u.expect, w.signals.yes) {
		return false
	}
	w.answer(answer)
	return true
}

func (w *Watcher) answer(a agreement.Answer) {
	g := dialog.Nod
	if a == agreement.No {
		g = dialog.Shake
	}
	w.u.handle(dialog.Event{Gesture: g}, "")
}

// See takes the camera's next frame, whose time is by Unit.Now. It may take 50 ms, so call it off the loop.
func (w *Watcher) See(f face.Frame) {
	var gestures []gesture.Event
	w.signals.use(func() { gestures = w.signals.learner.See(f) })
	w.u.post(func() {
		w.see(f)
		for _, e := range gestures {
			w.gesture(e)
		}
	})
}

func (w *Watcher) gesture(e gesture.Event) {
	u, win := w.u, w.current()
	switch {
	case u.attention.started: // the words will say it
	case u.asking:
		// Not the tail of the gesture that led to the question, nor one made before it could be understood.
		if (u.reply == nil || u.reply.sounding) && e.Start > w.askedAt+graspSeconds {
			w.answer(agreement.Meaning(e.Kind))
		}
	case e.Kind == gesture.Shake && win != nil && e.End > win.motion.Start+graspSeconds && e.Start < win.motion.Start+reaction.FaceSeconds:
		win.sample.Cues[reaction.Shake] = 1
		w.judge(win)
	}
}

// graspSeconds is the least time in which a driver can react to a reply.
const graspSeconds = 0.3

// Film feeds the Watcher from a camera until the context is done. While the camera
// is down, which is reported once, the voice goes on alone.
func (w *Watcher) Film(ctx context.Context, camera face.Camera) {
	var offset float64 // from the camera's clock to the microphone's; the two drift
	var down bool
	camera.Watch(ctx, func(f face.Frame) {
		if gap := w.u.Now() - f.Time - offset; math.Abs(gap) > 1 {
			offset += gap
		} else {
			offset += gap / 100
		}
		f.Time, down = f.Time+offset, false
		w.See(f)
	}, func(err error) {
		if !down {
			w.u.Report(fmt.Errorf("no camera, going on by voice: %w", err))
		}
		down = true
	})
}
