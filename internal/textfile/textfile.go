// Package textfile reads the text files that people write, and words the errors
// that point into them.
package textfile

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// maxLine is the longest line, in bytes, that Scan accepts.
const maxLine = 16 << 20

// The faults of a file that is not text in an encoding that is read.
var (
	ErrNotUTF8 = errors.New("the text is not UTF-8; save the file as UTF-8")
	ErrBinary  = fmt.Errorf("%w (it has zero bytes, as a workbook has, or UTF-16 without a byte-order mark)", ErrNotUTF8)
)

// decoded turns UTF-16 that has a byte-order mark into UTF-8, and drops the mark of either.
func decoded(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

func errLongLine(file string, line int) error {
	return Errorf(file, line, "the line is longer than %d MiB", maxLine>>20)
}

// An Error is a fault at one line of a file.
type Error struct {
	File string
	Line int
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err) }
func (e *Error) Unwrap() error { return e.Err }

// Errorf returns an Error with a formatted message.
func Errorf(file string, line int, format string, args ...any) *Error {
	return &Error{file, line, fmt.Errorf(format, args...)}
}

// Scan calls each for every line of r, in NFC and without its line ending; the
// bytes are valid during that call only. r holds UTF-8, or UTF-16 with a
// byte-order mark. Any error, that of each too, comes back as an Error in the file name.
func Scan(r io.Reader, name string, each func(number int, line []byte) error) error {
	lines := bufio.NewScanner(decoded(r))
	lines.Buffer(make([]byte, 64<<10), maxLine)
	lines.Split(splitLines())
	number := 1
	for ; lines.Scan(); number++ {
		line := lines.Bytes()
		if bytes.IndexByte(line, 0) >= 0 {
			return &Error{name, number, ErrBinary}
		}
		if !isPlainLatin(line) {
			if !utf8.Valid(line) {
				return &Error{name, number, ErrNotUTF8}
			}
			line = norm.NFC.Bytes(bytes.TrimPrefix(line, []byte("\ufeff"))) // joined files have marks inside
		}
		if err := each(number, line); err != nil {
			return &Error{name, number, err}
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return errLongLine(name, number)
	case err != nil:
		return &Error{name, number, err}
	}
	return nil
}

// splitLines returns a bufio.ScanLines that also ends a line at a lone CR, as spreadsheets on a Mac write.
func splitLines() bufio.SplitFunc {
	const window = 1 << 10 // so that a file without any LF is not searched whole for each line
	searched := 0          // of a line that has not all come yet
	return func(data []byte, atEOF bool) (advance int, line []byte, err error) {
		start := searched
		for searched = 0; start < len(data); start += window {
			part := data[start:min(start+window, len(data))]
			if lf := bytes.IndexByte(part, '\n'); lf >= 0 {
				part = part[:lf+1]
			}
			if cr := bytes.IndexByte(part, '\r'); cr >= 0 && start+cr+1 < len(data) && data[start+cr+1] != '\n' {
				return start + cr + 1, data[:start+cr], nil
			}
			if part[len(part)-1] == '\n' {
				return start + len(part), bytes.TrimSuffix(data[:start+len(part)-1], []byte("\r")), nil
			}
		}
		if atEOF {
			return bufio.ScanLines(data, true)
		}
		searched = max(0, len(data)-1) // a CR is judged once the byte after it has come
		return 0, nil, nil
	}
}

// isPlainLatin reports whether text is valid UTF-8 below U+0200, and so is in NFC.
// Nearly every line is, and this takes eight bytes a step where the full checks take one.
func isPlainLatin(text []byte) bool {
	const tops = 0x8080808080808080 // each byte's verdict is kept in its top bit
	var faults, expected uint64
	for ; len(text) > 0; text = text[min(8, len(text)):] {
		var x uint64
		if len(text) >= 8 {
			x = binary.LittleEndian.Uint64(text)
		} else {
			for i, b := range text {
				x |= uint64(b) << (8 * i)
			}
		}
		leads, continuations := x&(x<<1)&tops, x&^(x<<1)&tops
		faults |= leads & (x<<2 | x<<3 | x<<4 | ^(x<<5 | x<<6)) // a lead outside C2 to C7
		faults |= continuations ^ (leads<<8 | expected)
		expected = leads >> 56
	}
	return faults|expected == 0
}

// Open opens a file that is to be held in memory, unless it has more than some mebibytes.
func Open(path string, maxMiB int64) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s is a folder, not a file", path)
	} else if err == nil && info.Size() > maxMiB<<20 {
		return nil, fmt.Errorf("%s: the file is larger than %d MiB; cut it into parts", path, maxMiB)
	}
	return os.Open(path)
}

// MaxMiB is the size of the largest file that ScanFile accepts.
const MaxMiB = 256

// ScanFile is Scan on the file at path.
func ScanFile(path string, each func(number int, line []byte) error) error {
	f, err := Open(path, MaxMiB)
	if err != nil {
		return err
	}
	defer f.Close()
	return Scan(f, path, each)
}
