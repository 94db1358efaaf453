package trial

import (
	"errors"
	"math/rand/v2"
	"slices"

	"povel/detect/gesture"
	"povel/internal/detect/signers"
)

// A Score counts events. A found event and a true one match if they are of one
// kind and overlap, and each matches at most once.
type Score struct {
	Matched int
	Missed  int
	Extra   int
}

// F1 is the harmonic mean of precision and recall.
func (s Score) F1() float64 {
	return 2 * float64(s.Matched) / float64(max(1, 2*s.Matched+s.Missed+s.Extra))
}

// Add counts the events of one kind in one recording.
func (s *Score) Add(kind gesture.Kind, found, truth []gesture.Event) {
	other := func(e gesture.Event) bool { return e.Kind != kind }
	found = slices.DeleteFunc(slices.Clone(found), other)
	for _, t := range slices.DeleteFunc(slices.Clone(truth), other) {
		i := slices.IndexFunc(found, func(e gesture.Event) bool { return e.Start <= t.End && t.Start <= e.End })
		if i < 0 {
			s.Missed++
			continue
		}
		s.Matched++
		found = slices.Delete(found, i, i+1)
	}
	s.Extra += len(found)
}

// DrivingExamples returns the generated part of the training data. Signers look
// in no mirrors, and two of them show few styles of gesture.
func DrivingExamples() []gesture.Example {
	d := driver{rand.New(rand.NewPCG(101, 1))}
	return thinned(append(Drive(1, 500, true).Examples(), d.record(50, []func() move{d.sweep}).Examples()...))
}

// thinned keeps every third example, as neighbours are nearly the same.
func thinned(examples []gesture.Example) (kept []gesture.Example) {
	for i := 0; i < len(examples); i += 3 {
		kept = append(kept, examples[i])
	}
	return kept
}

// Train returns a model of the nodding and shaking tracks and of generated driving.
func Train(tracks []signers.Track) (*gesture.Model, error) {
	examples := DrivingExamples()
	for _, t := range tracks {
		if r, ok := FromTrack(t); ok {
			examples = append(examples, r.Examples()...)
		}
	}
	return gesture.Train(examples)
}

// A Split is one signer's tracks and everyone else's.
type Split struct {
	Signer      string
	Own, Others []signers.Track
}

// LeaveOneOut returns a split for each signer.
func LeaveOneOut(tracks []signers.Track) (splits []Split, err error) {
	for _, t := range tracks {
		if !slices.ContainsFunc(splits, func(s Split) bool { return s.Signer == t.Signer }) {
			splits = append(splits, Split{Signer: t.Signer})
		}
	}
	if len(splits) < 2 {
		return nil, errors.New("leaving one signer out takes at least two")
	}
	for i := range splits {
		for _, t := range tracks {
			if s := &splits[i]; t.Signer == s.Signer {
				s.Own = append(s.Own, t)
			} else {
				s.Others = append(s.Others, t)
			}
		}
	}
	return splits, nil
}

// A Result is how a model did on one signer.
type Result struct {
	Signer string
	Scores [gesture.NumKinds]Score // over the nodding and shaking tracks together
	Alarms []Alarms
}

// Alarms counts the gestures found in the track of another expression.
type Alarms struct {
	Expression string
	Seconds    float64
	Found      [gesture.NumKinds]int
}

// AcrossSigners tests on each signer's uncut tracks a model trained without them.
func AcrossSigners(tracks []signers.Track) ([]Result, error) {
	splits, err := LeaveOneOut(tracks)
	if err != nil {
		return nil, err
	}
	results := make([]Result, len(splits))
	for i, s := range splits {
		model, err := Train(s.Others)
		if err != nil {
			return nil, err
		}
		results[i] = s.test(model)
	}
	return results, nil
}

func (s Split) test(model *gesture.Model) Result {
	result := Result{Signer: s.Signer}
	for _, t := range s.Own {
		found := gesture.Find(model, t.Frames)
		if r, ok := FromTrack(t); ok {
			for kind := range gesture.None {
				result.Scores[kind].Add(kind, found, r.Truth)
			}
			continue
		}
		alarms := Alarms{Expression: t.Expression, Seconds: t.Frames[len(t.Frames)-1].Time}
		for _, e := range found {
			alarms.Found[e.Kind]++
		}
		result.Alarms = append(result.Alarms, alarms)
	}
	return result
}
