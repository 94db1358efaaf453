package textfile

import (
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func TestEveryLineEndingGivesTheSameLines(t *testing.T) {
	want := []string{"áno", "", strings.Repeat("x", 1023), strings.Repeat("y", 3000), "nie"}
	for _, ending := range []string{"\n", "\r\n", "\r"} {
		text := strings.Join(want, ending)
		for _, r := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text + ending))} {
			var got []string
			err := Scan(r, "file", func(_ int, line []byte) error {
				got = append(got, string(line))
				return nil
			})
			if err != nil || !slices.Equal(got, want) {
				t.Errorf("%q: got %d lines, %v", ending, len(got), err)
			}
		}
	}
}
