package record

import (
	"io"

	"povel/internal/audio"
	"povel/internal/mic"
)

// A Source gives mono sound at audio.Rate, piece by piece, and then io.EOF.
type Source interface {
	Next() ([]float32, error)
	io.Closer
}

type microphone struct {
	*mic.Card
	heard [frame]float32
}

// OpenMicrophone opens a device by its number or part of its name; "" is the default.
func OpenMicrophone(name string) (Source, error) {
	card, err := mic.OpenCard(mic.Setup{Microphone: name, Channels: 1, Rate: audio.Rate, Block: frame, Silent: true})
	if err != nil {
		return nil, err
	}
	return &microphone{Card: card}, nil
}

func (m *microphone) Next() ([]float32, error) {
	return m.heard[:], m.Exchange(nil, m.heard[:])
}

// frames cuts a source into frames. A last, partial one is left out.
type frames struct {
	source Source
	rest   []float32
}

func (f *frames) next() ([]float32, error) {
	for len(f.rest) < frame {
		samples, err := f.source.Next()
		if err != nil {
			return nil, err
		}
		f.rest = append(f.rest, samples...)
	}
	samples := f.rest[:frame]
	f.rest = f.rest[frame:]
	return samples, nil
}
