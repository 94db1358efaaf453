//go:build portaudio

package mic

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gordonklaus/portaudio"

	"povel/internal/audio"
)

// The least audio that a device holds, so that a busy system loses none. A
// microphone hands over a quarter of that at a time, which delays every command.
const (
	recordBuffer = 80 * time.Millisecond
	playBuffer   = 120 * time.Millisecond
)

// queued is the most blocks that wait to be played. The queue grows until it
// covers the two streams' jitter, and then keeps its length.
const queued = 8

// A Card records and plays in step, so that an echo keeps its delay. It has two
// streams, because PortAudio busily polls a duplex one whose halves have different clocks.
type Card struct {
	in, out   *stream // out is nil without a loudspeaker
	blockTime time.Duration
	sent      int64 // blocks, to out
	refused   int   // blocks in a row that it had no room for
	pcm       []byte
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
	c := &Card{blockTime: time.Duration(s.Block) * time.Second / time.Duration(s.Rate), pcm: make([]byte, 2*s.Channels*s.Block)}
	if err := c.open(s); err != nil {
		_ = c.Close() // err says more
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
	if c.in, err = openStream(in, false, s.Channels, max(in.DefaultHighInputLatency, recordBuffer), s); err != nil {
		return fmt.Errorf("cannot record %d channel(s) from %q at %d Hz: %w", s.Channels, in.Name, s.Rate, err)
	}
	if out != nil && !s.Silent {
		if c.out, err = openStream(out, true, 1, max(out.DefaultHighOutputLatency, playBuffer), s); err != nil {
			return fmt.Errorf("cannot play on %q at %d Hz: %w", out.Name, s.Rate, err)
		}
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

// Exchange plays one block and records one, with its channels interleaved.
func (c *Card) Exchange(play, record []float32) error {
	if err := cmp.Or(c.play(play), c.in.pipe.SetReadDeadline(time.Now().Add(Stall))); err != nil {
		return err
	}
	if _, err := io.ReadFull(c.in.pipe, c.pcm); err != nil {
		return fmt.Errorf("the device gave no audio for %v", Stall)
	}
	for i := range record {
		record[i] = float32(int16(binary.NativeEndian.Uint16(c.pcm[2*i:]))) / 32768
	}
	return nil
}

// play drops the block if the loudspeaker lags, or there is none.
func (c *Card) play(block []float32) error {
	if c.out == nil {
		return nil
	}
	if c.sent-c.out.blocks() >= queued {
		if c.refused++; time.Duration(c.refused)*c.blockTime > Stall {
			return fmt.Errorf("the loudspeaker took no audio for %v", Stall)
		}
		return nil
	}
	for i, v := range block {
		binary.NativeEndian.PutUint16(c.pcm[2*i:], uint16(audio.Int16(v)))
	}
	c.sent, c.refused = c.sent+1, 0
	_, err := c.out.pipe.Write(c.pcm[:2*len(block)])
	return err
}

// Latency returns how long a block takes from Exchange to the loudspeaker.
func (c *Card) Latency() time.Duration {
	if c.out == nil {
		return 0
	}
	return c.out.latency + time.Duration(c.sent-c.out.blocks())*c.blockTime
}

// Close stops recording and playing. It waits for as long as the sound server hangs.
func (c *Card) Close() (err error) {
	for _, s := range []*stream{c.in, c.out} {
		if s != nil {
			err = errors.Join(err, s.close())
		}
	}
	return errors.Join(err, portaudio.Terminate())
}
