//go:build portaudio

package record

import (
	"bufio"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"povel"
	"povel/internal/audio"
	"povel/internal/manifest"
	"povel/internal/pulse"
	"povel/internal/shared"
)

// TestSoundCard has espeak-ng read the built program's screen aloud, through PortAudio, ALSA and PulseAudio.
func TestSoundCard(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"pulseaudio", "paplay", "espeak-ng"} {
		shared.Program(t, name)
	}
	program, dir := shared.Povel(t), t.TempDir()
	server, err := pulse.Start(t.TempDir())
	must(err)
	defer server.Stop()
	cmd := server.Command(program, "record", dir, "--speaker", "eva", "--only", "sunroof", "--count", "2")
	keys, err := cmd.StdinPipe()
	must(err)
	screen, err := cmd.StderrPipe()
	must(err)
	must(cmd.Start())
	defer time.AfterFunc(2*time.Minute, func() { _ = cmd.Process.Kill() }).Stop()

	speak := func(text string) {
		file := filepath.Join(t.TempDir(), "said.wav")
		must(exec.Command("espeak-ng", "-v", "sk", "-a", "60", "-s", "150", "-w", file, text).Run())
		time.Sleep(500 * time.Millisecond)
		must(server.Command("paplay", "-d", "mic", file).Run())
	}
	misread := false
	for lines := bufio.NewScanner(screen); lines.Scan(); {
		t.Log(lines.Text())
		switch place, text, _ := strings.Cut(lines.Text(), "  "); {
		case place == "1/2":
			speak("to som nechcel povedať")
			misread = true
		case place == "2/2" && misread:
			_, err = io.WriteString(keys, "r\n")
			misread = false
		case place == "2/2", place == "again":
			speak(text)
		case strings.HasPrefix(place, "That was the last"):
			_, err = io.WriteString(keys, "\n")
		}
		must(err)
	}
	must(cmd.Wait())

	entries, err := manifest.Read(filepath.Join(dir, "manifest.tsv"))
	must(err)
	engine, err := povel.New(povel.Options{})
	must(err)
	listener, err := engine.NewListener()
	must(err)
	for _, e := range entries {
		samples, err := audio.ReadFile(e.Path)
		must(err)
		must(listener.Feed(samples))
		result, err := listener.Finish()
		must(err)
		if want := engine.Parse(e.Text).Commands; len(entries) != 2 || len(result.Commands) != 1 || !result.Commands[0].Equal(want[0]) {
			t.Errorf("of %d recordings, %s is labelled %q and holds %q", len(entries), e.File, e.Text, result.Text)
		}
	}
}
