//go:build opencv

package main

import (
	"flag"
	"fmt"
	"image"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"povel/detect/face"
	"povel/detect/gesture"
	"povel/internal/detect/facetest"
	"povel/internal/detect/rigid"
	"povel/internal/detect/track"
	"povel/internal/shared"
)

var full = flag.Bool("full", false, "film more heads, at 640×480")

func testOptics(tb testing.TB) *optics {
	tb.Helper()
	o, err := newOptics(defaultCascade)
	if err != nil {
		tb.Fatal(err)
	}
	return o
}

// still returns a photograph of a person at an instructed pose.
func still(tb testing.TB, person, tilt, pan int) *image.Gray {
	tb.Helper()
	names, _ := filepath.Glob(fmt.Sprintf("%s/person%02d???%+d%+d.jpg", shared.Path(tb, "faces/pointing04"), person, tilt, pan))
	if len(names) != 1 {
		tb.Fatalf("photographs of person %d: %v", person, names)
	}
	s, err := openSource(names[0])
	if err != nil {
		tb.Fatal(err)
	}
	defer s.capture.Close()
	picture, err := s.next()
	if err != nil {
		tb.Fatal(err)
	}
	return picture
}

func realHead(tb testing.TB, o *optics, person int) *facetest.Head {
	tb.Helper()
	portrait := still(tb, person, 0, 0)
	boxes := o.Faces(portrait, 70)
	if len(boxes) == 0 {
		tb.Fatalf("no face on person %d", person)
	}
	return facetest.FromPortrait(portrait, boxes[0], uint64(person))
}

func film(o *optics, studio facetest.Studio, script facetest.Script, seconds float64) (frames []face.Frame) {
	tracker := track.New(o)
	studio.Film(script, seconds, func(picture *image.Gray, time float64) { frames = append(frames, tracker.Track(picture, time)) })
	return frames
}

// rotationError returns the mean angle, in degrees, between the tracked and the
// true rotation, and the share of frames that are tracked. Rotation counts from the
// clip's first frame, since the face in a photograph has a tilt of its own.
func rotationError(first face.Frame, frames []face.Frame, script facetest.Script) (mean, tracked float64) {
	rest := rigid.Place(first.Pose)
	for _, f := range frames {
		if got, want, trace := rigid.Place(f.Pose), rigid.Place(script.At(f.Time).Pose), 0.0; f.Tracked {
			for i, axis := range got.Axes {
				trace += r3.Dot(axis, want.Turn(rest.Axes[i]))
			}
			mean += math.Acos(min(1, (trace-1)/2)) * 180 / math.Pi
			tracked++
		}
	}
	return mean / tracked, tracked / float64(len(frames))
}

// heads returns a drawn head, and with -full also heads that wear real faces.
func heads(t *testing.T, o *optics) (studios []facetest.Studio) {
	studios = append(studios, facetest.Studio{Head: facetest.Drawn(1), Width: 320, Height: 240, Rate: 10})
	for person := 1; *full && person <= 15; person += 2 {
		studios = append(studios, facetest.Studio{Head: realHead(t, o, person), Width: 640, Height: 480, Rate: 15})
	}
	return studios
}

func TestRotationIsRightAndDoesNotDrift(t *testing.T) {
	o, script := testOptics(t), facetest.Script{{At: 0.2, Do: facetest.Wander}}
	for i, studio := range heads(t, o) {
		frames := film(o, studio, script, 120)
		quarter := len(frames) / 4
		mean, tracked := rotationError(frames[0], frames, script)
		early, _ := rotationError(frames[0], frames[:quarter], script)
		late, _ := rotationError(frames[0], frames[3*quarter:], script)
		t.Logf("head %d: %.2f° (first 30 s %.2f°, last %.2f°), %.1f%% tracked", i, mean, early, late, 100*tracked)
		if !(mean <= 4) || late > early+0.5 || tracked < 0.99 {
			t.Fail()
		}
	}
}

