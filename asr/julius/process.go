package julius

import (
	"errors"
	"math"
	"os"
	"slices"
	"time"

	"povel/asr"
	"povel/internal/julius/result"
)

// The samples of what Julius is given at one time. It fails on less than a frame, and on more than 150 words.
const (
	minSamples = asr.SampleRate / 10
	maxSamples = 20 * asr.SampleRate
)

// How long Julius may take to load, and to answer beyond ten times the length of the sound.
const (
	loadPatience   = time.Minute
	answerPatience = 10 * time.Second
)

// A Process is a Julius that Povel starts and drives. It opens no socket, and
// leaves no file. If Povel dies, Julius finds its input closed and exits.
type Process struct {
	program  string
	write    func(dir string) (jconf string, err error)
	patience time.Duration
	child    *child // nil after a failure, until the next utterance
	closed   bool
	utterance
}

// An utterance is the state of the one being fed.
type utterance struct {
	samples []float32      // not yet recognised
	offset  float64        // seconds before them
	earlier asr.Hypothesis // what was heard in those
	failure error
	quantizer
}

// Start runs program, or julius from the PATH if that is empty, and waits until
// it has loaded its models. At each start, write fills a new folder and returns the jconf file to use.
func Start(program string, write func(dir string) (jconf string, err error)) (*Process, error) {
	if program == "" {
		program = "julius"
	}
	p := &Process{program: program, write: write, patience: answerPatience}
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
		p.child, err = startChild(p.program, jconf, loadPatience)
	}
	return err
}

// Feed keeps samples until Finish, as Julius normalises an utterance over its whole length.
// One that goes on beyond 20 seconds is recognised in pieces, cut where it is quietest.
func (p *Process) Feed(samples []float32) error {
	for _, x := range samples {
		if p.failure == nil && len(p.samples) == maxSamples {
			p.failure = p.takePiece()
		}
		if p.failure != nil {
			break
		}
		p.samples = append(p.samples, float32(p.sample(x))/32768)
	}
	return p.failure
}

// takePiece recognises the samples up to the quietest moment of their second half.
func (p *Process) takePiece() error {
	end := len(p.samples)/2 + quietest(p.samples[len(p.samples)/2:])
	found, err := p.hear(p.samples[:end])
	if len(found) > 0 {
		p.earlier = found[0]
	}
	p.samples, p.offset = slices.Delete(p.samples, 0, end), p.offset+float64(end)/asr.SampleRate
	return err
}

// quietest returns the middle of the fifth of a second that has the least energy.
func quietest(samples []float32) (at int) {
	const width = asr.SampleRate / 5
	sum, least := 0.0, math.Inf(1)
	for i, x := range samples {
		if sum += float64(x * x); i >= width {
			if sum -= float64(samples[i-width] * samples[i-width]); sum < least {
				least, at = sum, i-width/2
			}
		}
	}
	return at
}

// Finish recognises the utterance. If Julius has died, or dies now, it is started again and given one more try.
func (p *Process) Finish() (found []asr.Hypothesis, err error) {
	defer func() { p.utterance = utterance{samples: p.samples[:0]} }()
	if p.failure != nil {
		return nil, p.failure
	}
	if found, err = p.hear(p.samples); found == nil && err == nil && p.earlier.Words != nil {
		found = []asr.Hypothesis{p.earlier}
	}
	return found, err
}

// hear returns the readings of the utterance up to the end of its next piece.
func (p *Process) hear(samples []float32) ([]asr.Hypothesis, error) {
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
	found := hypotheses(r, p.offset)
	for i, h := range found {
		found[i] = asr.Hypothesis{Words: slices.Concat(p.earlier.Words, h.Words), Score: p.earlier.Score + h.Score}
	}
	return found, err
}

func (p *Process) recognize(samples []float32) ([]string, error) {
	if p.child == nil {
		if err := p.start(); err != nil {
			return nil, err
		}
	}
	lines, err := p.child.recognize(samples, p.patience+10*time.Duration(len(samples))*time.Second/asr.SampleRate)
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
