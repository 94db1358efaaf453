// Package spool writes in the background, so that a full disk or a reader that
// has stopped does not hold up the writer.
package spool

import (
	"errors"
	"io"
	"sync"
	"time"
)

// limit is the most bytes that wait. A write that would pass it is dropped whole.
const limit = 4 << 20

const retryEvery = time.Second

var errDropped = errors.New("too much waits to be written, so some is left out")

// A Writer is safe for concurrent use.
type Writer struct {
	wake, closing chan struct{}
	done          chan error
	report        func(error)

	mu      sync.Mutex
	waiting []byte
	failing bool // and that has been reported
}

// New returns a Writer to w, which the caller closes. What w refuses is offered
// again every second. Report is told once of each spell of failure.
func New(w io.Writer, report func(error)) *Writer {
	s := &Writer{wake: make(chan struct{}, 1), closing: make(chan struct{}), done: make(chan error), report: report}
	go func() {
		for wake, retry := s.wake, (<-chan time.Time)(nil); ; {
			select {
			case <-wake:
			case <-retry:
			case <-s.closing:
				s.done <- s.flush(w)
				return
			}
			if wake, retry = s.wake, nil; s.flush(w) != nil {
				wake, retry = nil, time.After(retryEvery)
			}
		}
	}()
	return s
}

// Write neither waits nor fails.
func (s *Writer) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.waiting)+len(p) > limit {
		s.fail(errDropped)
		return len(p), nil
	}
	s.waiting = append(s.waiting, p...)
	select {
	case s.wake <- struct{}{}:
	default:
	}
	return len(p), nil
}

func (s *Writer) flush(w io.Writer) error {
	s.mu.Lock()
	data := s.waiting
	s.mu.Unlock()
	if len(data) == 0 {
		return nil
	}
	n, err := w.Write(data)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.waiting = s.waiting[n:]
	s.fail(err)
	return err
}

func (s *Writer) fail(err error) {
	if err != nil && !s.failing {
		s.report(err)
	}
	s.failing = err != nil
}

// Close makes a last try to write what waits.
func (s *Writer) Close() error {
	close(s.closing)
	return <-s.done
}
