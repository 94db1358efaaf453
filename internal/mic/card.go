//go:build portaudio

package mic

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gordonklaus/portaudio"
)

// stall is how long a device may give nothing before it counts as lost.
const stall = 3 * time.Second

// buffered is the least audio that a device holds, so that a busy system loses none.
const buffered = 120 * time.Millisecond

// queued is the most blocks that wait to be played. The queue grows until it
// covers the two streams' jitter, and then keeps its length.
const queued = 8

// A Card records and plays in step, so that an echo keeps its delay. It has two
// streams, because PortAudio busily polls a duplex one whose halves have different clocks.
type Card struct {
	in, out   *portaudio.Stream // out is nil without a loudspeaker
	blockTime time.Duration
	toPlay    chan []float32
	requests  chan []float32
	served    chan struct{}
	closed    chan struct{}
	timer     *time.Timer
}

func start() error {
	hush()
	if err := portaudio.Initialize(); err != nil {
		return fmt.Errorf("cannot start PortAudio: %w", err)
	}
	return nil
}

// Devices lists what can record or play.
func Devices() (devices []Device, err error) {
	if err := start(); err != nil {
		return nil, err
	}
	infos, err := portaudio.Devices()
	for i, d := range infos {
		devices = append(devices, Device{i, d.Name, d.MaxInputChannels, d.MaxOutputChannels})
	}
	return devices, errors.Join(err, portaudio.Terminate())
}

// OpenCard starts recording and playing. The caller closes the Card.
func OpenCard(s Setup) (*Card, error) {
	if err := start(); err != nil {
		return nil, err
	}
	c := &Card{requests: make(chan []float32), served: make(chan struct{}), closed: make(chan struct{}), timer: time.NewTimer(stall)}
	c.toPlay, c.blockTime = make(chan []float32, queued), time.Duration(s.Block)*time.Second/time.Duration(s.Rate)
	if err := c.open(s); err != nil {
		close(c.closed)
		_ = portaudio.Terminate() // closes the streams too; err says more
		return nil, err
	}
	return c, nil
}

func (c *Card) open(s Setup) error {
	in, err := find("microphone", s.Microphone, portaudio.DefaultInputDevice, func(d *portaudio.DeviceInfo) bool { return d.MaxInputChannels > 0 })
	if err != nil {
		return err
	}
	out, err := find("loudspeaker", s.Speaker, portaudio.DefaultOutputDevice, func(d *portaudio.DeviceInfo) bool { return d.MaxOutputChannels > 0 })
	if err != nil && s.Speaker != "" { // without a default loudspeaker, Povel still listens
		return err
	}
	if c.in, err = startStream(portaudio.HighLatencyParameters(in, nil), s, c.record); err != nil {
		return fmt.Errorf("cannot record %d channel(s) from %q at %d Hz: %w", s.Channels, in.Name, s.Rate, err)
	}
	if out != nil {
		if c.out, err = startStream(portaudio.HighLatencyParameters(nil, out), s, c.play); err != nil {
			return fmt.Errorf("cannot play on %q at %d Hz: %w", out.Name, s.Rate, err)
		}
	}
	return nil
}

func startStream(p portaudio.StreamParameters, s Setup, callback func([]int16)) (*portaudio.Stream, error) {
	p.Input.Channels, p.Output.Channels, p.SampleRate, p.FramesPerBuffer = s.Channels, 1, float64(s.Rate), s.Block
	p.Input.Latency, p.Output.Latency = max(p.Input.Latency, buffered), max(p.Output.Latency, buffered)
	stream, err := portaudio.OpenStream(p, callback)
	if err != nil {
		return nil, err
	}
	return stream, stream.Start()
}

// find takes a device's number, its name, or a part of its name.
func find(kind, name string, byDefault func() (*portaudio.DeviceInfo, error), fits func(*portaudio.DeviceInfo) bool) (*portaudio.DeviceInfo, error) {
	if name == "" {
		d, err := byDefault()
		if err != nil {
			return nil, fmt.Errorf("the system has no default %s", kind)
		}
		return d, nil
	}
	all, err := portaudio.Devices()
	if err != nil {
		return nil, err
	}
	if i, err := strconv.Atoi(name); err == nil && i >= 0 && i < len(all) && fits(all[i]) {
		return all[i], nil
	}
	for _, matches := range []func(string, string) bool{strings.EqualFold, strings.Contains} {
		if i := slices.IndexFunc(all, func(d *portaudio.DeviceInfo) bool {
			return fits(d) && matches(strings.ToLower(d.Name), strings.ToLower(name))
		}); i >= 0 {
			return all[i], nil
		}
	}
	return nil, fmt.Errorf("no %s is called %q; see 'povel devices'", kind, name)
}

// record runs on a thread of PortAudio's.
func (c *Card) record(in []int16) {
	select {
	case block := <-c.requests:
		for i, v := range in {
			block[i] = float32(v) / 32768
		}
		c.served <- struct{}{}
	case <-c.closed:
	}
}

// play runs on another.
func (c *Card) play(out []int16) {
	select {
	case block := <-c.toPlay:
		for i, v := range block {
			out[i] = int16(32767 * min(max(v, -1), 1))
		}
	default:
		clear(out)
	}
}

// Exchange plays one block and records one, with its channels interleaved.
func (c *Card) Exchange(play, record []float32) error {
	select {
	case c.toPlay <- slices.Clone(play):
	default: // the loudspeaker lags, or there is none
	}
	c.timer.Reset(stall)
	select {
	case c.requests <- record:
		<-c.served
		return nil
	case <-c.timer.C:
		return fmt.Errorf("the device gave no audio for %v", stall)
	}
}

// Latency returns how long a block takes from Exchange to the loudspeaker.
func (c *Card) Latency() time.Duration {
	if c.out == nil {
		return 0
	}
	return c.out.Info().OutputLatency + time.Duration(len(c.toPlay))*c.blockTime
}

// Close stops recording and playing.
func (c *Card) Close() error {
	close(c.closed)
	err := c.in.Close()
	if c.out != nil {
		err = errors.Join(err, c.out.Close())
	}
	return errors.Join(err, portaudio.Terminate())
}
