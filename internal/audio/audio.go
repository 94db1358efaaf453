// Package audio reads WAV and FLAC recordings, writes WAV, and mixes noise into speech.
//
// A Reader gives what a recogniser takes, mono at Rate. A Decoder gives the
// samples as the file holds them. Both stream in constant memory and never
// seek, so a pipe will do. Samples run from -1 to 1.
package audio

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
)

// Rate is the sample rate, in hertz, of what a Reader gives.
const Rate = 16000

// Stdin is the path that stands for standard input in Open.
const Stdin = "-"

// A Reader gives a recording as mono samples at Rate, the channels averaged.
type Reader struct {
	*Decoder
	resampler *resampler // nil if the file is at Rate
	mono      []float32
	ended     bool
}

// Open opens the recording at path, or stdin if the path is "-". The caller closes it.
func Open(path string, stdin io.Reader) (*Reader, error) {
	if path == Stdin {
		return NewReader(stdin, "standard input")
	}
	return openFile(path)
}

func openFile(path string) (*Reader, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	r, err := NewReader(f, path)
	if err != nil {
		return nil, errors.Join(err, f.Close())
	}
	if info, err := f.Stat(); err == nil {
		r.size = info.Size()
	}
	r.file = f
	return r, nil
}

// NewReader reads the header of the recording in src. Errors begin with name.
func NewReader(src io.Reader, name string) (*Reader, error) {
	d, err := NewDecoder(src, name)
	if err != nil {
		return nil, err
	}
	r := &Reader{Decoder: d}
	if d.Format.SampleRate != Rate {
		r.resampler = newResampler(d.Format.SampleRate, Rate)
	}
	return r, nil
}

// Next returns the next samples, which are valid until the next call, or io.EOF after the last.
func (r *Reader) Next() ([]float32, error) {
	for !r.ended {
		block, err := r.Block()
		switch {
		case errors.Is(err, io.EOF) && r.resampler != nil:
			r.ended = true
			return r.resampler.flush(), nil
		case err != nil:
			return nil, err
		}
		samples := r.downmix(block.Data)
		if r.resampler != nil {
			samples = r.resampler.feed(samples)
		}
		if len(samples) > 0 {
			return samples, nil
		}
	}
	return nil, io.EOF
}

func (r *Reader) downmix(interleaved []float32) []float32 {
	channels := r.Format.NumChannels
	if channels == 1 {
		return interleaved
	}
	r.mono = r.mono[:0]
	for i := 0; i < len(interleaved); i += channels {
		var sum float32
		for _, x := range interleaved[i : i+channels] {
			sum += x
		}
		r.mono = append(r.mono, sum/float32(channels))
	}
	return r.mono
}

// Each passes the rest of the recording to feed, piece by piece, and stops at the first error.
func (r *Reader) Each(feed func(samples []float32) error) error {
	for {
		samples, err := r.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if err := feed(samples); err != nil {
			return err
		}
	}
}

// maxSeconds bounds what All holds in memory: a small FLAC file can hold days of silence.
const maxSeconds = 2 * 3600

func (r *Reader) tooLong() error {
	return fmt.Errorf("%s: the recording is longer than %d hours; cut it into parts", r.name, maxSeconds/3600)
}

// All returns the rest of the recording, of at most two hours.
func (r *Reader) All() ([]float32, error) {
	frames, rate := r.codec.promised(r.size), int64(r.Format.SampleRate)
	if frames/rate > maxSeconds {
		return nil, r.tooLong()
	}
	// A header may lie, so it is believed up to some minutes, and beyond them once those have come.
	const onTrust = 1 << 22
	expected := int(frames*Rate/rate) + 1
	parts, total := [][]float32{make([]float32, 0, min(expected, onTrust))}, 0
	err := r.Each(func(samples []float32) error {
		if total += len(samples); total > maxSeconds*Rate {
			return r.tooLong()
		}
		last := &parts[len(parts)-1]
		switch {
		case len(*last)+len(samples) <= cap(*last):
			*last = append(*last, samples...)
		case total <= expected:
			*last = append(append(make([]float32, 0, expected), *last...), samples...)
		default:
			parts = append(parts, append(make([]float32, 0, min(2*total, onTrust)), samples...))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if len(parts) == 1 {
		return parts[0], nil
	}
	return slices.Concat(parts...), nil
}

// ReadFile returns the whole recording at path as mono samples at Rate.
func ReadFile(path string) ([]float32, error) {
	r, err := openFile(path)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return r.All()
}
