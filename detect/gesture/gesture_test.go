package gesture_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"povel/detect/face"
	"povel/detect/gesture"
	"povel/internal/detect/facetest"
	"povel/internal/detect/trial"
)

var stock = sync.OnceValue(gesture.Stock)

func kinds(events []gesture.Event) (all []gesture.Kind) {
	for _, e := range events {
		all = append(all, e.Kind)
	}
	return all
}

// swinging returns an action that swings one angle through so many cycles.
func swinging(kind gesture.Kind, degrees, hertz, cycles float64) facetest.Action {
	return func(m *facetest.Moment, t float64) {
		angle := &m.Pose.Pitch
		if kind == gesture.Shake {
			angle = &m.Pose.Yaw
		}
		if t < cycles/hertz {
			*angle -= degrees * math.Sin(2*math.Pi*hertz*t)
		}
	}
}

func TestEveryStyleIsOneEvent(t *testing.T) {
	for kind := range gesture.None {
		for _, degrees := range []float64{4, 8, 15} {
			for _, hertz := range []float64{1, 1.5, 2, 3} {
				for _, cycles := range []float64{2, 3, 6} {
					script := facetest.Script{{At: 1, Do: swinging(kind, degrees, hertz, cycles)}}
					got := gesture.Find(stock(), script.Frames(2+cycles/hertz))
					if len(got) != 1 || got[0].Kind != kind || math.Abs(got[0].Start-1) > 0.6 || math.Abs(got[0].End-1-cycles/hertz) > 0.6 {
						t.Errorf("%v of ±%v° at %v Hz, %v times: %.2v", kind, degrees, hertz, cycles, got)
					}
				}
			}
		}
	}
}

func TestGesturesAreReportedOnceAndSoon(t *testing.T) {
	script := facetest.Script{{At: 1, Do: facetest.Shake}, {At: 4, Do: facetest.Nod}, {At: 7, Do: facetest.Shake}}
	for _, every := range []int{1, 2, 3} { // down to 8 frames a second
		var got []gesture.Event
		s := gesture.NewSpotter(stock())
		for i, f := range script.Frames(10) {
			if i%every == 0 {
				for _, e := range s.Feed(f) {
					if late := f.Time - script[min(len(got), 2)].At; late > 1.2 {
						t.Errorf("%v reported %.2f s after it began", e.Kind, late)
					}
					got = append(got, e)
				}
			}
		}
		if !slices.Equal(kinds(got), []gesture.Kind{gesture.Shake, gesture.Nod, gesture.Shake}) {
			t.Errorf("with every %d. frame: %v", every, got)
		}
	}
}

func TestLooksAndBumpsAreNoGestures(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	between := func(low, high float64) float64 { return low + (high-low)*random.Float64() }
	for range 60 {
		yaw, seconds, overshoot := between(15, 55), between(0.5, 2), between(0, 0.08)
		rise := between(-0.3, 0.45)
		look := func(m *facetest.Moment, t float64) {
			if x := t / seconds; x < 1 {
				m.Pose.Yaw += yaw * math.Sin(math.Pi*x)
				m.Pose.Pitch += yaw * rise * math.Sin(math.Pi*x)
			} else if x < 1.3 {
				m.Pose.Yaw -= overshoot * yaw * math.Sin(math.Pi*(x-1)/0.3)
			}
		}
		lift, tilt, hertz := between(15, 40), between(0, 4), between(1.5, 6)
		bump := func(m *facetest.Moment, t float64) {
			m.Pose.Y += lift * math.Exp(-2*t) * math.Sin(2*math.Pi*hertz*t)
			m.Pose.X += lift * math.Sin(2*math.Pi*hertz*t)
			m.Pose.Yaw -= tilt * math.Sin(2*math.Pi*hertz*t)
			m.Pose.Pitch -= tilt * math.Exp(-2*t) * math.Sin(2*math.Pi*hertz*t)
		}
		if got := gesture.Find(stock(), facetest.Script{{At: 1, Do: look}, {At: 4.5, Do: bump}}.Frames(7)); len(got) > 0 {
			t.Errorf("a look of %.0f° for %.1f s, a bump of %.0f mm and %.1f° at %.1f Hz: %.2v", yaw, seconds, lift, tilt, hertz, got)
		}
	}
}

func TestGeneratedDrivingRaisesFewAlarms(t *testing.T) {
	r := trial.Drive(99, 600, false)
	got := gesture.Find(stock(), r.Frames)
	t.Logf("%v in %.0f minutes", kinds(got), r.Frames[len(r.Frames)-1].Time/60)
	if len(got) > 3 {
		t.Fail()
	}
}

func TestJumpsAcrossALossAreNoGestures(t *testing.T) {
	var frames []face.Frame
	for i := range 200 {
		frames = append(frames, face.Frame{Time: float64(i) / 25, Tracked: true, Fresh: i%6 == 0, Pose: face.Pose{Yaw: float64(i / 6 % 2 * 20)}})
	}
	frames = append(frames, face.Frame{Time: 1e9, Tracked: true}, face.Frame{Time: 1e9, Tracked: true}, face.Frame{Time: 5, Tracked: true})
	if got := gesture.Find(stock(), frames); len(got) > 0 {
		t.Error(got)
	}
}

func TestAStoredModelJudgesAlike(t *testing.T) {
	r := trial.Drive(5, 40, true)
	model, err := gesture.Train(r.Examples())
	if err != nil {
		t.Fatal(err)
	}
	var stored bytes.Buffer
	if err := model.Write(&stored); err != nil {
		t.Fatal(err)
	}
	again, err := gesture.ReadModel(&stored)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := gesture.Find(again, r.Frames), gesture.Find(model, r.Frames); len(want) < len(r.Truth)/2 || !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if _, err := gesture.Train(trial.Drive(5, 10, false).Examples()); err == nil {
		t.Error("trained without a gesture")
	}
}

func FuzzReadModel(f *testing.F) {
	f.Add(`{"version":1,"nod":{"weights":[1],"vectors":[[1]]},"shake":{}}`)
	f.Add(`{"version":1,"nod":{},"shake":{}}`)
	frames := facetest.Script{{Do: facetest.Nod}}.Frames(1)
	f.Fuzz(func(_ *testing.T, text string) {
		if m, err := gesture.ReadModel(strings.NewReader(text)); err == nil {
			gesture.Find(m, frames)
		}
	})
}
