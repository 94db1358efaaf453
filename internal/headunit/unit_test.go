package headunit_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"povel"
	"povel/dialog"
	"povel/grammars"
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

func compile(entries map[string][]string) (*grammars.Grammar, error) {
	engine, err := povel.New(povel.Options{Entries: entries})
	if err != nil {
		return nil, err
	}
	return engine.Grammar(), nil
}

func TestALoggedDriveReplays(t *testing.T) {
	tr := newTrip(t)
	path := filepath.Join(t.TempDir(), "drive.jsonl")
	write(t, filepath.Dir(path), "drive.jsonl", "{\"event\":{\"heard\":\"e\xc5") // as a power cut left it
	tr.run(func() {
		finish, err := tr.Unit.Log(path)
		if err != nil {
			t.Fatal(err)
		}
		defer finish() //nolint:errcheck // the replay would differ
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
	log, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	err = headunit.Replay(bytes.NewReader(log), path, compile, func(turn headunit.Turn) error {
		replayed = append(replayed, fmt.Sprint(turn.Event.Time, turn.Text, turn.Effects))
		return nil
	})
	if err != nil || len(live) != 4 || !slices.Equal(live, replayed) {
		t.Errorf("live:\n%q\nreplayed:\n%q\nerror: %v", live, replayed, err)
	}
}

func FuzzReplay(f *testing.F) {
	f.Add(`{"event":{"time":1,"heard":{"readings":[[{"text":"otvor","confidence":1},{"text":"okno","confidence":0.1}],[]]}}}` + "\n" +
		`{"event":{"time":2,"gesture":"nod"}}` + "\n" + `{"event":{"time":3,"outcome":{"id":1,"ok":false}}}`)
	f.Add(`{"event":{"state":{"volume.level":[1]}}}` + "\n" + `{"event":{"heard":{"readings":[[{"text":"hlasnejšie","confidence":1}]]}}}` + "\n" + `{"event":{"doubt":"x"}}`)
	f.Add(`{"format":1,"options":{"Aliases":[{"word":"x","means":[]}]}}` + "\n" + `{"event":{"heard":{"readings":[[{"text":"x"},{"text":""},{"text":"<unk>","phones":"a"}]]}}}`)
	stock, err := compile(nil)
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, events string) {
		log := strings.NewReader(`{"format":1,"options":{"Simulated":true}}` + "\n" + events)
		if err := headunit.Replay(log, "log", func(map[string][]string) (*grammars.Grammar, error) { return stock, nil }, func(headunit.Turn) error { return nil }); err != nil && !strings.HasPrefix(err.Error(), "log:") {
			t.Errorf("the error names no line: %v", err)
		}
	})
}

// A cutSound loses its microphone when told to.
type cutSound struct {
	headunit.Sound
	cut *bool
}

func (s cutSound) Exchange(b *headunit.Block) error {
	if err := s.Sound.Exchange(b); err != nil || !*s.cut {
		return err
	}
	clear(b.Microphone[:])
	return headunit.Lost{Err: errors.New("unplugged")}
}

func TestSpeechThatALostMicrophoneCutsOffFiresNothing(t *testing.T) {
	tr, cut := newTrip(t), false
	tr.config.Sound, tr.config.InStep = cutSound{tr.Cabin, &cut}, true
	u, err := headunit.New(tr.config)
	if err != nil {
		t.Fatal(err)
	}
	u.Observe(tr.observe)
	defer tr.Direct(u, func() {
		tr.Say(tr.sound(driver, "… ahoj povel, otvor okno"))
		cut = true
		tr.Say(tr.sound(driver, "vzadu … … …"))
		cut = false
		tr.Wait(4)
		tr.tell("ahoj povel, otvor okno vzadu")
	})()
	if err := errors.Join(u.Run(t.Context()), u.Close()); err != nil {
		t.Fatal(err)
	}
	tr.expect("window open zone=rear")
}

func TestATurnThatWaitedInAFloodIsDropped(t *testing.T) {
	t.Parallel()
	u, err := headunit.New(headunit.Config{})
	if err != nil {
		t.Fatal(err)
	}
	defer u.Close()
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	turns := 0
	u.Observe(func(n headunit.Notice) {
		if n.Turn != nil {
			turns++
			time.Sleep(time.Second)
		} else if n.Fault != nil {
			stop()
		}
	})
	for range 10 {
		u.Type("zhasni")
	}
	if err := u.Run(ctx); err != nil || turns == 0 || turns > 5 {
		t.Errorf("%d turns: %v", turns, err)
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
