package rawfile

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func tempFile(t *testing.T, name string, data []byte) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func gzipped(text string) []byte {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return packed.Bytes()
}

func TestLinesAreTheSameHoweverSaved(t *testing.T) {
	for name, data := range map[string][]byte{
		"plain": []byte("a b\n\nc\n"), "Windows": []byte("\ufeffa b \r\n\r\n\tc"), "mixed ends": []byte("a b\r \rc\n"),
		"UTF-16": []byte("\xff\xfea\x00 \x00b\x00\n\x00\n\x00c\x00"), "gzipped": gzipped("\ufeffa b\n\nc"),
	} {
		got := ""
		err := FileLines(tempFile(t, "f", data), Settings, func(number int, line string) error {
			got += fmt.Sprintf("%d:%s;", number, line)
			return nil
		})
		if err != nil || got != "1:a b;3:c;" {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestFaultsNameTheirCause(t *testing.T) {
	for want, data := range map[string][]byte{
		"f:2: this is not text":       []byte("a\nb\x00\n"),
		"f:1: the line is longer":     bytes.Repeat([]byte("a"), maxLine+1),
		"f: it is larger than 4 MiB":  make([]byte, Settings+1),
		"unpack: it is larger than 4": gzipped(strings.Repeat("\n", int(Settings)+1)),
		"cannot unpack: unexpected":   gzipped("some text")[:15],
	} {
		err := FileLines(tempFile(t, "f", data), Settings, func(int, string) error { return nil })
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestBackslashesAreSlashesUnlessAFileHasThem(t *testing.T) {
	odd := tempFile(t, `a\b`, nil)
	jconf := filepath.Join(filepath.Dir(odd), "main.jconf")
	if got := Beside(jconf, `a\b`); got != odd {
		t.Errorf("got %s", got)
	}
	if got := Beside(jconf, `model\hmmdefs`); got != filepath.Dir(odd)+"/model/hmmdefs" {
		t.Errorf("got %s", got)
	}
}

func FuzzLines(f *testing.F) {
	f.Add("a  b\r\n\r c\td\rlast")
	f.Fuzz(func(t *testing.T, text string) {
		var got []string
		err := Lines(text, "in", func(_ int, line string) error {
			for line != "" {
				var field string
				field, line = Field(line)
				got = append(got, field)
			}
			return nil
		})
		want := Fields(strings.NewReplacer("\r", " ", "\n", " ").Replace(text))
		if err == nil && strings.Join(got, " ") != strings.Join(want, " ") {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}
