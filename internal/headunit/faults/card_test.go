//go:build linux && portaudio

package faults

import (
	"bytes"
	"syscall"
	"testing"
	"time"

	"povel/internal/audio"
	"povel/internal/pulse"
	"povel/internal/shared"
	"povel/internal/voice"
)

func TestTheSoundCardGoesAndHangs(t *testing.T) {
	shared.Program(t, "pulseaudio")
	shared.Program(t, "espeak-ng")
	server, err := pulse.Start(t.TempDir())
	must(t, err)
	defer server.Stop()
	cmd := listen(t, "--microphone", "defa", "--synthesiser", string(voice.Espeak))
	cmd.Env = append(cmd.Env, server.Env()...)
	unit := run(t, cmd)
	tell := func(text, command string) {
		t.Helper()
		said, err := voice.Espeak.Say(t.Context(), "ahoj povel, "+text)
		must(t, err)
		var wav bytes.Buffer
		must(t, audio.WriteWAV(&wav, append(make([]float32, audio.Rate/2), said...), audio.Rate))
		play := server.Command("paplay", "-d", "mic", "--latency-msec=200")
		play.Stdin = &wav
		must(t, play.Run())
		unit.await(command)
	}
	lose := func(cause func(), turn, command string) {
		t.Helper()
		cause()
		unit.await(`"microphone":false`)
		unit.Skip()
		unit.say(turn, command)
		unit.await(`"duck":false`)
	}
	freeze := func() { must(t, server.Signal(syscall.SIGSTOP)) }

	lose(server.Stop, "zhasni", `"action":"off"`)
	must(t, server.Restart())
	unit.await(`"microphone":true`)
	tell("otvor okno", `"action":"open"`)
	lose(freeze, "rozsvieť", `"action":"on"`)
	must(t, server.Signal(syscall.SIGCONT))
	unit.await(`"microphone":true`)
	time.Sleep(2 * time.Second) // sound that is played just as a frozen server wakes is often lost
	tell("zavri okno", `"action":"close"`)
	freeze()
	unit.stop()
	unit.sentOnly(`"off"`, `"open"`, `"on"`, `"close"`)
}
