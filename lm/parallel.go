package lm

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// grain is the number of n-grams that are worth handing to another core.
const grain = 1 << 13

// inParallel calls work for ranges that cover 0:n, on all cores.
func inParallel(n int, work func(from, to int)) {
	forEach((n+grain-1)/grain, func(i int) { work(i*grain, min(n, (i+1)*grain)) })
}

// forEach calls work for 0 to n-1, on all cores.
func forEach(n int, work func(i int)) {
	var taken atomic.Int64
	loop := func() {
		for i := int(taken.Add(1)); i <= n; i = int(taken.Add(1)) {
			work(i - 1)
		}
	}
	var others sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		others.Go(loop)
	}
	loop()
	others.Wait()
}

// inOrder runs a stream of jobs through three steps. take fills the next job or
// reports that none is left, work runs on all cores, and finish sees the jobs one
// at a time in the order taken. Jobs are reused. The earliest job's error ends the stream.
func inOrder[Job any](take func(*Job) (bool, error), work, finish func(*Job) error) error {
	var (
		taking  sync.Mutex
		ended   atomic.Bool
		workers sync.WaitGroup
		spare   = runtime.GOMAXPROCS(0) - 1
		last    = make(chan error, 1) // receives the outcome of all jobs taken so far
		loop    func()
	)
	last <- nil
	loop = func() {
		for job := new(Job); ; {
			taking.Lock()
			if ended.Load() {
				taking.Unlock()
				return
			}
			more, err := take(job)
			before, outcome := last, make(chan error, 1)
			last = outcome
			if !more || err != nil {
				ended.Store(true)
			} else if spare > 0 {
				spare--
				workers.Go(loop)
			}
			taking.Unlock()

			if more && err == nil {
				err = work(job)
			}
			if earlier := <-before; earlier != nil {
				err = earlier
			} else if more && err == nil {
				err = finish(job)
			}
			if err != nil {
				ended.Store(true)
			}
			outcome <- err
		}
	}
	loop()
	workers.Wait()
	return <-last
}
