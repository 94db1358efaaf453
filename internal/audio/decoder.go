package audio

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"

	goaudio "github.com/go-audio/audio"
)

// The limits of what a Decoder accepts.
const (
	minRate     = 4000
	maxRate     = 768000
	maxChannels = 64
)

// errUnsupported marks audio that may be valid but is in a format that is not read here.
var errUnsupported = errors.New("is not supported")

var (
	errTruncated = errors.New("the file is truncated; copy or record it again")
	errNoSamples = errors.New("the recording is empty: it has a header but no samples")
)

func unsupported(format string) error {
	return fmt.Errorf("%s %w; convert it to WAV or FLAC, for example with: ffmpeg -i FILE out.wav", format, errUnsupported)
}

// truncated puts an early end of the input into a user's words.
func truncated(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errTruncated
	}
	return err
}

// A codec appends the next interleaved frames, at least one, to dst, or returns io.EOF.
type codec interface {
	decode(dst []float32) ([]float32, error)
	// promised returns, until decode is called, how many frames the header or the file's size promises, or 0.
	promised(fileSize int64) int64
}

// A Decoder gives a recording at its own rate, with its channels interleaved.
// An integer sample s of b bits becomes s/2^(b-1), which is exact up to 24 bits.
type Decoder struct {
	Format goaudio.Format

	name  string
	codec codec
	block goaudio.Float32Buffer
	begun bool
	file  io.Closer
	size  int64 // of the file; 0 for a pipe
}

// NewDecoder reads the header of the recording in src. Errors begin with name.
func NewDecoder(src io.Reader, name string) (*Decoder, error) {
	d := &Decoder{name: name}
	d.block.Format = &d.Format
	if err := d.readHeader(bufio.NewReaderSize(src, 16<<10)); err != nil {
		return nil, d.named(err)
	}
	return d, nil
}

func (d *Decoder) named(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", d.name, err)
}

func (d *Decoder) readHeader(src *bufio.Reader) error {
	tagged, err := skipID3(src)
	if err != nil {
		return err
	}
	head, err := src.Peek(12)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return err
	case bytes.HasPrefix(head, []byte("fLaC")):
		d.codec, err = newFLAC(src, &d.block)
	case bytes.HasPrefix(head, []byte("RIFF")), bytes.HasPrefix(head, []byte("RF64")):
		d.codec, err = newWAV(src, &d.block)
	case tagged:
		return unsupported("MP3 or AAC")
	case len(head) == 0:
		return errors.New("the file is empty")
	default:
		return foreignFormat(head)
	}
	if err != nil {
		return err
	}
	if rate := d.Format.SampleRate; rate < minRate || rate > maxRate {
		return fmt.Errorf("a sample rate of %d Hz %w; it must be from %d to %d", rate, errUnsupported, minRate, maxRate)
	}
	return nil
}

// skipID3 passes the tag that MP3 files, and a few FLAC files, begin with.
func skipID3(src *bufio.Reader) (found bool, err error) {
	head, _ := src.Peek(10) // a failed read fails again at the header
	if len(head) < 10 || string(head[:3]) != "ID3" {
		return false, nil
	}
	size := 0
	for _, b := range head[6:] {
		size = size<<7 | int(b&0x7f)
	}
	_, err = src.Discard(len(head) + size)
	return true, truncated(err)
}

// foreignFormat names the format that begins with head, if it is a known one.
func foreignFormat(head []byte) error {
	for _, f := range []struct {
		offset      int
		magic, name string
	}{
		{0, "OggS", "Ogg (Vorbis, Opus)"}, {4, "ftyp", "MP4 (M4A, AAC)"}, {0, "\x1a\x45\xdf\xa3", "WebM or Matroska"},
		{0, "FORM", "AIFF"}, {0, ".snd", "Sun AU"}, {0, "caff", "CAF"}, {0, "#!AMR", "AMR"}, {0, "NIST_1A", "NIST SPHERE"},
		{0, "RIFX", "big-endian WAV"}, {0, "riff", "Wave64"}, {0, "\x30\x26\xb2\x75", "WMA"}, {0, "wvpk", "WavPack"},
		{0, "\xff\xf1", "AAC"}, {0, "\xff\xf9", "AAC"},
		{0, "\xff\xfb", "MP3"}, {0, "\xff\xfa", "MP3"}, {0, "\xff\xf3", "MP3"}, {0, "\xff\xf2", "MP3"}, {0, "\xff\xe3", "MP3"},
	} {
		if len(head) > f.offset && bytes.HasPrefix(head[f.offset:], []byte(f.magic)) {
			return unsupported(f.name)
		}
	}
	return errors.New("not a WAV or FLAC file; if it is raw audio, give it a header, for example with: " +
		"sox -t raw -r 16000 -e signed -b 16 -c 1 FILE out.wav")
}

// Block returns the next frames, which are valid until the next call, or io.EOF after the last.
// A recording that has no samples, or fewer than its header promises, ends in another error.
func (d *Decoder) Block() (*goaudio.Float32Buffer, error) {
	data, err := d.codec.decode(d.block.Data[:0])
	switch {
	case errors.Is(err, io.EOF) && d.begun:
		return nil, io.EOF
	case errors.Is(err, io.EOF):
		return nil, d.named(errNoSamples)
	case err != nil:
		return nil, d.named(err)
	}
	d.block.Data, d.begun = data, true
	return &d.block, nil
}

// Close closes the file, if Open opened one.
func (d *Decoder) Close() error {
	if d.file == nil {
		return nil
	}
	return d.file.Close()
}
