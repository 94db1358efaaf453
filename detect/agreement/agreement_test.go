package agreement

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"povel/detect/face"
	"povel/detect/gesture"
	"povel/internal/detect/facetest"
)

var stock = sync.OnceValue(gesture.Stock)

// A ride feeds a learner one scene after another.
type ride struct {
	*Learner
	clock float64
}

func newRide() *ride {
	return &ride{Learner: New(Options{Model: stock(), Yes: "áno", No: "nie", Veto: func(u Utterance, a Answer) bool {
		return u.Text == "zavolaj" || a == Yes && u.Text == "nechcem"
	}})}
}

// scene lasts six seconds, in which the head moves and then the driver speaks.
func (r *ride) scene(do facetest.Action, u Utterance) (answer Answer, events []gesture.Event) {
	var script facetest.Script
	if do != nil {
		script = facetest.Script{{At: 1, Do: do}}
	}
	for i, f := range script.Frames(6) {
		f.Time += r.clock
		events = append(events, r.See(f)...)
		if i == 60 {
			u.Start, u.End = f.Time-0.6, f.Time-0.1
			answer = r.Hear(u)
		}
	}
	r.clock += 6
	return answer, events
}

func (r *ride) repeat(times int, do facetest.Action, u Utterance) (answer Answer) {
	for range times {
		answer, _ = r.scene(do, u)
	}
	return answer
}

func text(s string) Utterance  { return Utterance{Text: s} }
func sound(s string) Utterance { return Utterance{Phones: strings.Fields(s)} }

func TestWordsAreLearntFromTheirGestures(t *testing.T) {
	r := newRide()
	if yes, no := r.repeat(1, nil, text("Áno")), r.repeat(1, nil, text("nie")); yes != Yes || no != No {
		t.Errorf("the first words mean %q and %q", yes, no)
	}
	if got := r.repeat(3, facetest.Nod, text("hej")); got != Neither {
		t.Errorf("learnt as %q after three pairings", got)
	}
	r.repeat(4, facetest.Nod, text("hej"))
	r.repeat(7, facetest.Shake, text("kdeže"))
	if yes, no := r.repeat(20, nil, text("hej")), r.repeat(1, nil, text("kdeže")); yes != Yes || no != No {
		t.Errorf("without gestures the words mean %q and %q", yes, no)
	}
	if got := r.repeat(4, facetest.Shake, text("hej")); got != Neither {
		t.Errorf("a word that now comes with shakes means %q", got)
	}
}

func TestMisheardSoundsAreLearntWithinTenPairings(t *testing.T) {
	phones, learnt := strings.Fields("a e i o u p t k b d s z m n l r j"), 0
	for seed := range uint64(20) {
		r, random := newRide(), rand.New(rand.NewPCG(seed, 0))
		mishear := func() (u Utterance) { // one phone in five is wrong or missing
			for _, p := range strings.Fields("j a s n a k") {
				if x := random.Float64(); x > 0.2 {
					u.Phones = append(u.Phones, p)
				} else if x > 0.06 {
					u.Phones = append(u.Phones, phones[random.IntN(len(phones))])
				}
			}
			return u
		}
		for range 10 {
			r.scene(facetest.Nod, mishear())
		}
		if r.repeat(1, nil, sound("j a s n a k")) == Yes {
			learnt++
		}
		for _, other := range []string{"n e j a s n a k", "p o t o m", "j a"} {
			if got := r.repeat(1, nil, sound(other)); got != Neither {
				t.Errorf("seed %d: /%s/ means %q", seed, other, got)
			}
		}
	}
	if t.Logf("learnt in %d rides of 20", learnt); learnt < 18 {
		t.Fail()
	}
}

func TestVetoedAndLongUtterancesAreNeverYes(t *testing.T) {
	for _, said := range []string{"zavolaj", "nechcem", "nie", "to je ale pekný deň"} {
		if got := newRide().repeat(15, facetest.Nod, text(said)); got == Yes {
			t.Errorf("%q came to mean yes", said)
		}
	}
	r := newRide()
	r.repeat(8, facetest.Nod, sound("n e x ts e j"))
	if got := r.repeat(1, nil, Utterance{Text: "nechcem", Phones: strings.Fields("n e x ts e m")}); got != Neither {
		t.Errorf("a refusal that sounds like a learnt word means %q", got)
	}
}

