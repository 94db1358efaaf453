package rigid

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/gonum/spatial/r3"

	"povel/detect/face"
)

func TestAnglesTurnAsDocumented(t *testing.T) {
	nose, crown := r3.Vec{Z: -1}, r3.Vec{Y: -1}
	yaw, pitch, roll := Place(face.Pose{Yaw: 10}), Place(face.Pose{Pitch: 10}), Place(face.Pose{Roll: 10})
	if yaw.Turn(nose).X <= 0 || pitch.Turn(nose).Y >= 0 || roll.Turn(crown).X <= 0 {
		t.Errorf("got %v, %v, %v", yaw.Turn(nose), pitch.Turn(nose), roll.Turn(crown))
	}
}

func TestRansacIgnoresAThirdOfWrongMatches(t *testing.T) {
	random, lens := rand.New(rand.NewPCG(1, 1)), NewLens(640, 480)
	within := func(x float64) float64 { return x * (2*random.Float64() - 1) }
	for range 200 {
		want := face.Pose{X: within(100), Y: within(100), Z: 600, Yaw: within(50), Pitch: within(30), Roll: within(30)}
		truth := Place(want)
		matches := make([]Match, 45)
		for i := range matches {
			p := r3.Vec{X: within(60), Y: within(60), Z: within(25) - 70}
			matches[i] = Match{p, r2.Add(lens.Project(truth.Apply(p)), r2.Vec{X: within(0.3), Y: within(0.3)}), 1}
			if i%3 == 0 { // a hand drags these along
				matches[i].Seen.X += 25
			}
		}
		start := want
		start.Yaw, start.Pitch, start.X = start.Yaw+within(15), start.Pitch+within(15), start.X+within(20)
		p, agree := lens.Ransac(Place(start), matches, 2, random)
		got := p.Pose()
		if miss := max(math.Abs(got.Yaw-want.Yaw), math.Abs(got.Pitch-want.Pitch), math.Abs(got.Roll-want.Roll)); !(miss < 1) || agree != 30 {
			t.Errorf("got %.1f with %d matches, want %.1f", got, agree, want)
		}
	}
}
