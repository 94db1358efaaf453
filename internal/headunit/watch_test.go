package headunit_test

import (
	"context"
	"flag"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"povel/detect/agreement"
	"povel/detect/face"
	"povel/detect/gesture"
	"povel/dialog"
	"povel/internal/detect/facetest"
	"povel/internal/drive"
	"povel/internal/headunit"
	"povel/internal/shared"
	"povel/internal/voice"
)

var (
	loopTurns      = flag.Int("turns", 10, "how many commands TestWholeLoop's drive has")
	chatterSeconds = flag.Int("chatter", 60, "for how many seconds TestChatterWithStrayNodsTeachesNothing chatters")
)

type blobs map[string][]byte

func (b blobs) Get(name string) []byte       { return b[name] }
func (b blobs) Put(name string, data []byte) { b[name] = data }

type timedTurn struct {
	headunit.Turn
	time float64
}

// A watchedDrive is a cabin with a Watcher, whose camera sees what head or else film says.
type watchedDrive struct {
	*drive.Cabin
	t       *testing.T
	watcher *headunit.Watcher
	head    facetest.Script
	film    []face.Frame
	turns   []timedTurn
	faults  []error
	sounds  map[string][]float32
}

func watchDrive(t *testing.T, store blobs, direct func(*watchedDrive)) {
	t.Helper()
	d := &watchedDrive{Cabin: drive.NewCabin(), t: t, sounds: map[string][]float32{}}
	d.Noise = drive.Rumble(5, 0.01)
	u, err := headunit.New(headunit.Config{Sound: d.Cabin, InStep: true, Voice: mime{}, Dialog: dialog.Options{Simulated: true}})
	if err != nil {
		t.Fatal(err)
	}
	defer u.Close()
	d.watcher = u.Watch(headunit.WatchConfig{Store: store})
	u.Observe(d.observe)
	defer d.Direct(u, func() { d.Wait(1); direct(d) })()
	if err := u.Run(t.Context()); err != nil {
		t.Fatal(err)
	}
	d.watcher.Save()
}

func (d *watchedDrive) observe(n headunit.Notice) {
	switch {
	case n.Turn != nil:
		d.turns = append(d.turns, timedTurn{*n.Turn, n.Time})
	case n.Fault != nil:
		d.faults = append(d.faults, n.Fault)
	case n.Audio != nil && d.head != nil && int(math.Round(n.Time*50))%2 == 0:
		m := d.head.At(n.Time)
		f := face.Frame{Time: n.Time, Tracked: true, Pose: m.Pose}
		for i := range f.Units {
			f.Units[i] = 0.3 * math.Sin(n.Time*n.Time*float64(i+1)) // a tracker's jitter
		}
		f.Units[face.LeftBrowRaise] += m.Brows
		f.Units[face.RightBrowRaise] += m.Brows
		d.watcher.See(f)
	}
	for ; len(d.film) > 0 && d.film[0].Time <= n.Time; d.film = d.film[1:] {
		d.watcher.See(d.film[0])
	}
}

const (
	calmly  = " -a 50 -s 150"
	angrily = " -a 150 -s 125 -p 99"
)

func (d *watchedDrive) say(text, manner string) {
	if d.sounds[text+manner] == nil {
		samples, err := (voice.Espeak + voice.Synthesiser(manner)).Say(d.t.Context(), text)
		if err != nil {
			d.t.Error(err)
		}
		d.sounds[text+manner] = samples
	}
	d.Say(d.sounds[text+manner])
}

func (d *watchedDrive) do(after float64, action facetest.Action) {
	d.head = append(d.head, facetest.Cue{At: d.Unit.Now() + after, Do: action})
}

// during returns the turns that come about while something is done, and in so many seconds after.
func (d *watchedDrive) during(seconds float64, work func()) []timedTurn {
	from := len(d.turns)
	work()
	d.Wait(seconds)
	return d.turns[from:]
}

// dropQuestion changes the subject, which leaves the car and the verdicts as they are.
func (d *watchedDrive) dropQuestion() { d.during(1, func() { d.Unit.Type("pomoc") }) }

func doubtIn(turns []timedTurn) (timedTurn, bool) {
	for _, turn := range turns {
		if turn.Event.Doubt != "" && turn.Effects.Asking {
			return turn, true
		}
	}
	return timedTurn{}, false
}

func ordersIn(turns []timedTurn) (n int) {
	for _, turn := range turns {
		n += len(turn.Effects.Orders)
	}
	return n
}

func everyday(i int) string {
	return []string{"zapni klimatizáciu", "otvor strešné okno", "vypni klimatizáciu", "zatvor strešné okno"}[i%4]
}

