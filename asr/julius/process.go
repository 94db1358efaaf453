package julius

import (
	"errors"
	"fmt"
	"os"
	"time"

	"povel/asr"
	"povel/internal/julius/result"
)

const (
	minSamples = asr.SampleRate / 10  // no word is shorter, and Julius fails on less than a frame
	maxSamples = 600 * asr.SampleRate // of one utterance
)

// A Process is a Julius that Povel starts and drives. It opens no socket, and
// leaves no file. If Povel dies, Julius finds its input closed and exits.
type Process struct {
	program  string
	write    func(dir string) (jconf string, err error)
	patience time.Duration
	child    *child // nil after a failure, until the next utterance
	closed   bool

	samples []float32
	quantizer
}

// Start runs program, or julius from the PATH if that is empty, and waits until
// it has loaded its models. At each start, write fills a new folder and returns the jconf file to use.
func Start(program string, write func(dir string) (jconf string, err error)) (*Process, error) {
	if program == "" {
		program = "julius"
	}
	p := &Process{program: program, write: write, patience: time.Minute}
	if err := p.start(); err != nil {
		return nil, err
	}
	return p, nil
}

func (p *Process) start() error {
	dir, err := os.MkdirTemp("", "povel-julius-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir) // Julius has read it all by then
	jconf, err := p.write(dir)
	if err == nil {
		p.child, err = startChild(p.program, jconf, p.patience)
	}
	return err
}

// Feed keeps samples until Finish: Julius normalises an utterance over its whole length.
func (p *Process) Feed(samples []float32) error {
	if len(p.samples)+len(samples) > maxSamples {
		return fmt.Errorf("an utterance for Julius may last at most %d minutes", maxSamples/asr.SampleRate/60)
	}
	for _, x := range samples {
		p.samples = append(p.samples, float32(p.sample(x))/32768)
	}
	return nil
}

// Finish recognises the utterance. If Julius has died, or dies now, it is started again and given one more try.
func (p *Process) Finish() ([]asr.Hypothesis, error) {
	samples := p.samples
	p.samples, p.quantizer = p.samples[:0], quantizer{}
	if p.closed {
		return nil, os.ErrClosed
	}
	if len(samples) < minSamples {
		return nil, nil
	}
	lines, err := p.recognize(samples)
	if errors.Is(err, errStopped) {
		lines, err = p.recognize(samples)
	}
	if err != nil {
		return nil, err
	}
	r, err := result.Parse(lines)
	return hypotheses(r), err
}

func (p *Process) recognize(samples []float32) ([]string, error) {
	if p.child == nil {
		if err := p.start(); err != nil {
			return nil, err
		}
	}
	lines, err := p.child.recognize(samples, p.patience+time.Duration(len(samples))*time.Second/asr.SampleRate)
	if err != nil {
		p.stop()
	}
	return lines, err
}

func (p *Process) stop() {
	if p.child != nil {
		_ = p.child.stop() // how it ended no longer matters
		p.child = nil
	}
}

// Close ends Julius.
func (p *Process) Close() error {
	p.stop()
	p.closed = true
	return nil
}
