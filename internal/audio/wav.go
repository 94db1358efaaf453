package audio

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	goaudio "github.com/go-audio/audio"
)

// The format tags of WAV that are read.
const (
	tagPCM        = 1
	tagFloat      = 3
	tagALaw       = 6
	tagMuLaw      = 7
	tagExtensible = 0xfffe
)

const unknownSize = -1

// A wavCodec reads the data chunk of a WAV file. go-audio's own decoder is not
// used: it needs to seek, and takes every encoding for signed PCM.
type wavCodec struct {
	src       *bufio.Reader
	left      int64 // bytes of samples, or unknownSize
	frameSize int
	width     int // bytes in a sample
	convert   func(dst []float32, src []byte) error
}

// newWAV reads up to the first sample, and describes the audio in block.
func newWAV(src *bufio.Reader, block *goaudio.Float32Buffer) (*wavCodec, error) {
	var head [12]byte
	if _, err := io.ReadFull(src, head[:]); err != nil {
		return nil, truncated(err)
	}
	if kind := string(head[8:]); kind != "WAVE" {
		return nil, unsupported(fmt.Sprintf("a RIFF file of type %q", kind))
	}
	w := &wavCodec{src: src, left: unknownSize}
	for {
		if _, err := io.ReadFull(src, head[:8]); err != nil {
			return nil, truncated(err)
		}
		id, size := string(head[:4]), binary.LittleEndian.Uint32(head[4:])
		if id == "data" {
			return w, w.beginData(size)
		}
		if err := w.readChunk(id, int64(size), block); err != nil {
			return nil, truncated(err)
		}
	}
}

func (w *wavCodec) readChunk(id string, size int64, block *goaudio.Float32Buffer) error {
	body, err := w.src.Peek(int(min(size, 40)))
	if err != nil {
		return err
	}
	switch {
	case id == "fmt ":
		if err := w.readFormat(body, block); err != nil {
			return err
		}
	case id == "ds64" && len(body) >= 16: // RF64 keeps the size of its data here
		if size := int64(binary.LittleEndian.Uint64(body[8:])); size > 0 {
			w.left = size
		}
	}
	_, err = io.CopyN(io.Discard, w.src, size+size%2)
	return err
}

func (w *wavCodec) readFormat(body []byte, block *goaudio.Float32Buffer) error {
	field := func(offset int) int { return int(binary.LittleEndian.Uint16(body[offset:])) }
	if len(body) < 16 || field(0) == tagExtensible && len(body) < 40 {
		return errors.New("the WAV header is damaged: its format chunk is too short")
	}
	tag, channels, bits := field(0), field(2), field(14)
	if tag == tagExtensible {
		tag = field(24) // the subformat's GUID begins with the plain tag
	}
	w.frameSize, w.width = field(12), (bits+7)/8
	if w.convert = converter(tag, w.width); w.convert == nil {
		return unsupported(encodingName(tag, bits))
	}
	if channels < 1 || channels > maxChannels {
		return fmt.Errorf("audio with %d channels %w; there must be from 1 to %d", channels, errUnsupported, maxChannels)
	}
	if w.frameSize != channels*w.width {
		return fmt.Errorf("the WAV header is damaged: %d channels of %d bits do not make frames of %d bytes", channels, bits, w.frameSize)
	}
	*block.Format = goaudio.Format{NumChannels: channels, SampleRate: int(binary.LittleEndian.Uint32(body[4:]))}
	block.SourceBitDepth = bits
	return nil
}

func encodingName(tag, bits int) string {
	switch tag {
	case tagPCM, tagFloat, tagALaw, tagMuLaw:
		return fmt.Sprintf("WAV with %d-bit samples of this kind", bits)
	case 0x02, 0x11, 0x40, 0x45, 0x64:
		return "ADPCM in a WAV file"
	case 0x31:
		return "GSM in a WAV file"
	case 0x50, 0x55:
		return "MP3 in a WAV file"
	}
	return fmt.Sprintf("WAV with format tag %#x", tag)
}