func TestAShakeAsksAndANodAnswers(t *testing.T) {
	watchDrive(t, blobs{}, func(d *watchedDrive) {
		turns := d.during(5, func() { d.Unit.Type(everyday(0)); d.do(1, facetest.Shake) })
		if turn, ok := doubtIn(turns); !ok || turn.Event.Doubt != "shake" || ordersIn(turns) != 1 || len(turns) != 2 {
			t.Errorf("a shake should only ask: %+v", turns)
		}
		if turns = d.during(3, func() { d.do(0.2, facetest.Nod) }); ordersIn(turns) != 1 {
			t.Errorf("a nod should then undo: %+v", turns)
		}
		if turns = d.during(9, func() { d.Unit.Type(everyday(1)); d.do(6.5, facetest.Shake) }); len(turns) != 1 {
			t.Errorf("a late shake is about something else: %+v", turns)
		}
	})
}

// This driver never shakes their head at an error, but raises their brows, and then undoes it.
func TestALearntDetectorCatchesWhatTheFirstDayMisses(t *testing.T) {
	store := blobs{}
	turn := func(d *watchedDrive, i int, wrong bool) (cue string) {
		doubt, _ := doubtIn(d.during(5.5, func() {
			if d.Unit.Type(everyday(i)); wrong {
				d.do(0.6+0.17*float64(i%7), facetest.Brows)
			} else {
				d.do(1+0.2*float64(i%5), []facetest.Action{facetest.Mirror, facetest.Bump, facetest.Nod}[i%3])
			}
		}))
		if wrong {
			d.during(1, func() { d.Unit.Type("späť") })
		}
		return doubt.Event.Doubt
	}
	watchDrive(t, store, func(d *watchedDrive) {
		for i := range 26 {
			if cue := turn(d, i, i%2 == 0); cue != "" && i < 10 {
				t.Errorf("the first day's detector doubted turn %d on %q", i, cue)
			}
		}
	})
	watchDrive(t, maps.Clone(store), func(d *watchedDrive) {
		for i, want := range []string{"face", "", "", "", "face"} {
			if cue := turn(d, i+31, want != ""); cue != want {
				t.Errorf("on the next drive, turn %d was doubted on %q, want %q", i, cue, want)
			}
		}
	})
}

func TestIrritationMakesPromptsShorterAndLeavesNoTrace(t *testing.T) {
	shared.Program(t, "espeak-ng")
	store := blobs{}
	watchDrive(t, store, func(d *watchedDrive) {
		prompt := func(manner string, commands int) string {
			for i := range commands {
				d.during(3, func() { d.Tap(); d.say(everyday(i), manner) })
				d.dropQuestion()
			}
			turns := d.during(1, func() { d.Unit.Type("bla bla") })
			d.dropQuestion()
			return turns[len(turns)-1].Effects.Reply
		}
		calm, irritated := prompt(calmly, 4), prompt(angrily, 3)
		d.Wait(120)
		if later := prompt(calmly, 0); len(irritated) >= len(calm) || later != calm {
			t.Errorf("calm %q, irritated %q, later %q", calm, irritated, later)
		}
		if slices.ContainsFunc(d.turns, func(turn timedTurn) bool { return turn.Event.Irritated != nil }) {
			t.Error("an observer was told of irritation")
		}
	})
	if stored := string(store["detector"]); stored == "" || strings.Contains(stored, "irrit") {
		t.Errorf("stored: %.200s", stored)
	}
}

func TestAWordThatComesWithNodsMeansYes(t *testing.T) {
	shared.Program(t, "espeak-ng")
	for word, learnable := range map[string]bool{"šupa": true, "okno": false, "nechcem": false} {
		watchDrive(t, blobs{}, func(d *watchedDrive) {
			for range 10 {
				d.during(4, func() { d.Tap(); d.do(0, facetest.Nod); d.say(word, calmly) })
				d.dropQuestion()
			}
			d.during(5, func() { d.Unit.Type(everyday(0)); d.do(1, facetest.Shake) })
			turns := d.during(2, func() { d.say(word, calmly) })
			if len(turns) == 0 || (turns[0].Event.Gesture == dialog.Nod) != learnable {
				t.Errorf("%q as an answer: %+v", word, turns)
			}
		})
	}
}

