package audio

import (
	"errors"
	"fmt"
	"io"
	"log"

	goaudio "github.com/go-audio/audio"
	"github.com/mewkiz/flac"
	"github.com/mewkiz/flac/frame"
)

type flacCodec struct {
	stream *flac.Stream
	frames uint64 // read so far
}

// newFLAC reads up to the first frame, and describes the audio in block.
func newFLAC(src io.Reader, block *goaudio.Float32Buffer) (*flacCodec, error) {
	stream, err := flac.New(src)
	if err != nil {
		return nil, damagedFLAC(err)
	}
	info := stream.Info
	if info.BitsPerSample > 24 {
		return nil, unsupported(fmt.Sprintf("%d-bit FLAC", info.BitsPerSample))
	}
	if info.SampleRate == 24000 || info.SampleRate == 176400 {
		// The library decodes these rates well, but logs a plea for test files at every frame.
		log.SetOutput(io.Discard)
	}
	*block.Format = goaudio.Format{NumChannels: int(info.NChannels), SampleRate: int(info.SampleRate)}
	block.SourceBitDepth = int(info.BitsPerSample)
	return &flacCodec{stream: stream}, nil
}

func damagedFLAC(err error) error {
	if err := truncated(err); errors.Is(err, errTruncated) {
		return err
	}
	return fmt.Errorf("the FLAC file is damaged; copy or encode it again (%w)", err)
}

func (c *flacCodec) promised(int64) int64 { return int64(c.stream.Info.NSamples) }

func (c *flacCodec) decode(dst []float32) ([]float32, error) {
	promised := c.stream.Info.NSamples // 0 if the encoder wrote to a pipe
	f, err := c.stream.Next()
	if errors.Is(err, io.EOF) && promised == 0 || err != nil && promised > 0 && c.frames >= promised { // tags may follow
		return nil, io.EOF
	}
	if err == nil {
		err = c.parse(f)
	}
	if err != nil {
		return nil, damagedFLAC(err)
	}
	scale := 1 / float32(int(1)<<(f.BitsPerSample-1))
	for i := range int(f.BlockSize) {
		for _, channel := range f.Subframes {
			dst = append(dst, clip(float32(channel.Samples[i])*scale))
		}
	}
	c.frames += uint64(f.BlockSize)
	return dst, nil
}

// parse reads the samples of a frame whose header has been read.
func (c *flacCodec) parse(f *frame.Frame) (err error) {
	// The library uses a frame's fields before it has checked the frame's checksum.
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("invalid frame: %v", fault)
		}
	}()
	info := c.stream.Info
	if f.BitsPerSample == 0 {
		f.BitsPerSample = info.BitsPerSample
	}
	if f.BitsPerSample != info.BitsPerSample || f.Channels.Count() != int(info.NChannels) ||
		f.SampleRate != 0 && f.SampleRate != info.SampleRate {
		return errors.New("a frame's format differs from the header's")
	}
	if err := f.Parse(); err != nil {
		return err
	}
	for _, channel := range f.Subframes {
		if f.BlockSize == 0 || len(channel.Samples) != int(f.BlockSize) {
			return errors.New("a frame has the wrong number of samples")
		}
	}
	return nil
}
