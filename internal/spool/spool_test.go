package spool

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"
)

// A tightDisk takes three bytes of its first write.
type tightDisk struct {
	bytes.Buffer
	freed bool
}

func (d *tightDisk) Write(p []byte) (int, error) {
	if d.freed {
		return d.Buffer.Write(p)
	}
	d.freed = true
	n, _ := d.Buffer.Write(p[:3])
	return n, errors.New("full")
}

func TestWhatWasRefusedIsWrittenLater(t *testing.T) {
	disk, faults := new(tightDisk), make(chan error, 9)
	w := New(disk, func(err error) { faults <- err })
	_, _ = io.WriteString(w, "first\n")
	<-faults
	_, _ = io.WriteString(w, "second\n")
	if err := w.Close(); err != nil || disk.String() != "first\nsecond\n" || len(faults) > 0 {
		t.Errorf("%q, %v, %d more faults", disk, err, len(faults))
	}
}

func TestAStalledReaderCostsWholeWritesPastTheLimit(t *testing.T) {
	r, pipe := io.Pipe()
	faults := 0
	w, line := New(pipe, func(error) { faults++ }), strings.Repeat("x", 999)+"\n"
	for range 2 * limit / len(line) {
		_, _ = io.WriteString(w, line)
	}
	go func() { pipe.CloseWithError(w.Close()) }()
	if got, err := io.ReadAll(r); err != nil || string(got) != strings.Repeat(line, limit/len(line)) || faults != 1 {
		t.Errorf("%d bytes, %d faults, %v", len(got), faults, err)
	}
}
