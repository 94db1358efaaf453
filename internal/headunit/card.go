package headunit

import (
	"io"
	"sync"
	"time"

	"povel"
	"povel/internal/mic"
)

const reopenEvery = time.Second

// A Card is the Sound of real devices. It opens them again when they are lost.
type Card struct {
	setup mic.Setup

	mu       sync.Mutex
	device   *mic.Card
	err      error // why there is none
	tried    time.Time
	closed   bool
	recorded []float32
	clock    paced
}

// OpenCard opens a microphone and a loudspeaker, by number or by part of the
// name; "" is the default. With reference, the microphone's second channel is
// what the loudspeakers play. Even after an error the Card works, and tries again.
func OpenCard(microphone, speaker string, reference bool) (*Card, error) {
	c := &Card{setup: mic.Setup{Microphone: microphone, Speaker: speaker, Channels: 1, Rate: povel.SampleRate, Block: BlockSamples}}
	if reference {
		c.setup.Channels = 2
	}
	c.recorded = make([]float32, c.setup.Channels*BlockSamples)
	c.open()
	return c, c.err
}

func (c *Card) open() {
	c.device, c.err = mic.OpenCard(c.setup)
	c.tried = time.Now()
}

// Exchange implements Sound.
func (c *Card) Exchange(b *Block) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return io.EOF
	}
	if c.device == nil && time.Since(c.tried) > reopenEvery {
		c.open()
	}
	if c.device == nil {
		c.clock.wait()
		clear(b.Reply[:])
		return Lost{c.err}
	}
	if c.err = c.device.Exchange(b.Reply[:], c.recorded); c.err != nil {
		_ = c.device.Close() // c.err says more
		c.device = nil
		return Lost{c.err}
	}
	b.Audible = time.Now().Add(c.device.Latency())
	b.deinterleave(c.recorded, c.setup.Channels)
	return nil
}

// Close releases the devices.
func (c *Card) Close() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed = true; c.device == nil {
		return nil
	}
	return c.device.Close()
}
