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

// A Card records and plays in step, so that an echo always has the same delay.
type Card struct {
	stream   *portaudio.Stream
	requests chan [2][]float32
	served   chan struct{}
	closed   chan struct{}
	timer    *time.Timer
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
	c := &Card{requests: make(chan [2][]float32), served: make(chan struct{}), closed: make(chan struct{}), timer: time.NewTimer(stall)}
	if err := c.open(s); err != nil {
		_ = portaudio.Terminate() // closes the stream too; err says more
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
	p := portaudio.HighLatencyParameters(in, out)
	p.Input.Channels, p.Output.Channels, p.SampleRate, p.FramesPerBuffer = s.Channels, 1, float64(s.Rate), s.Block
	p.Input.Latency, p.Output.Latency = max(p.Input.Latency, buffered), max(p.Output.Latency, buffered)
	if c.stream, err = portaudio.OpenStream(p, c.serve); err == nil {
		err = c.stream.Start()
	}
	if err != nil {
		return fmt.Errorf("cannot record %d channel(s) from %q and play at %d Hz: %w", s.Channels, in.Name, s.Rate, err)
	}
	return nil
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

// serve runs on PortAudio's thread.
func (c *Card) serve(in, out []int16) {
	select {
	case r := <-c.requests:
		for i := range out {
			out[i] = int16(32767 * min(max(r[0][i], -1), 1))
		}
		for i, v := range in {
			r[1][i] = float32(v) / 32768
		}
		c.served <- struct{}{}
	case <-c.closed:
		clear(out)
	}
}

// Exchange plays one block and records one, with its channels interleaved.
func (c *Card) Exchange(play, record []float32) error {
	c.timer.Reset(stall)
	select {
	case c.requests <- [2][]float32{play, record}:
		<-c.served
		return nil
	case <-c.timer.C:
		return fmt.Errorf("the device gave no audio for %v", stall)
	}
}

// Latency returns how long a block takes from Exchange to the loudspeaker.
func (c *Card) Latency() time.Duration { return c.stream.Info().OutputLatency }

// Close stops recording and playing.
func (c *Card) Close() error {
	close(c.closed)
	return errors.Join(c.stream.Close(), portaudio.Terminate())
}
