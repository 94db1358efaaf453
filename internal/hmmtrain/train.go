// Package hmmtrain trains tied-state cross-word triphone mixtures for Julius
// from a flat start, by Viterbi training and decision-tree tying.
//
// It needs no time marks and no phonetic questions: pauses are found, and the
// questions come from clustering the phones. The same input gives the same
// model on any number of cores. All features are held in memory, about 60 MB an hour.
package hmmtrain

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"povel/asr/htk"
	"povel/internal/audio"
)

// Options steer a training.
type Options struct {
	States   int // the most tied states; little data gives fewer
	Mixtures int // the most Gaussians in a state; silence gets four times as many

	Phones []string     // to cover even if no recording has them
	Noise  *audio.Noise // if not nil, it is mixed into every second recording
	Warp   float64      // each recording's frequencies are scaled at random by up to this share

	Progress func(step, steps int, name string) // called as each step starts
	Warn     func(error)                        // told of what is left out or untrained
}

// Limits on Options.
const (
	maxTiedStates = 20000
	maxMixtures   = 128
	maxWarp       = 0.25
)

// Check reports the first option that is out of range.
func (o Options) Check() error {
	switch {
	case o.States < 1 || o.States > maxTiedStates:
		return fmt.Errorf("the number of states must be from 1 to %d", maxTiedStates)
	case o.Mixtures < 1 || o.Mixtures > maxMixtures:
		return fmt.Errorf("the number of mixtures must be from 1 to %d", maxMixtures)
	case !(o.Warp >= 0 && o.Warp <= maxWarp):
		return fmt.Errorf("the warp must be from 0 to %g", maxWarp)
	}
	return nil
}

// The flat start works on an even sample of at most this many frames.
const startFrames = 400_000

// A trainer holds the corpus and the model as it grows.
type trainer struct {
	Options
	ctx        context.Context
	phones     []string // silence first
	utterances []*utterance
	global     moments
	trees      [][statesPerPhone]*node // by phone
	states     []*mixture              // silence first
}

// A step is one named pass of a training.
type step struct {
	name string
	run  func() error
}

// Train returns a model of the recordings. Its Analysis holds the settings that a decoder must use.
func Train(ctx context.Context, recordings []Recording, o Options) (*htk.Model, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	t := &trainer{Options: o, ctx: ctx}
	steps := t.steps(recordings)
	for i, s := range steps {
		o.Progress(i, len(steps), s.name)
		if err := s.run(); err != nil {
			return nil, err
		}
	}
	return t.model(), nil
}

func (t *trainer) steps(recordings []Recording) []step {
	var sample []*utterance
	steps := []step{
		{"reading the recordings", func() error { return t.load(recordings) }},
		{"starting flat", func() error { sample = t.sample(startFrames); return t.startFlat(sample) }},
	}
	for i, size := range []int{1, 1, 1, 1, 2, 2, 2, 4, 4, 4, 6, 8} {
		steps = append(steps, step{"training monophones", func() error { return t.improve(sample, size, i >= 2) }})
	}
	steps = append(steps, step{"aligning", func() error { return t.alignAll(t.utterances, true) }})
	// The second tree is grown on the sharper alignments that triphones give.
	for _, sizes := range [][]int{{4}, {4, 8, maxMixtures, maxMixtures}} {
		steps = append(steps, step{"tying states", t.tie})
		for _, size := range sizes {
			steps = append(steps, step{"training triphones", func() error { return t.improve(t.utterances, size, true) }})
		}
	}
	return steps
}

// sample returns evenly spaced utterances of about so many frames in all.
func (t *trainer) sample(frames float64) (sample []*utterance) {
	for i := 0; i < len(t.utterances); i += 1 + int(t.global.n/frames) {
		sample = append(sample, t.utterances[i])
	}
	return sample
}

// startFlat gives every monophone state the mean and variance of all speech, and shares out the frames evenly.
func (t *trainer) startFlat(sample []*utterance) error {
	t.trees = make([][statesPerPhone]*node, len(t.phones))
	t.states = []*mixture{t.single(&t.global)}
	for p := 1; p < len(t.phones); p++ {
		for i := range statesPerPhone {
			t.trees[p][i] = &node{state: len(t.states)}
			t.states = append(t.states, t.single(&t.global))
		}
	}
	return t.each(len(sample), func() func(int) { return func(i int) { sample[i].alignEvenly() } })
}

// improve fits mixtures of up to size Gaussians to the present alignment, and aligns again with them.
func (t *trainer) improve(utterances []*utterance, size int, pauses bool) error {
	size = min(size, t.Mixtures)
	spans := make([][][]float32, len(t.states))
	for _, u := range utterances {
		for s := range u.segments() {
			state := t.stateOf(s.unit)
			spans[state] = append(spans[state], s.frames)
		}
	}
	err := t.each(len(t.states), func() func(int) {
		f := &fitter{floor: t.floor()}
		return func(state int) {
			if state == silence {
				f.fit(t.states[state], spans[state], 4*size)
			} else {
				f.fit(t.states[state], spans[state], size)
			}
		}
	})
	if err != nil {
		return err
	}
	return t.alignAll(utterances, pauses)
}

func (t *trainer) alignAll(utterances []*utterance, pauses bool) error {
	var aligned atomic.Bool
	err := t.each(len(utterances), func() func(int) {
		a := &aligner{trainer: t, pauses: pauses}
		return func(i int) {
			if a.align(utterances[i]) {
				aligned.Store(true)
			}
		}
	})
	if err == nil && !aligned.Load() {
		return errors.New("no recording fits its transcript")
	}
	return err
}

// each runs the jobs 0 to n-1 on all cores. Every core gets its own worker, which may keep scratch memory.
func (t *trainer) each(n int, newWorker func() func(job int)) error {
	var group errgroup.Group
	var next atomic.Int64
	for range runtime.GOMAXPROCS(0) {
		group.Go(func() error {
			work := newWorker()
			for job := int(next.Add(1)) - 1; job < n && t.ctx.Err() == nil; job = int(next.Add(1)) - 1 {
				work(job)
			}
			return t.ctx.Err()
		})
	}
	return group.Wait()
}
