// Package rawfile reads the model files of Julius and HTK. They may be
// gzipped, and they declare no encoding, so their bytes pass through.
package rawfile

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
)

// A Limit is the most bytes that a kind of file may hold, packed or unpacked.
type Limit int64

// The kinds of file.
const (
	Settings Limit = 4 << 20   // options, and lists of files
	Words    Limit = 128 << 20 // dictionaries, grammars and HMM lists
	Model    Limit = 2 << 30   // acoustic and language models, and features

	piped Limit = 128 << 20 // anything whose size shows only as it is read
)

func (l Limit) exceeded() error {
	return fmt.Errorf("it is larger than %d MiB, the limit for such a file", l>>20)
}

// What is gzipped may grow to freeSize bytes plus maxRatio times its size. Real models shrink less than twentyfold.
const (
	freeSize = 16 << 20
	maxRatio = 50
)

// Read returns the content of a file. It undoes gzip, and what a text editor
// may have added: a byte-order mark, and the UTF-16 that one announces.
func Read(path string, limit Limit) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := readAll(f, limit)
	if bytes.HasPrefix(data, []byte("\x1f\x8b")) {
		data, err = gunzip(data, limit)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff")) {
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Bytes(data)
	}
	return bytes.TrimPrefix(data, []byte("\xef\xbb\xbf")), nil
}

func readAll(f *os.File, limit Limit) ([]byte, error) {
	info, err := f.Stat()
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return readUpTo(f, min(limit, piped))
	case info.Size() > int64(limit):
		return nil, limit.exceeded()
	}
	data := make([]byte, info.Size())
	_, err = io.ReadFull(f, data)
	return data, err
}

func readUpTo(r io.Reader, limit Limit) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if len(data) > int(limit) {
		return nil, limit.exceeded()
	}
	return data, err
}

func gunzip(data []byte, limit Limit) ([]byte, error) {
	packed := bytes.NewReader(data)
	r, err := gzip.NewReader(packed)
	if err == nil {
		data, err = readUpTo(&growth{plain: r, packed: packed}, limit)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot unpack: %w", err)
	}
	return data, nil
}

// A growth fails as soon as unpacking has given too much for what it has taken.
type growth struct {
	plain  io.Reader
	packed *bytes.Reader
	given  int64
}

func (g *growth) Read(p []byte) (int, error) {
	n, err := g.plain.Read(p)
	if g.given += int64(n); g.given > freeSize+maxRatio*(g.packed.Size()-int64(g.packed.Len())) {
		err = fmt.Errorf("it grows more than %d times, which no model does", maxRatio)
	}
	return n, err
}

// Native returns a path that may have been written on Windows: its backslashes
// become slashes, unless a file has just that name.
func Native(path string) string {
	if _, err := os.Lstat(path); err == nil {
		return path
	}
	return strings.ReplaceAll(path, `\`, "/")
}

// Beside returns the Native path of a name that stands in a file, and so is relative to it.
func Beside(file, name string) string {
	if strings.HasPrefix(name, "/") {
		return Native(name)
	}
	// Joining would drop "link/..", which the system resolves otherwise.
	return Native(file[:strings.LastIndexByte(file, '/')+1] + name)
}
