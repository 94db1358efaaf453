// Package drive simulates what the head unit hears: a driver, road noise, the
// radio and the unit's own replies coming back from the loudspeakers.
package drive

import (
	"context"
	"errors"
	"io"
	"iter"
	"math/rand/v2"

	"povel"
	"povel/internal/echo"
	"povel/internal/headunit"
)

// A Cabin is a headunit.Sound that a function directs. The function runs in
// turns with the unit's loop, which must be InStep, and its end ends the drive.
type Cabin struct {
	Noise []float32 // repeats
	Radio []float32 // plays once, and is the reference

	// The paths from the loudspeakers. The replies and the radio come back as loud as they are played.
	ReplyRoom, RadioRoom *echo.Room
	// Distort, if set, stands between the loudspeakers' sound and the microphone.
	Distort func(float32) float32

	Unit   *headunit.Unit
	Status headunit.Status

	speech  []float32
	noiseAt int
	yield   func(struct{}) bool
	resume  func() (struct{}, bool)
	stopped bool
}

// NewCabin returns a silent cabin whose loudspeakers are delayed and reverberant.
func NewCabin() *Cabin {
	return &Cabin{ReplyRoom: echo.NewRoom(0.12, 0.2, 1), RadioRoom: echo.NewRoom(0.04, 0.2, 2)}
}

// Direct makes a function direct the cabin around a unit, before that runs. Afterwards, call stop.
func (c *Cabin) Direct(u *headunit.Unit, direct func()) (stop func()) {
	c.Unit = u
	u.Observe(func(n headunit.Notice) {
		if n.Status != nil {
			c.Status = *n.Status
		}
	})
	c.resume, stop = iter.Pull(func(yield func(struct{}) bool) {
		c.yield = yield
		direct()
	})
	return stop
}

// Run runs a new unit in the cabin, as fast as it goes.
func (c *Cabin) Run(ctx context.Context, config headunit.Config, observe func(headunit.Notice), direct func()) error {
	config.Sound, config.InStep = c, true
	u, err := headunit.New(config)
	if err != nil {
		return err
	}
	u.Observe(observe)
	defer c.Direct(u, direct)()
	err = u.Run(ctx)
	return errors.Join(err, u.Close())
}

// Exchange implements headunit.Sound.
func (c *Cabin) Exchange(b *headunit.Block) error {
	if _, more := c.resume(); !more {
		return io.EOF
	}
	c.Radio = c.Radio[copy(b.Radio[:], c.Radio):]
	c.ReplyRoom.Add(b.Microphone[:], b.Reply[:])
	c.RadioRoom.Add(b.Microphone[:], b.Radio[:])
	for i, v := range b.Microphone {
		if c.Distort != nil {
			v = c.Distort(v)
		}
		if i < len(c.speech) {
			v += c.speech[i]
		}
		if len(c.Noise) > 0 {
			c.noiseAt = (c.noiseAt + 1) % len(c.Noise)
			v += c.Noise[c.noiseAt]
		}
		b.Microphone[i] = min(max(v, -1), 1)
	}
	c.speech = c.speech[min(len(c.speech), headunit.BlockSamples):]
	return nil
}

// Until lets at least one block pass, and more until a condition holds.
func (c *Cabin) Until(done func() bool) {
	for !c.stopped {
		if c.stopped = !c.yield(struct{}{}); done() {
			return
		}
	}
}

// Wait lets time pass.
func (c *Cabin) Wait(seconds float64) {
	end := c.Unit.Now() + seconds
	c.Until(func() bool { return c.Unit.Now() >= end })
}

// Say lets someone speak, and returns when they have.
func (c *Cabin) Say(samples []float32) {
	c.speech = samples
	c.Until(func() bool { return len(c.speech) == 0 })
}

// Tap presses the talk button and lets it go.
func (c *Cabin) Tap() {
	c.Unit.Press()
	c.Unit.Release()
	c.Wait(0.3)
}

// AwaitReply waits until a reply has been spoken, or for as long as a driver would for it to begin.
func (c *Cabin) AwaitReply() {
	const patience = 3
	end := c.Unit.Now() + patience
	c.Until(func() bool { return c.Status.Speaking || c.Unit.Now() > end })
	c.Until(func() bool { return !c.Status.Speaking })
}

// Rumble returns made-up road noise whose samples stay within about ±loudness.
func Rumble(seconds float64, loudness float32) []float32 {
	random := rand.New(rand.NewPCG(1, 0))
	samples := make([]float32, int(seconds*povel.SampleRate))
	var low float32
	for i := range samples {
		low = 0.95*low + 0.1*float32(random.NormFloat64())
		samples[i] = loudness * low
	}
	return samples
}
