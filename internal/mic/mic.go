//go:build portaudio

// Package mic records and plays sound through PortAudio.
// Without the build tag portaudio, opening a device says so.
package mic

import (
	"errors"
	"fmt"

	"github.com/gordonklaus/portaudio"
)

// A Microphone gives mono samples from -1 to 1.
type Microphone struct {
	stream  *portaudio.Stream
	pcm     []int16
	samples []float32
}

// Open starts recording at a rate in hertz. The caller closes the Microphone.
func Open(rate int) (*Microphone, error) {
	if err := start(); err != nil {
		return nil, err
	}
	m := &Microphone{pcm: make([]int16, rate/50), samples: make([]float32, rate/50)}
	var err error
	if m.stream, err = portaudio.OpenDefaultStream(1, 0, float64(rate), len(m.pcm), m.pcm); err == nil {
		err = m.stream.Start()
	}
	if err != nil {
		_ = portaudio.Terminate() // closes the stream too; err says more
		return nil, fmt.Errorf("cannot record from the default microphone at %d Hz: %w", rate, err)
	}
	return m, nil
}

// Next waits for the next 20 ms, which are valid until the next call.
// Audio that the caller was too slow for is lost.
func (m *Microphone) Next() ([]float32, error) {
	if err := m.stream.Read(); err != nil && !errors.Is(err, portaudio.InputOverflowed) {
		return nil, fmt.Errorf("the microphone failed: %w", err)
	}
	for i, v := range m.pcm {
		m.samples[i] = float32(v) / 32768
	}
	return m.samples, nil
}

// Close stops recording.
func (m *Microphone) Close() error { return errors.Join(m.stream.Close(), portaudio.Terminate()) }
