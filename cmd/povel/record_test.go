package main

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"povel/internal/audio"
	"povel/internal/manifest"
	"povel/internal/shared"
)

// readAloud returns a WAV file in which espeak-ng says each line, with pauses between them.
func readAloud(t *testing.T, lines string) []byte {
	var samples []float32
	for line := range strings.Lines(lines) {
		wav, err := exec.Command(shared.Program(t, "espeak-ng"), "-v", "sk", "-a", "60", "--stdout", line).Output()
		if err != nil {
			t.Fatal(err)
		}
		speech, err := audio.ReadFile(tempFile(t, "said.wav", string(wav)))
		if err != nil {
			t.Fatal(err)
		}
		samples = append(append(samples, speech...), make([]float32, 3*audio.Rate/2)...)
	}
	var file bytes.Buffer
	if err := audio.WriteWAV(&file, samples, audio.Rate); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestRecordingsServeEvalAndTraining(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "drivers")
	for _, speaker := range []string{"eva", "jan"} {
		args := []string{"record", dir, "--speaker", speaker, "--count", "6"}
		sound := readAloud(t, mustCall(t, "", append(args, "--show")...))
		if got := mustCall(t, string(sound), append(args, "--audio", "-")...); !strings.Contains(got, "6 of 6") {
			t.Fatal(got)
		}
	}
	path := filepath.Join(dir, "manifest.tsv")
	type rate struct{ Rate float64 }
	var typed, spoken struct {
		Right rate `json:"command_accuracy"`
		False rate `json:"false_commands"`
	}
	for figures, args := range map[any][]string{&typed: {"--text"}, &spoken: nil} {
		if err := json.Unmarshal([]byte(mustCall(t, "", append([]string{"eval", "--json", path}, args...)...)), figures); err != nil {
			t.Fatal(err)
		}
	}
	if typed.Right.Rate != 1 || typed.False.Rate != 0 || spoken.Right.Rate < 0.6 {
		t.Errorf("commands right: typed %v, spoken %v", typed.Right, spoken.Right)
	}
	mustCall(t, "", "am", "train", path, "--mixtures", "1", "-o", t.TempDir())
}

func TestRecordLosesNothingWhenKilled(t *testing.T) {
	program, dir := shared.Povel(t), t.TempDir()
	args := []string{"record", dir, "--speaker", "eva", "--only", "radio,volume,climate", "--count", "1000"}
	sound := tempFile(t, "long.wav", string(readAloud(t, strings.Repeat("zapni rádio a klimatizáciu, prosím ťa pekne\n", 12))))
	random, acknowledged := rand.New(rand.NewPCG(1, 1)), 0
	for range 8 {
		cmd := exec.Command(program, append(args, "--audio", sound)...)
		screen, err := os.Create(filepath.Join(t.TempDir(), "screen"))
		if cmd.Stderr = screen; err != nil || cmd.Start() != nil {
			t.Fatal("cannot start")
		}
		saved := func() int {
			text, _ := os.ReadFile(screen.Name())
			return bytes.Count(text, []byte("saved"))
		}
		for deadline := time.Now().Add(time.Minute); saved() == 0 && time.Now().Before(deadline); {
			time.Sleep(time.Millisecond)
		}
		time.Sleep(time.Duration(random.IntN(30000)) * time.Microsecond)
		_, _, _ = cmd.Process.Kill(), cmd.Wait(), screen.Close()
		acknowledged += saved()
	}
	entries, err := manifest.Read(filepath.Join(dir, "manifest.tsv"))
	if err != nil || len(entries) < max(acknowledged, 8) {
		t.Fatalf("%d were acknowledged, and the manifest has %d: %v", acknowledged, len(entries), err)
	}
	seen := map[string]bool{}
	for _, e := range entries {
		if _, err := audio.ReadFile(e.Path); err != nil || seen[e.Text] || seen[e.File] {
			t.Errorf("line %d is broken or repeated: %v", e.Line, err)
		}
		seen[e.Text], seen[e.File] = true, true
	}
}
