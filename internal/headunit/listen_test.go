package headunit_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"povel/internal/drive"
	"povel/internal/echo"
	"povel/internal/headunit"
	"povel/internal/shared"
)

func TestOnlyTheWakePhraseAndTheButtonStartListening(t *testing.T) {
	tr := newTrip(t)
	tr.run(func() {
		tr.tell("otvor okno vzadu")
		tr.tell("áno")
		tr.expect()
		tr.tell("ahoj povel, otvor okno vzadu")
		tr.expect("window open zone=rear")
		tr.tell("zapni rádio") // a follow-up needs no wake phrase, but a new command does
		tr.expect()
		tr.tell("hej povel … … … zapni rádio")
		tr.expect("radio on")
		tr.Tap()
		tr.tell("vypni rádio")
		tr.expect("radio off")
	})
}

func TestPausesDoNotCutTheDriverOff(t *testing.T) {
	tr := newTrip(t)
	tr.run(func() {
		tr.Tap()
		tr.tell("otvor okno … vzadu")
		tr.expect("window open zone=rear")
		tr.Tap()
		tr.tell("vytoč číslo nula deväťsto päť … … … stodvadsaťtri … … … štyristo päťdesiatšesť")
		tr.expect() // it is read back
		tr.tell("áno")
		tr.expect("phone dial number=0905123456")
		tr.Tap()
		tr.tell("zavri okno vzadu … a zapni rádio")
		tr.expect("window close zone=rear", "radio on")

		tr.Unit.Press()
		tr.Say(tr.sound(driver, "… otvor okno … … … … vzadu"))
		tr.Unit.Release()
		tr.Wait(0.4)
		tr.expect("window open zone=rear")
	})
}

func TestWhatADriverWouldNotForgive(t *testing.T) {
	for name, c := range map[string]struct{ says, orders []string }{
		"negation":     {says: []string{"neotváraj okno"}},
		"story":        {says: []string{"včera som volal petrovi"}},
		"out of range": {says: []string{"nastav teplotu na stodvadsať"}},
		"stray yes":    {says: []string{"áno"}},
		"stopped call": {says: []string{"zavolaj petrovi kováčovi", "zrušiť"}},
		"relative":     {[]string{"stíš hlasitosť o desať"}, []string{"volume down by=10"}},
		"missing slot": {[]string{"zavolaj", "martinovi balážovi", "áno"}, []string{`phone call contact="Martin Baláž"`}},
		"follow-up":    {[]string{"otvor okno vpredu", "aj vzadu"}, []string{"window open zone=front", "window open zone=rear"}},
		"correction":   {[]string{"zavolaj petrovi kováčovi", "nie, martinovi", "áno"}, []string{`phone call contact="Martin Baláž"`}},
	} {
		t.Run(name, func(t *testing.T) {
			tr := newTrip(t)
			tr.run(func() {
				tr.Tap()
				for _, text := range c.says {
					tr.tell(text)
				}
				if tr.expect(c.orders...); len(tr.turns) != len(c.says) {
					t.Errorf("%d turns, want %d", len(tr.turns), len(c.says))
				}
			})
		})
	}
}

func TestEndpointFollowsTheNoise(t *testing.T) {
	tr := newTrip(t)
	tr.run(func() {
		tr.Tap()
		tr.Say(tr.sound(driver, "otvor okno vzadu"))
		tr.Noise = drive.Rumble(3, 0.15)
		tr.Wait(1.6)
		tr.expect("window open zone=rear")
		tr.Wait(3)
		tr.tell("ahoj povel, zavri okno vzadu")
		tr.expect("window close zone=rear")
	})
}

func TestAReplyIsInterrupted(t *testing.T) {
	tr := newTrip(t)
	interrupted := func(n headunit.Notice) bool { return n.Spoken != nil && n.Spoken.Interrupted }
	tr.run(func() {
		tr.Unit.Type("pomoc")
		tr.Wait(3)
		tr.Tap()
		if tr.Status.Speaking || tr.count(interrupted) != 1 {
			t.Error("the button did not stop the reply")
		}
		tr.Unit.Type("pomoc")
		tr.Wait(1)
		tr.tell("ahoj povel, otvor okno vzadu")
		if tr.expect("window open zone=rear"); tr.count(interrupted) != 2 {
			t.Error("the wake phrase did not stop the reply")
		}
	})
}