func TestAnHourOfChatterTeachesNothing(t *testing.T) {
	for _, secondsPerNod := range []float64{20, 5} {
		r, random := newRide(), rand.New(rand.NewPCG(uint64(secondsPerNod), 0))
		words := rand.NewZipf(random, 1.2, 2, 200)
		nod, speech := 0.0, 1.0
		for i := range 3600 * 12 {
			now := float64(i) / 12
			if now > nod+2 {
				nod = now + (secondsPerNod-2)*random.ExpFloat64()
			}
			r.See(face.Frame{Time: now, Tracked: true, Pose: facetest.Script{{At: nod, Do: facetest.Nod}}.At(now).Pose})
			if now > speech {
				u := Utterance{Text: fmt.Sprint("slovo", words.Uint64()), Start: now - 0.6, End: now}
				if got := r.Hear(u); got != Neither {
					t.Fatalf("with a nod every %v s, %q came to mean %q", secondsPerNod, u.Text, got)
				}
				speech = now + 1 + 3*random.ExpFloat64()
			}
		}
		if len(r.examples[gesture.Nod]) > 0 || r.words.With[gesture.Nod] == 0 {
			t.Errorf("%d examples, %v pairings", len(r.examples[gesture.Nod]), r.words.With)
		}
	}
}

// slanted is a way to nod that the stock model does not know.
func slanted(m *facetest.Moment, t float64) {
	if t < 1 {
		swing := math.Pow(math.Sin(math.Pi*t), 2)
		m.Pose.Pitch -= 8 * swing
		m.Pose.Yaw += 15 * swing
		m.Pose.Roll += 9 * swing
	}
}

func TestGesturesAreLearntFromTheirWords(t *testing.T) {
	r := newRide()
	nods := func(r *ride, do facetest.Action) int {
		_, events := r.scene(do, Utterance{})
		return len(events)
	}
	if nods(r, slanted) != 0 {
		t.Fatal("the stock model knows the gesture already")
	}
	r.repeat(10, slanted, text("áno"))
	r.repeat(5, facetest.Mirror, text("áno"))
	r.repeat(5, facetest.Mirror, text("nie"))
	r.repeat(5, facetest.Bump, text("áno"))
	if own, others := nods(r, slanted), nods(r, facetest.Mirror)+nods(r, facetest.Bump); own != 1 || others != 0 {
		t.Errorf("%d events for the driver's nod, %d for a look and a bump", own, others)
	}
	saved, _ := r.Save()
	next := newRide()
	if err := next.Load(saved); err != nil || nods(next, slanted) != 1 {
		t.Errorf("the nod did not outlive a restart: %v", err)
	}
	if err := next.Load([]byte(`{"version":1}`)); err != nil || nods(next, slanted) != 0 {
		t.Error("the nod outlived Erase")
	}
}

func TestStateIsListedStoredAndErased(t *testing.T) {
	r := newRide()
	r.repeat(1, facetest.Nod, text("tajomstvo"))
	r.repeat(7, facetest.Nod, text("hej"))
	r.repeat(7, facetest.Shake, sound("k d e"))
	saved, err := r.Save()
	if err != nil || strings.Contains(string(saved), "tajomstvo") {
		t.Fatalf("saved %s, %v", saved, err)
	}
	next := newRide()
	if err := next.Load(saved); err != nil {
		t.Fatal(err)
	}
	if got, want := next.Words(), []Word{{"hej", Yes, 7}, {"/k d e/", No, 7}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	before := next.Revision()
	if !next.Forget("hej") || next.Forget("hej") || next.Hear(text("hej")) != Neither || next.Hear(sound("k d e")) != No || next.Revision() == before {
		t.Errorf("after Forget: %v", next.Words())
	}
	if err := next.Load([]byte(`{"version":1}`)); err != nil || len(next.Words()) > 0 || next.Hear(text("áno")) != Yes {
		t.Errorf("after Erase: %v", next.Words())
	}
	if err := next.Load([]byte(`{"version":2}`)); err == nil {
		t.Error("a later version was accepted")
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(`{"version":1,"words":[{"sounds":[["a","b"]],"answer":"yes","heard":3,"with":[3,0]}],"heard":2}`)
	f.Add(`{"version":1,"words":[null,{}],"gestures":[[[1]]]}`)
	f.Fuzz(func(t *testing.T, data string) {
		r := newRide()
		if r.Load([]byte(data)) != nil {
			return
		}
		r.scene(facetest.Nod, sound("a b"))
		r.Words()
		if saved, err := r.Save(); err != nil || r.Load(saved) != nil {
			t.Errorf("cannot load %s again", saved)
		}
	})
}