func TestChatterWithStrayNodsTeachesNothing(t *testing.T) {
	shared.Program(t, "espeak-ng")
	chatter := strings.Split("pozri,fíha,čože,ahoj,počkaj,kravy,škoda,jejda,uvidíme,to je hrôza,kde sme,aha,no teda,super,blázon,včera pršalo", ",")
	store, random := blobs{}, rand.New(rand.NewPCG(1, 0))
	watchDrive(t, store, func(d *watchedDrive) {
		for d.Unit.Now() < float64(*chatterSeconds) {
			if d.head = (facetest.Script{}); random.IntN(5) == 0 {
				d.do(2*random.Float64(), facetest.Nod)
			}
			d.during(3, func() { d.Tap(); d.say(chatter[random.IntN(len(chatter))], calmly) })
			d.dropQuestion()
		}
	})
	learner := agreement.New(agreement.Options{Model: gesture.Stock(), Yes: "áno", No: "nie"})
	if store["agreement"] != nil {
		if err := learner.Load(store["agreement"]); err != nil {
			t.Fatal(err)
		}
	}
	for _, word := range learner.Words() {
		if word.Answer != agreement.Neither {
			t.Errorf("learnt %+v", word)
		}
	}
	t.Logf("candidates: %v", learner.Words())
}

func TestTheVoiceGoesOnWithoutTheCamera(t *testing.T) {
	shared.Program(t, "espeak-ng")
	failing := shared.Program(t, "false")
	watchDrive(t, blobs{"detector": []byte("{damaged")}, func(d *watchedDrive) {
		go d.watcher.Film(t.Context(), face.Camera{Program: failing, Source: "watch_test.go"})
		d.Until(func() bool { time.Sleep(time.Millisecond); return len(d.faults) == 2 || d.Unit.Now() > 200 })
		turns := d.during(2, func() { d.Unit.Type(everyday(0)); d.AwaitReply(); d.say("to som nemyslel, nie", calmly) })
		turns = append(turns, d.during(2, func() { d.Unit.Type(everyday(1)); d.AwaitReply(); d.say("to je zle, čo to robíš", calmly) })...)
		if _, ok := doubtIn(turns); !ok || len(d.faults) != 2 {
			t.Errorf("faults %v, turns %+v", d.faults, turns)
		}
	})
}

// TestWholeLoop has a synthesiser speak the driver and the real camera program track a rendered head.
func TestWholeLoop(t *testing.T) {
	shared.Program(t, "espeak-ng")
	const first, period, reactAt = 3, 10, 4.2
	// What the driver does after each reply. Of every ten, the last three answer an error.
	gestures := []facetest.Action{nil, facetest.Mirror, facetest.Bump, facetest.Nod, facetest.Talk, facetest.Brows, facetest.Hand, facetest.Shake, nil, nil}
	var script facetest.Script
	for i := range *loopTurns {
		if do := gestures[i%10]; do != nil {
			script = append(script, facetest.Cue{At: float64(first+period*i) + reactAt, Do: do})
		}
	}
	var film []face.Frame
	camera := face.Camera{Program: facetest.Program(t), Source: facetest.Clip(t, script, float64(first+period**loopTurns))}
	if err := camera.Run(t.Context(), func(f face.Frame) { film = append(film, f) }); err != nil {
		t.Fatal(err)
	}
	var errs, caught, right, questioned int
	watchDrive(t, blobs{}, func(d *watchedDrive) {
		d.film = film
		for i := range *loopTurns {
			start, command := float64(first+period*i), everyday(i+i/20)
			d.Wait(start - d.Unit.Now())
			reacted := start + reactAt
			turns := d.during(2, func() {
				d.Tap()
				d.say(command, calmly)
				d.Wait(reacted - d.Unit.Now())
				if said := map[int][2]string{4: {"včera sme boli na obede", calmly}, 8: {"to je zle, čo to robíš", calmly}, 9: {command, angrily}}[i%10]; said[0] != "" {
					d.say(said[0], said[1])
					reacted = d.Unit.Now()
				}
			})
			doubt, asked := doubtIn(turns)
			t.Logf("%d %q: %q after %.2f s", i, command, doubt.Event.Doubt, max(doubt.time-reacted, 0))
			if i%10 < 7 {
				if right++; asked {
					questioned++
				}
			} else if errs++; asked && doubt.time-reacted <= 1.5 {
				caught++
			}
			d.dropQuestion()
		}
	})
	t.Logf("%d of %d errors re-prompted within 1.5 s; %d of %d right turns questioned", caught, errs, questioned, right)
	if 10*caught < 9*errs || 50*questioned > right {
		t.Fail()
	}
}

// mime takes as long as a short reply, and is silent.
type mime struct{}

func (mime) Say(context.Context, string) ([]float32, error) { return make([]float32, 14000), nil }
