package dropin

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"povel/internal/audio"
	"povel/internal/julius/adinnet"
	"povel/internal/julius/jconf"
	"povel/internal/julius/param"
	"povel/internal/mic"
	"povel/internal/rawfile"
)

// fullScale is the 16-bit sample that stands for 1.
const fullScale = 32768

// An event is one step of the input. What it holds is valid until the next.
type event struct {
	kind    eventKind
	name    string    // opened: the file
	client  io.Writer // opened: where an adinnet client takes signals
	samples []float32
	vectors *param.File
	backlog bool // more has already come from the client
	err     error
}

type eventKind int

const (
	waiting    eventKind = iota // for the next file or client
	opened                      // a file or a client has come
	sound                       // more samples
	analysed                    // a whole utterance of features or scores
	ended                       // the client ends an utterance
	closed                      // the file or client is done
	unreadable                  // this file or client is at fault; others may follow
	broken                      // no more input can come
)

// An input turns files, a pipe, a socket or a microphone into events.
type input struct {
	cfg      *jconf.Config
	rate     int
	stdin    io.Reader
	prompts  io.Writer
	listener net.Listener
	emit     func(event) bool // false asks the input to stop
}

func (in *input) run(ctx context.Context) {
	var err error
	switch in.cfg.Input {
	case jconf.Adinnet:
		err = in.serveAudio(ctx)
	case jconf.Microphone:
		err = in.record()
	case jconf.Stdin:
		_ = in.emit(event{kind: waiting}) && in.play(in.stdin, "stdin") && in.emit(event{kind: waiting})
	default:
		err = in.readFiles()
	}
	if err != nil {
		in.emit(event{kind: broken, err: err})
	}
}

func (in *input) readFiles() error {
	names, source, prompt := in.stdin, "standard input", "enter filename->"
	if in.cfg.FileList != "" {
		list, err := os.Open(in.cfg.FileList)
		if err != nil {
			return err
		}
		defer list.Close()
		names, source, prompt = list, in.cfg.FileList, ""
	}
	// Names are bytes in any encoding, and the next may not be typed yet.
	lines := bufio.NewScanner(transform.NewReader(names, unicode.BOMOverride(transform.Nop)))
	lines.Split(splitLines)
	for in.emit(event{kind: waiting}) {
		name := ""
		for name == "" || name[0] == '#' {
			if _, _ = io.WriteString(in.prompts, prompt); !lines.Scan() && lines.Err() == nil {
				return nil
			}
			if lines.Err() != nil || strings.Contains(lines.Text(), "\x00") {
				return fmt.Errorf("%s is no list of file names: %w", source, cmp.Or(lines.Err(), rawfile.ErrNotText))
			}
			name = strings.Trim(lines.Text(), " \t\"") // Windows copies a path in quotes
		}
		if !in.readFile(rawfile.Native(name)) {
			break
		}
	}
	return nil
}

// splitLines ends a line at either CR or LF.
func splitLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if end := bytes.IndexAny(data, "\r\n"); end >= 0 {
		return end + 1, data[:end], nil
	}
	return bufio.ScanLines(data, atEOF)
}

func (in *input) readFile(name string) bool {
	if in.cfg.Input != jconf.AudioFiles {
		vectors, err := param.Read(name)
		if err != nil {
			return in.emit(event{kind: unreadable, err: err})
		}
		return in.emit(event{kind: opened, name: name}) && in.emit(event{kind: analysed, vectors: vectors}) && in.emit(event{kind: closed})
	}
	f, err := os.Open(name)
	if err != nil {
		return in.emit(event{kind: unreadable, err: err})
	}
	defer f.Close()
	return in.play(f, name)
}

// play emits one recording.
func (in *input) play(src io.Reader, name string) bool {
	next, err := in.decode(bufio.NewReader(src), name)
	if err != nil {
		return in.emit(event{kind: unreadable, err: err})
	}
	return in.stream(event{kind: opened, name: name}, next, nil)
}

// stream emits start, and then what next gives until it fails. No samples end an utterance.
func (in *input) stream(start event, next func() ([]float32, error), backlog func() bool) bool {
	for ev := start; in.emit(ev); {
		samples, err := next()
		switch {
		case errors.Is(err, io.EOF):
			return in.emit(event{kind: closed})
		case err != nil:
			return in.emit(event{kind: unreadable, err: err})
		case len(samples) == 0:
			ev = event{kind: ended}
		default:
			ev = event{kind: sound, samples: samples}
		}
		ev.backlog = backlog != nil && backlog()
	}
	return false
}

// decode reads a recording. As in Julius, one without a header holds big-endian 16-bit samples.
func (in *input) decode(src *bufio.Reader, name string) (next func() ([]float32, error), err error) {
	magic, _ := src.Peek(4) // a failed read fails again below
	if !slices.Contains([]string{"", "RIFF", "RF64", "RIFX", "fLaC", "FORM", ".snd", "NIST", "OggS", "caff", "ID3\x03", "ID3\x04"}, string(magic)) {
		return rawSamples(src), nil
	}
	d, err := audio.NewDecoder(src, name)
	if err != nil {
		return nil, err
	}
	if f := d.Format; f.SampleRate != in.rate || f.NumChannels != 1 {
		return nil, fmt.Errorf("%s has %d channel(s) at %d Hz, and the model takes 1 at %d Hz; convert it, for example with: sox FILE -c 1 -r %[4]d out.wav",
			name, f.NumChannels, f.SampleRate, in.rate)
	}
	return func() ([]float32, error) {
		block, err := d.Block()
		if err != nil {
			return nil, err
		}
		return block.Data, nil
	}, nil
}

func rawSamples(src *bufio.Reader) func() ([]float32, error) {
	var samples []float32
	return func() ([]float32, error) {
		if _, err := src.Peek(2); err != nil {
			return nil, err
		}
		data, _ := src.Peek(src.Buffered() &^ 1)
		samples = samples[:0]
		for pair := range slices.Chunk(data, 2) {
			samples = append(samples, float32(int16(binary.BigEndian.Uint16(pair)))/fullScale)
		}
		_, err := src.Discard(len(data))
		return samples, err
	}
}

// serveAudio takes adinnet clients, one after another.
func (in *input) serveAudio(ctx context.Context) error {
	for more := true; more && in.emit(event{kind: waiting}); {
		conn, err := in.listener.Accept()
		if err != nil {
			return err
		}
		release := context.AfterFunc(ctx, func() { _ = conn.Close() })
		src := bufio.NewReader(conn)
		var samples []float32
		more = in.stream(event{kind: opened, client: impatient{conn}}, func() ([]float32, error) {
			packet, err := adinnet.ReadSamples(src)
			if errors.As(err, new(*net.OpError)) {
				err = io.EOF // a client that leaves signals unread resets the connection
			}
			samples = samples[:0]
			for _, v := range packet {
				samples = append(samples, float32(v)/fullScale)
			}
			return samples, err
		}, func() bool { return src.Buffered() > 0 || readable(conn.(*net.TCPConn)) })
		release()
		_ = conn.Close()
	}
	return nil
}

// readable reports whether a read would not wait.
func readable(conn *net.TCPConn) bool {
	ready := 0
	if raw, err := conn.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { ready, _ = unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, 0) })
	}
	return ready > 0
}

func (in *input) record() error {
	m, err := mic.Open(in.rate)
	if err != nil {
		return err
	}
	defer m.Close()
	_ = in.emit(event{kind: waiting}) && in.stream(event{kind: opened}, m.Next, nil)
	return nil
}
