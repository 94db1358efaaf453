package headunit

import (
	"errors"
	"fmt"
	"io"

	"povel"
	"povel/internal/audio"
)

// A recording is the Sound of a file or a pipe.
type recording struct {
	next     func() ([]float32, error)
	channels int
	pending  []float32
}

// NewRecording returns a recording as a Sound that plays nothing. With
// reference, its second channel is what the loudspeakers played.
func NewRecording(r *audio.Reader, reference bool) (Sound, error) {
	if !reference {
		return &recording{next: r.Next, channels: 1}, nil
	}
	if f := r.Format; f.NumChannels != 2 || f.SampleRate != povel.SampleRate {
		return nil, fmt.Errorf("a recording with a reference needs 2 channels at %d Hz, not %d at %d Hz", povel.SampleRate, f.NumChannels, f.SampleRate)
	}
	return &recording{channels: 2, next: func() ([]float32, error) {
		block, err := r.Block()
		if err != nil {
			return nil, err
		}
		return block.Data, nil
	}}, nil
}

func (r *recording) Exchange(b *Block) error {
	clear(b.Reply[:]) // so no echo of it is expected
	size := r.channels * BlockSamples
	for len(r.pending) < size {
		samples, err := r.next()
		if errors.Is(err, io.EOF) && len(r.pending) > 0 {
			samples, r.next = make([]float32, size-len(r.pending)), func() ([]float32, error) { return nil, io.EOF }
		} else if err != nil {
			return err
		}
		r.pending = append(r.pending, samples...)
	}
	b.deinterleave(r.pending[:size], r.channels)
	r.pending = r.pending[size:]
	return nil
}