func TestOnlyGesturesAreEventsAndLossesHeal(t *testing.T) {
	o, model := testOptics(t), gesture.Stock()
	script := facetest.Script{
		{At: 0.5, Do: facetest.Mirror}, {At: 2.5, Do: facetest.Bump}, {At: 4.5, Do: facetest.Nod}, {At: 6, Do: facetest.Talk},
		{At: 8, Do: facetest.Hand}, {At: 10, Do: facetest.Tunnel}, {At: 12.5, Do: facetest.Shake},
		{At: 11, Do: func(m *facetest.Moment, _ float64) { m.Pose.X += 90; m.Pose.Yaw += 10 }}, // in the dark
	}
	for i, studio := range heads(t, o) {
		frames := film(o, studio, script, 15)
		at := func(seconds float64) int { return int(seconds * float64(studio.Rate)) }
		events := gesture.Find(model, frames)
		if len(events) != 2 || events[0].Kind != gesture.Nod || math.Abs(events[0].Start-4.5) > 0.5 || events[1].Kind != gesture.Shake {
			t.Errorf("head %d: %.2v", i, events)
		}
		if frames[at(8.75)].Tracked || frames[at(11)].Tracked {
			t.Errorf("head %d is tracked behind the hand, or in the dark", i)
		}
		for _, stretch := range [][]face.Frame{frames[:at(8)], frames[at(9.5):at(10)], frames[at(12.4):]} {
			if mean, tracked := rotationError(frames[0], stretch, script); !(mean <= 4) || tracked < 1 {
				t.Errorf("head %d from %.1f s: %.1f° off, %.0f%% tracked", i, stretch[0].Time, mean, 100*tracked)
			}
		}
	}
}

func TestMusclesShowAndTheHeadsMotionDoesNot(t *testing.T) {
	o := testOptics(t)
	script := facetest.Script{{At: 0.5, Do: facetest.Shake}, {At: 2, Do: facetest.Brows}, {At: 3.5, Do: facetest.Talk}}
	for i, studio := range heads(t, o) {
		var brows, jaw, lift [3]float64 // the most in the shake, the raise of the brows and the talk
		for _, f := range film(o, studio, script, 5) {
			part := min(int(f.Time/1.7), 2)
			brows[part] = max(brows[part], (f.Units[face.LeftBrowRaise]+f.Units[face.RightBrowRaise])/2)
			jaw[part] = max(jaw[part], f.Units[face.LowerLipDrop])
			lift[part] = max(lift[part], -(f.Flow[1]+f.Flow[5])/2)
		}
		if brows[1] < 2*max(brows[0], brows[2], 1) || jaw[2] < 2*max(jaw[0], jaw[1], 1) || lift[1] < 2*max(lift[0], lift[2]) {
			t.Errorf("head %d: brows %.1f mm at %.0f mm/s, jaw %.1f mm", i, brows, lift, jaw)
		}
	}
}

// People turn less than they are told to, so this checks direction and order only.
func TestRealHeadsTurnTheRightWay(t *testing.T) {
	o := testOptics(t)
	for person := 1; person <= 15; person += 4 {
		tracker, time := track.New(o), 0.0
		look := func(tilt, pan int) (f face.Frame) {
			picture := still(t, person, tilt, pan)
			for range 4 {
				time += 0.1
				f = tracker.Track(picture, time)
			}
			return f
		}
		var yaws []float64
		for _, pan := range []int{0, 15, 30, 15, 0, -15, -30, -15} { // positive is to the left of the picture
			yaws = append(yaws, look(0, pan).Pose.Yaw)
		}
		sweep, level := yaws[2:7], look(0, 0).Pose.Pitch
		if raised := look(15, 0).Pose.Pitch; !slices.IsSorted(sweep) || sweep[4] < sweep[0]+25 || raised < level+2 {
			t.Errorf("person %d: yaws %.0f, pitch from %.0f to %.0f", person, sweep, level, raised)
		}
	}
}