// beginData settles how many bytes of samples follow. A program that writes to
// a pipe cannot know, and puts 0 or a value near 2^31 or 2^32 there.
func (w *wavCodec) beginData(size uint32) error {
	const near = 1 << 16
	switch {
	case w.convert == nil:
		return errors.New("the WAV header is damaged: the samples come before their format")
	case size == 0:
		if next, _ := w.src.Peek(4); slices.Contains([]string{"LIST", "id3 ", "ID3 "}, string(next)) {
			w.left = 0 // truly empty, with metadata at the end
		}
	case size < 1<<31-near, size > 1<<31+near && size < 1<<32-near:
		w.left = int64(size)
	}
	return nil
}

func (w *wavCodec) promised(fileSize int64) int64 {
	if w.left == unknownSize {
		return fileSize / int64(w.frameSize)
	}
	return w.left / int64(w.frameSize)
}

// end returns io.EOF, unless sound follows what the header counted, as when a recorder was
// cut off before it had mended the header. It looks only at what has come, since a pipe may stay open.
func (w *wavCodec) end() error {
	const stray = 256 // bytes that are not worth an error
	rest, _ := w.src.Peek(w.src.Buffered())
	rest = bytes.TrimLeft(rest[min(len(rest), int(w.left)):], "\x00")
	isName := func(name []byte) bool {
		return !bytes.ContainsFunc(name, func(r rune) bool { return r < ' ' || r > '~' })
	}
	switch {
	case bytes.HasPrefix(rest, []byte("RIFF")):
		return errors.New("a second WAV file follows the first; join them with: sox FIRST SECOND out.wav")
	case len(rest) < stray || isName(rest[:3]): // of a chunk or a tag
		return io.EOF
	}
	return errors.New("more sound follows than the WAV header counts; mend it with: sox --ignore-length FILE out.wav")
}

func (w *wavCodec) decode(dst []float32) ([]float32, error) {
	if w.left != unknownSize && w.left < int64(w.frameSize) {
		return nil, w.end()
	}
	// Wait for one frame only, so that a live pipe is heard as it speaks.
	if _, err := w.src.Peek(w.frameSize); err != nil {
		if w.left == unknownSize {
			return nil, err
		}
		return nil, truncated(err)
	}
	size := w.src.Buffered()
	if w.left != unknownSize {
		size = int(min(int64(size), w.left))
	}
	size -= size % w.frameSize
	raw, err := w.src.Peek(size)
	if err != nil {
		return nil, err
	}
	dst = slices.Grow(dst, size/w.width)[:size/w.width]
	if err := w.convert(dst, raw); err != nil {
		return nil, err
	}
	if w.left != unknownSize {
		w.left -= int64(size)
	}
	_, err = w.src.Discard(size)
	return dst, err
}

// WriteWAV writes mono samples as a 16-bit WAV file, clipping those beyond -1 to 1.
func WriteWAV(w io.Writer, samples []float32, rate int) error {
	const headerSize = 44
	size := 2 * int64(len(samples))
	if size > math.MaxInt32 {
		return errors.New("the recording is too long for a WAV file")
	}
	le := binary.LittleEndian
	out := make([]byte, 0, headerSize+size)
	out = le.AppendUint32(append(out, "RIFF"...), uint32(headerSize-8+size))
	out = le.AppendUint32(append(out, "WAVEfmt "...), 16)
	out = le.AppendUint16(le.AppendUint16(out, tagPCM), 1)                    // encoding, channels
	out = le.AppendUint32(le.AppendUint32(out, uint32(rate)), uint32(2*rate)) // frames and bytes a second
	out = le.AppendUint16(le.AppendUint16(out, 2), 16)                        // bytes a frame, bits a sample
	out = le.AppendUint32(append(out, "data"...), uint32(size))
	for _, x := range samples {
		out = le.AppendUint16(out, uint16(Int16(x)))
	}
	_, err := w.Write(out)
	return err
}
