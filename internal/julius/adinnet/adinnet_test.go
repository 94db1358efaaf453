package adinnet

import (
	"bytes"
	"errors"
	"io"
	"os"
	"testing"

	"povel/internal/shared"
)

func recorded(t *testing.T, name string) []byte {
	data, err := os.ReadFile(shared.Path(t, "julius/protocol/"+name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// copyPackets reads packets and writes them again.
func copyPackets(data []byte) (out []byte, utterances int, err error) {
	var b bytes.Buffer
	for r := bytes.NewReader(data); ; {
		samples, err := ReadSamples(r)
		if err != nil {
			return b.Bytes(), utterances, err
		}
		if _ = WriteSamples(&b, samples); len(samples) == 0 {
			_ = WriteEnd(&b)
			utterances++
		}
	}
}

func TestRecordedAudioIsReadAndWrittenByteForByte(t *testing.T) {
	for name, want := range map[string]int{"s1_main": 5, "s2_reconnect": 3, "s3_partial": 1} {
		data := recorded(t, name+".adin.tx.bin")
		if out, got, err := copyPackets(data); !errors.Is(err, io.EOF) || got != want || !bytes.Equal(out, data) {
			t.Errorf("%s: %d utterances, want %d; %d of %d bytes; %v", name, got, want, len(out), len(data), err)
		}
	}
}

func TestSignalsAreJuliusOwn(t *testing.T) {
	var b bytes.Buffer
	for _, s := range []Signal{Pause, Resume, Terminate, Resume} {
		_ = WriteSignal(&b, s)
	}
	if want := recorded(t, "s1_main.adin.rx.bin"); !bytes.Equal(b.Bytes(), want) {
		t.Errorf("got %q, want %q", b.Bytes(), want)
	}
}

func TestBadPacketsAreNotAnOrderlyEnd(t *testing.T) {
	for _, data := range []string{"\xff\xff\xff\xff", "\xfe\xff\xff\x7f", "\x01\x00\x00\x00a", "\x04\x00\x00\x00ab", "\x04\x00\x00\x00", "\x04"} {
		if _, err := ReadSamples(bytes.NewReader([]byte(data))); err == nil || errors.Is(err, io.EOF) {
			t.Errorf("%q: got %v", data, err)
		}
	}
}

func FuzzReadSamples(f *testing.F) {
	f.Add([]byte("\x02\x00\x00\x00ab\x00\x00\x00\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if out, _, _ := copyPackets(data); len(data) < 2*sendSize && !bytes.HasPrefix(data, out) {
			t.Errorf("wrote %q", out)
		}
	})
}
