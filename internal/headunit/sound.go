package headunit

import (
	"context"
	"errors"
	"fmt"
	"time"

	"povel/internal/mic"
)

// A Block is 20 ms of everything that sounds in the car.
type Block struct {
	Reply      [BlockSamples]float32 // what Povel plays
	Microphone [BlockSamples]float32
	Radio      [BlockSamples]float32 // what else the loudspeakers play, if the integrator supplies it
	Audible    time.Time             // when a real loudspeaker begins on Reply
}

func (b *Block) deinterleave(samples []float32, channels int) {
	for i := range BlockSamples {
		if b.Microphone[i] = samples[i*channels]; channels > 1 {
			b.Radio[i] = samples[i*channels+1]
		}
	}
}

// Lost is the error of a Sound that has no microphone for now, and gives silence.
type Lost struct{ Err error }

func (l Lost) Error() string { return l.Err.Error() }

// Sound is the loudspeaker and the microphone, or what stands in for them.
type Sound interface {
	// Exchange plays b.Reply and fills the rest of b, which starts as silence.
	// It returns io.EOF at the end of a recording.
	Exchange(b *Block) error
}

// A silence is a Sound in which nothing is heard.
type silence struct{}

// Exchange implements Sound.
func (silence) Exchange(*Block) error { return nil }

// Paced returns a Sound that gives s in real time.
func Paced(s Sound) Sound { return &paced{Sound: s} }

type paced struct {
	Sound
	due time.Time
}

func (p *paced) Exchange(b *Block) error {
	p.wait()
	return p.Sound.Exchange(b)
}

func (p *paced) wait() {
	if time.Since(p.due) > time.Second {
		p.due = time.Now() // at the start, and after a suspension
	}
	p.due = p.due.Add(time.Second / blocksPerSecond)
	time.Sleep(time.Until(p.due))
}

// Piped returns a Sound that counts as Lost while s gives nothing, as a pipe may.
func Piped(s Sound) Sound { return &piped{sound: s, done: make(chan error, 1)} }

type piped struct {
	sound   Sound
	block   Block
	done    chan error
	stalled bool
}

func (p *piped) Exchange(b *Block) error {
	patience := time.Second / blocksPerSecond
	if !p.stalled {
		p.block, patience = *b, mic.Stall
		go func() { p.done <- p.sound.Exchange(&p.block) }()
	}
	select {
	case err := <-p.done:
		*b, p.stalled = p.block, false
		return err
	case <-time.After(patience):
		p.stalled = true
		clear(b.Reply[:])
		return Lost{fmt.Errorf("the pipe gave no audio for %v", mic.Stall)}
	}
}

// An exchange is a Block with how it came about.
type exchange struct {
	Block
	cue cue
	err error
}

// source returns what the loop gets its blocks from. A Sound that does not wait
// has a goroutine of its own, so that no audio is lost while the loop is busy.
func (u *Unit) source(ctx context.Context) func() exchange {
	next := func() (x exchange) {
		x.cue = u.mouth.fill(x.Reply[:])
		x.err = u.config.Sound.Exchange(&x.Block)
		return x
	}
	if u.config.InStep {
		return next
	}
	queue := make(chan exchange, 5*blocksPerSecond)
	go func() {
		for ctx.Err() == nil {
			x := next()
			select {
			case queue <- x:
			case <-ctx.Done():
			}
			if x.err != nil && !errors.As(x.err, new(Lost)) {
				return
			}
		}
	}()
	return func() (x exchange) {
		select {
		case x = <-queue:
		case <-ctx.Done():
		}
		return x
	}
}
