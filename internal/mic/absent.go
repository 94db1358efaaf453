//go:build !portaudio

// Package mic records from the default microphone, through PortAudio.
// Without the build tag portaudio, Open says so.
package mic

import "errors"

var errAbsent = errors.New("this build of Povel has no microphone input; build it with -tags portaudio, or pipe a recorder into standard input")

// A Microphone cannot be had in this build.
type Microphone struct{}

// Open fails.
func Open(int) (*Microphone, error) { return nil, errAbsent }

// Next fails.
func (*Microphone) Next() ([]float32, error) { return nil, errAbsent }

// Close does nothing.
func (*Microphone) Close() error { return nil }
