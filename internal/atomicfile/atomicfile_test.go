package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func text(s string, err error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, writeErr := io.WriteString(w, s)
		return errors.Join(writeErr, err)
	}
}

func TestFailedWriteKeepsTheOldFile(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "model")
	if err := Write(path, text("old", nil)); err != nil {
		t.Fatal(err)
	}
	if err := Write(path, text("new", io.ErrShortWrite)); !errors.Is(err, io.ErrShortWrite) {
		t.Errorf("got error %v", err)
	}
	data, _ := os.ReadFile(path)
	if files, _ := os.ReadDir(dir); string(data) != "old" || len(files) != 1 {
		t.Errorf("left %q and %d files", data, len(files))
	}
}

func TestLinksAndPipesAreWrittenThrough(t *testing.T) {
	dir := t.TempDir()
	target, link, pipe := filepath.Join(dir, "target"), filepath.Join(dir, "link"), filepath.Join(dir, "pipe")
	if err := errors.Join(os.WriteFile(target, nil, 0o600), os.Symlink(target, link), syscall.Mkfifo(pipe, 0o600)); err != nil {
		t.Fatal(err)
	}
	piped := make(chan []byte)
	go func() {
		data, _ := os.ReadFile(pipe)
		piped <- data
	}()
	if err := errors.Join(Write(link, text("a", nil)), Write(pipe, text("b", nil))); err != nil {
		t.Fatal(err)
	}
	if data, _ := os.ReadFile(target); string(data) != "a" || string(<-piped) != "b" {
		t.Errorf("the link's target holds %q, or the pipe got nothing", data)
	}
}
