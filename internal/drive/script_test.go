package drive

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func read(t *testing.T, text string) (*Script, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "drive.txt")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return ReadScript(path)
}

func TestReadScript(t *testing.T) {
	got, err := read(t, "\ufeff# hello\r\nList Contact: Mama\r\n\r\n Wait : 1,5\r\nDRIVER: Áno: hej\r\n")
	want := &Script{Entries: map[string][]string{"contact": {"Mama"}}, steps: []step{{seconds: 1.5}, {text: "Áno: hej"}}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	for _, bad := range []string{"ahoj", "driver:", "wait: NaN", "wait: -1", "format: 2"} {
		if _, err := read(t, "driver: áno\n"+bad); err == nil || !strings.Contains(err.Error(), "drive.txt:2:") {
			t.Errorf("%q: got %v", bad, err)
		}
	}
}

func FuzzScript(f *testing.F) {
	for _, seed := range []string{"driver: a [b]", "wait: 2", "list a: b", "format: 1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		s := &Script{Entries: map[string][]string{}}
		if s.add(line) == nil && len(s.steps) > 0 && !(s.steps[0].seconds <= longestWait) {
			t.Errorf("%q gives %+v", line, s.steps)
		}
	})
}
