// Package textfile reads the text files that people write, and words the errors
// that point into them.
package textfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// MaxLine is the longest line, in bytes, that Scan accepts.
const MaxLine = 16 << 20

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
	lines := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(make([]byte, 64<<10), MaxLine)
	number := 1
	for ; lines.Scan(); number++ {
		if !utf8.Valid(lines.Bytes()) {
			return Errorf(name, number, "the text is not UTF-8; save the file as UTF-8")
		}
		if err := each(number, norm.NFC.Bytes(lines.Bytes())); err != nil {
			return &Error{name, number, err}
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return Errorf(name, number, "the line is longer than %d MiB", MaxLine>>20)
	case err != nil:
		return &Error{name, number, err}
	}
	return nil
}

// ScanFile is Scan on the file at path.
func ScanFile(path string, each func(number int, line []byte) error) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	return Scan(f, path, each)
}
