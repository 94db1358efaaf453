package track

import (
	"image"
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"povel/detect/face"
	"povel/internal/detect/rigid"
)

const (
	smallestFace = 10 // a face is at least this part of the picture's shorter side
	detectorSide = 24 // pixels; the detector finds no smaller face
)

// A sighting is a detected face, placed as if it looked into the camera. It may in
// truth be turned by 30°, and is then less symmetrical.
type sighting struct {
	rigid.Placement
	symmetry float64
}

// detect finds the largest face in an area, which is the driver's.
func (t *Tracker) detect(picture *image.Gray, area image.Rectangle, smallest int) (sighting, bool) {
	shrink := max(1, smallest/detectorSide)
	var box image.Rectangle
	for _, r := range t.optics.Faces(shrunk(picture, area, shrink), smallest/shrink) {
		if r.Dx() > box.Dx() {
			box = r
		}
	}
	if box.Empty() {
		return sighting{}, false
	}
	box = image.Rectangle{box.Min.Mul(shrink), box.Max.Mul(shrink)}.Add(area.Min)
	lens := lensOf(picture)
	middle := r2.Vec{X: float64(box.Min.X+box.Max.X) / 2, Y: float64(box.Min.Y+box.Max.Y) / 2}
	origin := lens.Ray(middle, lens.Focal*boxSide/float64(box.Dx())+0.7*headDepth)
	pose := face.Pose{X: origin.X, Y: origin.Y, Z: origin.Z,
		Yaw: -math.Atan(origin.X/origin.Z) / degree, Pitch: math.Atan(origin.Y/origin.Z) / degree}
	return t.straighten(viewAround(picture, rigid.Place(pose)), pose), true
}

const degree = math.Pi / 180

// straighten tilts and shifts a head until its skin is most alike on both sides.
func (t *Tracker) straighten(v *view, pose face.Pose) sighting {
	best := sighting{symmetry: math.Inf(-1)}
	for _, step := range []float64{4, 1} { // degrees and mm
		around := pose
		for roll := -5.0; roll <= 5; roll++ {
			for shift := -3.0; shift <= 3; shift++ {
				tried := around
				tried.Roll, tried.X = tried.Roll+roll*step, tried.X+shift*step
				p := rigid.Place(tried)
				// No face is quite symmetrical, so a tilt has to earn its keep.
				if symmetry := t.surface.symmetry(v, p) - 0.01*math.Abs(tried.Roll); symmetry > best.symmetry {
					best, pose = sighting{p, symmetry}, tried
				}
			}
		}
	}
	return best
}

// symmetry returns the correlation of the face, from brows to lips, with its mirror image.
func (s surface) symmetry(v *view, p rigid.Placement) float64 {
	var product, squares float64
	for y := skinHeight/2 - 22; y < skinHeight/2+28; y += 2 {
		middle := y*skinWidth + skinWidth/2
		for x := 2; x < 26; x += 2 {
			left := v.level(v.lens.Project(p.Apply(s[middle-x].point)))
			right := v.level(v.lens.Project(p.Apply(s[middle+x].point)))
			product, squares = product+left*right, squares+(left*left+right*right)/2
		}
	}
	return product / (squares + 1)
}
