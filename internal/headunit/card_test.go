//go:build portaudio

package headunit_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"povel"
	"povel/internal/audio"
	"povel/internal/headunit"
	"povel/internal/pulse"
	"povel/internal/shared"
)

func TestARealSoundCardHearsAndSpeaks(t *testing.T) {
	shared.Program(t, "pulseaudio")
	tr := newTrip(t)
	server, err := pulse.Start(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer server.Stop()
	for _, variable := range server.Env() {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv(name, value)
	}
	if _, err := headunit.OpenCard("no such thing", "", false); err == nil {
		t.Error("a microphone that does not exist was opened")
	}
	card, err := headunit.OpenCard("defa", "", false)
	if err != nil {
		t.Fatal(err)
	}
	defer card.Close()
	tr.config.Sound = card
	await, stop := runLive(t, tr.config)
	defer stop()
	tell := func(text, order string) {
		var wav bytes.Buffer
		play := server.Command("paplay", "-d", "mic", "--latency-msec=200")
		play.Stdin = &wav
		if err := errors.Join(audio.WriteWAV(&wav, tr.sound(driver, "… "+text), povel.SampleRate), play.Run()); err != nil {
			t.Fatal(err)
		}
		await(order, func(n headunit.Notice) bool {
			return n.Turn != nil && len(n.Turn.Effects.Orders) == 1 && n.Turn.Effects.Orders[0].String() == order
		})
		await("the reply", func(n headunit.Notice) bool { return n.Spoken != nil })
	}

	var played bytes.Buffer
	loudspeaker := server.Command("parec", "-d", "out.monitor", "--format=s16le", "--rate=16000", "--channels=1", "--latency-msec=50")
	loudspeaker.Stdout = &played
	if err := loudspeaker.Start(); err != nil {
		t.Fatal(err)
	}
	tell("ahoj povel, otvor okno vzadu", "window open zone=rear")
	server.Stop()
	_ = loudspeaker.Wait() // it fails with the server
	samples := make([]int16, played.Len()/2)
	if err := binary.Read(&played, binary.LittleEndian, samples); err != nil || slices.Max(append(samples, 0)) < 5000 {
		t.Errorf("the reply did not reach the loudspeaker: %v", err)
	}
}

// runLive runs a unit in real time.
func runLive(t *testing.T, config headunit.Config) (await func(string, func(headunit.Notice) bool), stop func()) {
	u, err := headunit.New(config)
	if err != nil {
		t.Fatal(err)
	}
	notices := make(chan headunit.Notice, 1000)
	u.Observe(func(n headunit.Notice) {
		if n.Audio == nil {
			notices <- n
		}
	})
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan error)
	go func() { done <- errors.Join(u.Run(ctx), u.Close()) }()
	await = func(what string, is func(headunit.Notice) bool) {
		t.Helper()
		for limit := time.After(20 * time.Second); ; {
			select {
			case n := <-notices:
				if n.Turn != nil || n.Fault != nil {
					t.Logf("%.2f %+v %v", n.Time, n.Turn, n.Fault)
				}
				if is(n) {
					return
				}
			case <-limit:
				t.Fatalf("waited in vain for %s", what)
			}
		}
	}
	return await, func() {
		if cancel(); <-done != nil {
			t.Error("the unit failed")
		}
	}
}