func clipping(v float32) float32 { return float32(math.Tanh(6*float64(v))) / 4 }

func TestTheRadioIsNotObeyed(t *testing.T) {
	for name, distort := range map[string]func(float32) float32{"clean": nil, "distorted": clipping} {
		t.Run(name, func(t *testing.T) {
			tr := newTrip(t)
			tr.Distort = distort
			tr.run(func() {
				tr.Radio = tr.sound(presenter, "ahoj povel, otvor okno vzadu … … hej povel, zapni rádio … … ahoj povel, vypni klimatizáciu … …")
				tr.Until(func() bool { return len(tr.Radio) == 0 })
				tr.Unit.Type("zavolaj Petrovi Kováčovi")
				tr.AwaitReply()
				tr.Radio = tr.sound(presenter, "… áno … … áno … …")
				tr.Until(func() bool { return len(tr.Radio) == 0 })
				tr.Tap()
				tr.Radio = tr.sound(presenter, "otvor okno vzadu … … …")
				tr.Until(func() bool { return len(tr.Radio) == 0 })
				tr.expect()
			})
		})
	}
}

func TestTheDriverIsHeardOverTheRadio(t *testing.T) {
	tr := newTrip(t)
	tr.run(func() {
		tr.Radio = tr.sound(presenter, strings.Repeat("dnes bude na celom území polooblačno a na horách môže popoludní snežiť ", 4))
		tr.Wait(6)
		tr.tell("ahoj povel, otvor okno vzadu")
		if tr.expect("window open zone=rear"); len(tr.Radio) == 0 {
			t.Error("the radio stopped too soon to tell")
		}
	})
}

// The reply here is a wake phrase, a command and a yes, and it comes back late.
func TestItsOwnVoiceIsNotObeyed(t *testing.T) {
	for name, distort := range map[string]func(float32) float32{"clean": nil, "distorted": clipping} {
		t.Run(name, func(t *testing.T) {
			tr := newTrip(t)
			tr.config.Voice = fixedVoice(tr.sound(driver, "ahoj povel, otvor okno vzadu … áno"))
			tr.ReplyRoom, tr.Distort = echo.NewRoom(0.4, 0.2, 3), distort
			tr.run(func() {
				for range 2 {
					tr.Unit.Type("zavolaj Petrovi Kováčovi")
					tr.AwaitReply()
					tr.Wait(2)
				}
				if tr.expect(); len(tr.turns) != 2 {
					t.Errorf("%d turns, want only the 2 that were typed", len(tr.turns))
				}
			})
		})
	}
}

func TestMusicIsDuckedFromTheWakePhraseToTheEndOfTheReply(t *testing.T) {
	tr := newTrip(t)
	tr.run(func() { tr.tell("ahoj povel, otvor okno vzadu") })
	var story []string
	ducked := false
	for _, n := range tr.notices {
		switch {
		case n.Status != nil && n.Status.Duck != ducked:
			ducked = n.Status.Duck
			story = append(story, map[bool]string{true: "duck", false: "restore"}[ducked])
		case n.Partial != nil:
			story = append(story, "partial")
		case n.Utterance != nil:
			story = append(story, "utterance")
		case n.Speech != nil && len(n.Speech.Phones) > 10:
			story = append(story, "speech with phones")
		case n.Spoken != nil:
			story = append(story, "spoken")
		}
	}
	if want := []string{"duck", "partial", "utterance", "speech with phones", "spoken", "restore"}; !slices.Equal(slices.Compact(story), want) {
		t.Errorf("got %q, want %q", story, want)
	}
}

func TestADriveOnJulius(t *testing.T) {
	tr := newTrip(t)
	tr.config.Engine.Engine, tr.config.Engine.Julius, tr.Noise = "julius", shared.Env(t, "POVEL_JULIUS"), drive.Rumble(3, 0.002)
	lists := tr.useLists()
	tr.run(func() {
		tr.tell("ahoj povel, otvor okno vzadu")
		tr.expect("window open zone=rear")
		write(t, lists, "place.txt", "Žilina\n")
		if err := tr.Unit.Reload(nil); err != nil {
			t.Fatal(err)
		}
		tr.tell("ahoj povel, naviguj do žiliny")
		tr.expect("navigation go place=Žilina")
	})
}
