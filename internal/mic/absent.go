//go:build !portaudio

// Package mic records and plays sound through PortAudio.
// Without the build tag portaudio, opening a device says so.
package mic

import (
	"errors"
	"time"
)

var errAbsent = errors.New("this build of Povel has no microphone input; build it with -tags portaudio, or pipe a recorder into standard input")

// A Microphone cannot be had in this build.
type Microphone struct{}

// Open fails.
func Open(int) (*Microphone, error) { return nil, errAbsent }

// Next fails.
func (*Microphone) Next() ([]float32, error) { return nil, errAbsent }

// Close does nothing.
func (*Microphone) Close() error { return nil }

// A Card cannot be had in this build.
type Card struct{}

// Devices fails.
func Devices() ([]Device, error) { return nil, errAbsent }

// OpenCard fails.
func OpenCard(Setup) (*Card, error) { return nil, errAbsent }

// Exchange fails.
func (*Card) Exchange(_, _ []float32) error { return errAbsent }

// Close does nothing.
func (*Card) Close() error { return nil }

// Latency is none.
func (*Card) Latency() time.Duration { return 0 }
