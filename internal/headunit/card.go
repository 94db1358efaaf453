package headunit

import (
	"context"
	"errors"
	"sync"
	"time"

	"povel"
	"povel/internal/mic"
)

const reopenEvery = time.Second

// A Card is the Sound of real devices. It opens them again when they are lost.
// That is done aside, because opening and closing hang while a sound server does.
type Card struct {
	recorded []float32
	clock    paced
	broken   chan struct{}
	stop     context.CancelFunc
	stopped  chan struct{}

	mu     sync.Mutex
	device *mic.Card
	err    error // why there is none
}

// OpenCard opens a microphone and a loudspeaker, by number or by part of the
// name; "" is the default. With reference, the microphone's second channel is
// what the loudspeakers play. Even after an error the Card works, and tries again.
func OpenCard(microphone, speaker string, reference bool) (*Card, error) {
	setup := mic.Setup{Microphone: microphone, Speaker: speaker, Channels: 1, Rate: povel.SampleRate, Block: BlockSamples}
	if reference {
		setup.Channels = 2
	}
	ctx, stop := context.WithCancel(context.Background())
	c := &Card{recorded: make([]float32, setup.Channels*BlockSamples), broken: make(chan struct{}, 1),
		stop: stop, stopped: make(chan struct{}), err: errors.New("the sound system does not answer")}
	first, tried := context.WithTimeout(ctx, mic.Stall)
	go c.keepOpen(ctx, setup, tried)
	<-first.Done()
	c.mu.Lock()
	defer c.mu.Unlock()
	return c, c.err
}

func (c *Card) keepOpen(ctx context.Context, setup mic.Setup, tried func()) {
	defer close(c.stopped)
	for ctx.Err() == nil {
		device, err := mic.OpenCard(setup)
		c.set(device, err)
		if tried(); err == nil {
			select {
			case <-c.broken:
			case <-ctx.Done():
				c.set(nil, ctx.Err())
			}
			_ = device.Close() // it has failed already, or the program is ending
		}
		select {
		case <-time.After(reopenEvery):
		case <-ctx.Done():
		}
	}
}

func (c *Card) set(device *mic.Card, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.device, c.err = device, err
}

// Exchange implements Sound.
func (c *Card) Exchange(b *Block) error {
	err := c.exchange(b)
	if err == nil {
		return nil
	}
	c.clock.wait()
	clear(b.Reply[:])
	return Lost{err}
}

func (c *Card) exchange(b *Block) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.device == nil {
		return c.err
	}
	if c.err = c.device.Exchange(b.Reply[:], c.recorded); c.err != nil {
		c.device = nil
		c.broken <- struct{}{}
		return c.err
	}
	b.Audible = time.Now().Add(c.device.Latency())
	b.deinterleave(c.recorded, len(c.recorded)/BlockSamples)
	return nil
}

// Close releases the devices, unless they hang.
func (c *Card) Close() {
	c.stop()
	select {
	case <-c.stopped:
	case <-time.After(time.Second):
	}
}
