// Package compare measures co-training against the two bootstrap baselines of
// Christoudias, Morency, Saenko and Darrell (2006), leaving one subject out. The
// head motion is that of real signers. The words, and their pairing with the
// nods, are generated.
package compare

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"povel/detect/agreement"
	"povel/detect/gesture"
	"povel/internal/detect/signers"
	"povel/internal/detect/svm"
	"povel/internal/detect/trial"
	"povel/internal/linear"
)

// The false-positive rates at which the methods are compared.
const (
	UsualRate  = 0.1
	StrictRate = 0.01
)

const (
	confident = 0.95 // a bootstrap takes a window so probable as labelled
	rounds    = 3
)

// A Row is the share of agreements that one method finds at UsualRate and at StrictRate.
type Row struct {
	Method string
	Found  [2]float64
}

// Run returns the mean over the subjects, and over so many draws of the words.
// Each method adapts to the subject's session without labels, and is then scored on it.
func Run(tracks []signers.Track, draws int) ([]Row, error) {
	splits, err := trial.LeaveOneOut(tracks)
	if err != nil {
		return nil, err
	}
	rows := []Row{{Method: "no adaptation"}, {Method: "bootstrap, late fusion"}, {Method: "bootstrap, early fusion"}, {Method: "co-training"}}
	random := rand.New(rand.NewPCG(1, 1))
	for _, split := range splits {
		model, err := trial.Train(split.Others)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(split.Own, func(t signers.Track) bool {
			return t.Expression == signers.Nodding && t.Frames[len(t.Frames)-1].Time > 2*chatterEvery
		}) {
			return nil, fmt.Errorf("signer %s has no %s track of over %g seconds", split.Signer, signers.Nodding, 2*chatterEvery)
		}
		joint := trainJoint(newSession(split.Others, random))
		for range draws {
			s := newSession(split.Own, random)
			for i, j := range []judge{either(newLearner(model)), s.lateBootstrap(model), s.earlyBootstrap(joint), s.coTrain(model)} {
				for k, found := range s.rates(j) {
					rows[i].Found[k] += found / float64(draws*len(splits))
				}
			}
		}
	}
	return rows, nil
}

func newLearner(m *gesture.Model) *agreement.Learner {
	return agreement.New(agreement.Options{Model: m, Yes: firstYes})
}

// either joins a learner's nod classifier and its keywords by OR.
func either(l *agreement.Learner) judge {
	return judge{
		func(w gesture.Window) float64 { return l.Model().Probabilities(w)[gesture.Nod] },
		func(w word) float64 { return number(l.Hear(w.Utterance) == agreement.Yes) },
	}
}

func number(b bool) float64 { return float64(linear.Class(b)) }

// coTrain plays the session once, as a drive, to the learner that the head unit uses.
func (s *session) coTrain(m *gesture.Model) judge {
	l, words := newLearner(m), s.words
	for _, f := range s.Frames {
		for ; len(words) > 0 && words[0].End <= f.Time; words = words[1:] {
			l.Hear(words[0].Utterance)
		}
		l.See(f)
	}
	return either(l)
}

// lateBootstrap lets the nod classifier teach itself. The keyword learner cannot.
func (s *session) lateBootstrap(first *gesture.Model) judge {
	m := first
	for range rounds {
		var examples []gesture.Example
		for _, w := range s.windows {
			switch p := m.Probabilities(w); {
			case p[gesture.Nod] > confident:
				examples = append(examples, gesture.Example{Features: w.Features, Kind: gesture.Nod})
			case w.Features != nil && max(p[gesture.Nod], p[gesture.Shake]) < 1-confident:
				examples = append(examples, gesture.Example{Features: w.Features, Kind: gesture.None})
			}
		}
		m = first.With(examples)
	}
	return either(newLearner(m))
}

// joint returns a window's features, and whether the known word is within reach.
func (s *session) joint(w gesture.Window) []float64 {
	x := make([]float64, gesture.NumFeatures+1)
	copy(x, w.Features)
	x[gesture.NumFeatures] = number(slices.ContainsFunc(s.words, func(said word) bool {
		return said.Text == firstYes && math.Abs(said.Start-w.Time) <= agreement.Reach
	}))
	return x
}

// trainJoint trains the early-fusion classifier, on generated driving too as the other one is.
func trainJoint(s *session) *svm.Machine {
	var examples []svm.Example
	for _, e := range trial.DrivingExamples() {
		examples = append(examples, svm.Example{X: append(slices.Clone(e.Features), 0), Positive: e.Kind == gesture.Nod})
	}
	for i, w := range s.windows {
		agrees := s.nodAt(w.Time, 0) >= 0 || slices.ContainsFunc(s.words, func(said word) bool {
			return said.nod == alone && said.Text == firstYes && said.Start <= w.Time && w.Time <= said.End
		})
		if agrees || i%3 == 0 {
			examples = append(examples, svm.Example{X: s.joint(w), Positive: agrees})
		}
	}
	return svm.Train(examples, gesture.Gamma, gesture.Cost)
}

// earlyBootstrap lets one classifier of both motion and keyword teach itself.
func (s *session) earlyBootstrap(first *svm.Machine) judge {
	m := first
	for range rounds {
		var examples []svm.Example
		for _, w := range s.windows {
			x := s.joint(w)
			if p := m.Probability(x); w.Features != nil && max(p, 1-p) > confident {
				examples = append(examples, svm.Example{X: x, Positive: p > confident})
			}
		}
		m = first.With(examples)
	}
	window := func(w gesture.Window) float64 { return m.Probability(s.joint(w)) }
	return judge{window, func(said word) float64 {
		i := slices.IndexFunc(s.windows, func(w gesture.Window) bool { return w.Time >= said.Start })
		return window(s.windows[max(i, 0)])
	}}
}
