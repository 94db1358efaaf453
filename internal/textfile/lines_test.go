package textfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/unicode/norm"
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

// The two readers must agree on the lines of any text that Scan accepts.
func FuzzBlocksHoldTheLinesOfScan(f *testing.F) {
	for _, seed := range []string{"a\rb\r\nc\n\rd\r", "\xff\xfea\x00\r\x00", "\ufeffa\r\r\nb", strings.Repeat("x", 8191) + "\r\ny\rz"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var want, got []string
		if Scan(strings.NewReader(text), "file", func(_ int, line []byte) error {
			want = append(want, string(line))
			return nil
		}) != nil {
			return
		}
		var b Block
		for r := NewBlockReader(strings.NewReader(text), "file"); ; {
			if more, err := r.Next(&b); err != nil || more && b.Line != len(got)+1 {
				t.Fatalf("a block at line %d after %d lines: %v", b.Line, len(got), err)
			} else if !more {
				break
			}
			for line := range strings.Lines(string(b.Text)) {
				got = append(got, norm.NFC.String(strings.TrimPrefix(strings.TrimRight(line, "\r\n"), "\ufeff")))
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func TestOtherEncodingsAreRefused(t *testing.T) {
	for name, text := range map[string]string{
		"Windows-1250": "r\xe1dio", "UTF-16 without a mark": "a\x00\n\x00", "UTF-32": "\xff\xfe\x00\x00a\x00\x00\x00", "a workbook": "PK\x03\x04\x14\x00",
	} {
		if err := Scan(strings.NewReader(text), "file", func(int, []byte) error { return nil }); !errors.Is(err, ErrNotUTF8) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestLargeFileIsRefusedUnread(t *testing.T) {
	path := filepath.Join(t.TempDir(), "large")
	if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Truncate(path, MaxMiB<<20+1)); err != nil {
		t.Fatal(err)
	}
	if err := ScanFile(path, nil); err == nil || !strings.Contains(err.Error(), "larger than 256 MiB") {
		t.Errorf("got %v", err)
	}
}
