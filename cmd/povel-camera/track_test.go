//go:build opencv

package main

import (
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"testing"

	"povel/detect/face"
	"povel/detect/face/facetest"
	"povel/detect/face/track"
	"povel/detect/gesture"
	"povel/internal/shared"
)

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
// true rotation, and the share of frames that are tracked.
func rotationError(frames []face.Frame, script facetest.Script) (mean, tracked float64) {
	for _, f := range frames {
		if want := script.At(f.Time).Pose; f.Tracked {
			mean += math.Hypot(math.Hypot(f.Pose.Yaw-want.Yaw, f.Pose.Pitch-want.Pitch), f.Pose.Roll-want.Roll)
			tracked++
		}
	}
	return mean / tracked, tracked / float64(len(frames))
}

func TestX(t *testing.T) {
	o := testOptics(t)
	if os.Getenv("W") != "" {
		script := facetest.Script{{At: 0.2, Do: facetest.Wander}}
		for _, p := range []int{0, 1, 3, 5, 8, 11} {
			h := facetest.Drawn(1)
			if p > 0 {
				h = realHead(t, o, p)
			}
			fr := film(o, facetest.Studio{Head: h, Width: 320, Height: 240, Rate: 12}, script, 20)
			e, tr := rotationError(fr, script)
			var g, n, b [3]float64
			fresh := 0
			for _, f := range fr {
				w := script.At(f.Time).Pose
				if f.Fresh {
					fresh++
				}
				for i, x := range [3][2]float64{{f.Pose.Yaw, w.Yaw}, {f.Pose.Pitch, w.Pitch}, {f.Pose.Roll, w.Roll}} {
					g[i] += x[0] * x[1]
					n[i] += x[1] * x[1]
					b[i] += (x[0] - x[1]) / float64(len(fr))
				}
			}
			fmt.Printf("%d err %.1f tracked %.2f fresh %d gain %.2f %.2f %.2f bias %.1f first %.1f %v\n", p, e, tr, fresh, g[0]/n[0], g[1]/n[1], g[2]/n[2], b, fr[0].Pose, gesture.Nod)
		}
	}
	if os.Getenv("S") != "" {
		for _, pan := range []int{-30, 0, 15, 30} {
			fmt.Print("first ", pan, ":")
			for p := 1; p <= 15; p++ {
				fmt.Printf(" %4.0f", track.New(o).Track(still(t, p, 0, pan), 5).Pose.Yaw)
			}
			fmt.Println()
		}
		for p := 1; p <= 15; p++ {
			tr := track.New(o)
			time := 5.0
			for _, q := range [][2]int{{0, 0}, {0, 15}, {0, 30}, {0, 15}, {0, 0}, {0, -15}, {0, -30}, {0, -15}, {0, 0}, {15, 0}, {0, 0}, {-15, 0}} {
				var f face.Frame
				c := " "
				pic := still(t, p, q[0], q[1])
				for range 3 {
					time += 0.1
					if f = tr.Track(pic, time); f.Fresh {
						c = "*"
					}
				}
				fmt.Printf(" %3.0f/%3.0f%s", f.Pose.Yaw, f.Pose.Pitch, c)
			}
			fmt.Println()
		}
	}
}
