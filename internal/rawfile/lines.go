package rawfile

import (
	"errors"
	"fmt"
	"strings"

	"povel/internal/textfile"
)

// maxLine is the longest line in bytes. Julius reads 1,024 at the most.
const maxLine = 64 << 10

// ErrNotText is the fault of a line that holds a NUL.
var ErrNotText = errors.New("this is not text, or it is UTF-16 without a byte-order mark; save it as UTF-8")

// FileLines is Lines on the file at path.
func FileLines(path string, limit Limit, each func(number int, line string) error) error {
	data, err := Read(path, limit)
	if err != nil {
		return err
	}
	return Lines(string(data), path, each)
}

// Lines calls each for every line that is not blank, without the blanks at its
// ends. An error comes back with the file's name and the line's number.
func Lines(text, name string, each func(number int, line string) error) (err error) {
	number := 0
	for long := range strings.Lines(text) {
		for line := range strings.SplitSeq(strings.TrimRight(long, "\r\n"), "\r") {
			number++
			switch line = strings.Trim(line, " \t"); {
			case strings.IndexByte(line, 0) >= 0:
				err = ErrNotText
			case len(line) > maxLine:
				err = fmt.Errorf("the line is longer than %d KiB", maxLine>>10)
			case line != "":
				err = each(number, line)
			}
			if err != nil {
				return &textfile.Error{File: name, Line: number, Err: err}
			}
		}
	}
	return nil
}

// IsBlank reports whether c separates fields. Only ASCII blanks do: other
// encodings use the bytes of Unicode's spaces inside their letters.
func IsBlank(c byte) bool { return c == ' ' || c == '\t' }

// Field returns the first field of a line that starts with one, and the line from its next field on.
func Field(line string) (field, rest string) {
	end := 0
	for end < len(line) && !IsBlank(line[end]) {
		end++
	}
	next := end
	for next < len(line) && IsBlank(line[next]) {
		next++
	}
	return line[:end], line[next:]
}

// Fields returns all the fields of a line.
func Fields(line string) []string {
	return strings.FieldsFunc(line, func(r rune) bool { return r == ' ' || r == '\t' })
}
