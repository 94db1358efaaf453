// Package eval runs an engine over a manifest and measures how it does: word
// errors, commands right, wrong and false, and CPU time.
package eval

import (
	"context"
	"errors"
	"iter"
	"runtime"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"povel"
	"povel/internal/audio"
	"povel/internal/manifest"
	"povel/internal/progress"
)

// A Condition is how recordings are heard: as they are, or with noise mixed in.
type Condition struct {
	Noise *audio.Noise // nil for none
	SNR   float64      // in decibels
}

// Apply changes an entry's samples into what is heard, and returns them. An entry always gets the same stretch of the noise.
func (c Condition) Apply(samples []float32, e manifest.Entry) []float32 {
	if c.Noise != nil {
		c.Noise.AddTo(samples, c.SNR, e.File)
	}
	return samples
}

// An Outcome is what an engine made of one entry.
type Outcome struct {
	povel.Result
	Seconds float64 // of audio
	Err     error   // why the recording could not be read
}

// A Run is what an engine made of a set.
type Run struct {
	Outcomes []Outcome // one for each entry

	set *Set
	cpu time.Duration
}

// Parse gives the engine each entry's transcript in place of its audio.
func (s *Set) Parse(engine *povel.Engine) *Run {
	r := &Run{Outcomes: make([]Outcome, len(s.Entries)), set: s}
	for i, e := range s.Entries {
		r.Outcomes[i].Result = engine.Parse(e.Text)
	}
	return r
}

// Recognize gives the engine each entry's recording, on all cores.
func (s *Set) Recognize(ctx context.Context, engine *povel.Engine, c Condition, bar progress.Bar) (*Run, error) {
	// The first listener compiles the search, which is no cost of the audio.
	first, err := engine.NewListener()
	if err == nil {
		err = first.Close()
	}
	if err != nil {
		return nil, err
	}
	r, start := &Run{Outcomes: make([]Outcome, len(s.Entries)), set: s}, cpuTime()
	err = Share(ctx, len(s.Entries), func(jobs iter.Seq[int]) error {
		return s.Listen(engine, c, jobs, func(i int, o Outcome) {
			r.Outcomes[i] = o
			bar.Add(1)
		})
	})
	r.cpu = cpuTime() - start
	return r, err
}

// Listen gives one listener the recordings of some entries, and passes on each outcome.
func (s *Set) Listen(engine *povel.Engine, c Condition, entries iter.Seq[int], each func(entry int, o Outcome)) (err error) {
	listener, err := engine.NewListener()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, listener.Close()) }()
	for i := range entries {
		samples, err := audio.ReadFile(s.Entries[i].Path)
		if err != nil {
			each(i, Outcome{Err: err})
			continue
		}
		if err := listener.Feed(c.Apply(samples, s.Entries[i])); err != nil {
			return s.Fault(i, err)
		}
		result, err := listener.Finish()
		if err != nil {
			return s.Fault(i, err)
		}
		result.Alternatives = nil
		each(i, Outcome{Result: result, Seconds: float64(len(samples)) / audio.Rate})
	}
	return nil
}

// Share runs a worker on each core. Between them they range over the jobs 0 to n-1, until one fails.
func Share(ctx context.Context, n int, worker func(jobs iter.Seq[int]) error) error {
	group, running := errgroup.WithContext(ctx)
	var taken atomic.Int64
	jobs := func(yield func(int) bool) {
		for running.Err() == nil {
			if i := int(taken.Add(1)) - 1; i >= n || !yield(i) {
				return
			}
		}
	}
	for range min(n, runtime.GOMAXPROCS(0)) {
		group.Go(func() error { return worker(jobs) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

// cpuTime returns the time that this process, and its children that have ended, have spent so far.
func cpuTime() (total time.Duration) {
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var usage syscall.Rusage
		_ = syscall.Getrusage(who, &usage) // fails only for an invalid who
		total += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	return total
}
