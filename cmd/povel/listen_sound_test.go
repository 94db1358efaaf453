package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"povel/internal/audio"
	"povel/internal/shared"
	"povel/internal/voice"
)

func TestTheExampleDriveRepairsAMisunderstandingAndReplays(t *testing.T) {
	shared.Program(t, "espeak-ng")
	log := filepath.Join(t.TempDir(), "drive.jsonl")
	got := call(t, "", "listen", "--page", "none", "--script", "../../examples/drive.txt", "--fast", "--log", log)
	for _, printed := range []string{got.stderr, mustCall(t, "", "replay", log)} {
		rest := printed
		for _, want := range []string{"climate up", "window open zone=rear", "Kam?", "place=Žilina", `contact="Martin Baláž"`} {
			var found bool
			if _, rest, found = strings.Cut(rest, want); !found {
				t.Fatalf("%s is missing from:\n%s", want, printed)
			}
		}
	}
	if got.status != 0 || !strings.Contains(got.stderr, "synthetic") {
		t.Errorf("got %+v", got)
	}
}

func TestMergeLearnsFromTheProfileAndHearsTheRestStill(t *testing.T) {
	shared.Program(t, "espeak-ng")
	learnt := filepath.Join(t.TempDir(), "eva")
	mustCall(t, strings.Repeat("zapni rádio\nvypni rádio\n", 100), "chat", "--profile", learnt)
	profile, err := os.ReadFile(learnt)
	if err != nil {
		t.Fatal(err)
	}
	script := tempFile(t, "drive.txt", "driver: Ahoj Povel, zapni rádio.\ndriver: Ahoj Povel, otvor okno vzadu.\n")
	drive := func(flags ...string) (log string) {
		path := filepath.Join(t.TempDir(), "log")
		commands := mustCall(t, "", append([]string{"listen", "--page", "none", "--synthesiser", "none", "--fast", "--script", script, "--log", path}, flags...)...)
		if strings.Count(commands, `"device":"radio"`) != 1 || strings.Count(commands, `"zone":"rear"`) != 1 {
			t.Errorf("with %q:\n%s", flags, commands)
		}
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	// The log holds every reading with its confidences, and a drive always comes out the same.
	merged := drive("--merge", "--profile", tempFile(t, "eva", string(profile)))
	if merged != drive("--merge", "--profile", tempFile(t, "eva", string(profile))) {
		t.Error("the same drive came out differently")
	}
	if merged == drive("--profile", tempFile(t, "eva", string(profile))) || merged == drive("--merge") {
		t.Error("--merge or the profile made no difference")
	}
}

func TestListenToARecording(t *testing.T) {
	shared.Program(t, "espeak-ng")
	samples, err := voice.Espeak.Say(t.Context(), "ahoj povel, otvor okno vzadu")
	var wav bytes.Buffer
	if err != nil || audio.WriteWAV(&wav, samples, audio.Rate) != nil {
		t.Fatal(err)
	}
	listen := func(stdin string, args ...string) outcome {
		return call(t, stdin, append([]string{"listen", "--page", "none", "-v", "--synthesiser", "none"}, args...)...)
	}
	// The recording starts and ends with the speech.
	if got := listen(wav.String(), "--audio", "-"); got.status != 0 || !strings.Contains(got.stderr, "window open zone=rear") {
		t.Errorf("from a pipe: %+v", got)
	}
	mono := tempFile(t, "mono.wav", wav.String())
	if got := listen("", "--audio", mono, "--reference"); got.status != 1 || !strings.Contains(got.stderr, "2 channels") {
		t.Errorf("without a second channel: %+v", got)
	}
	both := filepath.Join(t.TempDir(), "both.wav")
	if out, err := exec.Command(shared.Program(t, "sox"), mono, both, "channels", "2", "delay", "0.05", "0").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	if got := listen("", "--audio", both, "--fast", "--reference"); got.status != 0 || strings.Contains(got.stderr, "window") {
		t.Errorf("from the radio: %+v", got)
	}
}
