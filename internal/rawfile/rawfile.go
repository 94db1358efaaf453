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

	"povel/internal/textfile"
)

// A gzip file may hold freeSize bytes plus maxRatio times its own size. Real models shrink less than twentyfold.
const (
	freeSize = 16 << 20
	maxRatio = 50
)

// Read returns the content of a file, after Unpack.
func Read(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Unpack(data, path)
}

// Unpack undoes gzip, if data is gzipped, and what a text editor may have
// added: a byte-order mark, and the UTF-16 that one announces.
func Unpack(data []byte, name string) ([]byte, error) {
	var err error
	if bytes.HasPrefix(data, []byte("\x1f\x8b")) {
		if data, err = gunzip(data); err != nil {
			return nil, fmt.Errorf("%s: cannot unpack: %w", name, err)
		}
	}
	if bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff")) {
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Bytes(data)
	}
	return bytes.TrimPrefix(data, []byte("\xef\xbb\xbf")), nil
}

func gunzip(packed []byte) ([]byte, error) {
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	limit := freeSize + maxRatio*int64(len(packed))
	data, err := io.ReadAll(io.LimitReader(r, limit))
	if int64(len(data)) == limit {
		return nil, fmt.Errorf("it grows more than %d times, which no model does", maxRatio)
	}
	return data, err
}

// Lines calls each for every line that is not blank, without the blanks at its
// ends. An error comes back with the file's name and the line's number.
func Lines(text, name string, each func(number int, line string) error) error {
	end := "\n"
	if !strings.Contains(text, end) {
		end = "\r"
	}
	number := 0
	for line := range strings.SplitSeq(text, end) {
		number++
		for line != "" && IsBlank(line[len(line)-1]) {
			line = line[:len(line)-1]
		}
		if line = skipBlanks(line); line == "" {
			continue
		}
		if err := each(number, line); err != nil {
			return &textfile.Error{File: name, Line: number, Err: err}
		}
	}
	return nil
}

// IsBlank reports whether c separates fields. Only ASCII blanks do: other
// encodings use the bytes of Unicode's spaces inside their letters.
func IsBlank(c byte) bool { return c <= ' ' && (c == ' ' || c == '\t' || c == '\r' || c == '\n') }

// Field returns the first field of a line that starts with one, and the line from its next field on.
func Field(line string) (field, rest string) {
	for i := range len(line) {
		if IsBlank(line[i]) {
			return line[:i], skipBlanks(line[i:])
		}
	}
	return line, ""
}

func skipBlanks(s string) string {
	for s != "" && IsBlank(s[0]) {
		s = s[1:]
	}
	return s
}
