package headunit_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"povel"
	"povel/dialog"
	"povel/internal/headunit"
)

// A fixedVoice says the same whatever the text.
type fixedVoice []float32

func (v fixedVoice) Say(context.Context, string) ([]float32, error) { return v, nil }

func write(t *testing.T, dir, name, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func (tr *trip) useLists() string {
	tr.config.Engine.Lists = tr.t.TempDir()
	write(tr.t, tr.config.Engine.Lists, "place.txt", "Košice\n")
	return tr.config.Engine.Lists
}

func TestAReloadInMidSentenceLosesNoAudio(t *testing.T) {
	tr := newTrip(t)
	lists := tr.useLists()
	tr.run(func() {
		said := tr.sound(driver, "ahoj povel, naviguj do žiliny")
		for part := range slices.Chunk(said, 25*headunit.BlockSamples) {
			if tr.Say(part); tr.Unit.Now() < 1.2 || tr.Unit.Now() > 2.2 {
				write(t, lists, "place.txt", "Žilina\n")
				if err := tr.Unit.Reload(nil); err != nil {
					t.Fatal(err)
				}
			}
		}
		tr.AwaitReply()
		tr.expect("navigation go place=Žilina")

		write(t, lists, "place.txt", "\xff\x00\xfe")
		if err := tr.Unit.Reload(nil); err == nil {
			t.Error("a broken list was taken")
		}
		tr.tell("ahoj povel, naviguj do žiliny")
		tr.expect("navigation go place=Žilina")
	})
}

func TestATaughtWordIsHeard(t *testing.T) {
	tr := newTrip(t)
	tr.run(func() {
		tr.Unit.Type("kukadlo znamená strešné okno")
		tr.Unit.Type("áno")
		tr.AwaitReply()
		tr.tell("ahoj povel, otvor kukadlo")
		tr.expect("sunroof open")
	})
}

func TestALoggedDriveReplays(t *testing.T) {
	tr := newTrip(t)
	log, err := os.Create(filepath.Join(t.TempDir(), "drive.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	tr.run(func() {
		if err := tr.Unit.Log(log); err != nil {
			t.Fatal(err)
		}
		tr.tell("ahoj povel, zavolaj petrovi kováčovi")
		tr.Wait(20) // the question expires
		tr.Unit.Send(dialog.Event{State: map[string]any{"volume.level": 7.0}})
		tr.tell("ahoj povel, áno")
	})
	var live, replayed []string
	for _, n := range tr.notices {
		if n.Turn != nil {
			live = append(live, fmt.Sprint(n.Time, n.Turn.Text, n.Turn.Effects))
		}
	}
	err = headunit.Replay(log.Name(), povel.Options{}, func(turn headunit.Turn) error {
		replayed = append(replayed, fmt.Sprint(turn.Event.Time, turn.Text, turn.Effects))
		return nil
	})
	if err != nil || len(live) != 4 || !slices.Equal(live, replayed) {
		t.Errorf("live:\n%q\nreplayed:\n%q\nerror: %v", live, replayed, err)
	}
}

// A flakySound loses its microphone for a while.
type flakySound struct{ blocks int }

func (s *flakySound) Exchange(*headunit.Block) error {
	switch s.blocks++; {
	case s.blocks > 30:
		return io.EOF
	case s.blocks/10 == 1:
		return headunit.Lost{Err: errors.New("unplugged")}
	}
	return nil
}

func TestALostMicrophoneIsReportedOnce(t *testing.T) {
	tr := newTrip(t)
	tr.config.Sound = new(flakySound)
	u, err := headunit.New(tr.config)
	if err != nil {
		t.Fatal(err)
	}
	u.Observe(tr.observe)
	if err := errors.Join(u.Run(t.Context()), u.Close()); err != nil {
		t.Fatal(err)
	}
	var states []bool
	for _, n := range tr.notices {
		if n.Status != nil {
			states = append(states, n.Status.Microphone)
		}
	}
	if faults := tr.count(func(n headunit.Notice) bool { return n.Fault != nil }); faults != 1 || !slices.Equal(states, []bool{true, false, true}) {
		t.Errorf("%d faults, and the microphone went %v", faults, states)
	}
}
