package track

import (
	"image"
	"math"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/gonum/spatial/r3"

	"povel/internal/detect/rigid"
)

// The head is an ellipsoid with a low nose. Its middle is level with the middle
// of the detector's box. Lengths are in mm.
const (
	headWidth, headHeight, headDepth = 78.0, 130.0, 90.0 // half of each
	noseHeight                       = 12.0
	boxSide                          = 160.0 // of the detector's box
)

// A skin is the face peeled off the head and laid flat. It looks the same in any
// pose, so what moves on it is either an error of the pose or a muscle.
const (
	skinWidth, skinHeight = 104, 88
	skinStep              = 2.0  // mm a pixel
	leastFacing           = 0.25 // the cosine at which skin is seen too much from the side
)

// skinPoint returns the pixel of the skin that lies so many mm right of and below its middle.
func skinPoint(x, y float64) r2.Vec {
	return r2.Vec{X: x/skinStep + skinWidth/2, Y: y/skinStep + skinHeight/2}
}

// skinMM is the inverse of skinPoint.
func skinMM(at r2.Vec) (x, y float64) {
	return (at.X - skinWidth/2) * skinStep, (at.Y - skinHeight/2) * skinStep
}

// A spot is a point of the head and the way that it faces.
type spot struct{ point, normal r3.Vec }

// spotAt returns where a pixel of the skin belongs on the head.
func spotAt(at r2.Vec) spot {
	x, y := skinMM(at)
	girth := math.Sqrt(max(0.1, 1-y*y/(headHeight*headHeight)))
	sin, cos := math.Sincos(x / headWidth)
	p := r3.Vec{X: headWidth * girth * sin, Y: y, Z: -headDepth * girth * cos}
	normal := r3.Unit(r3.Vec{X: p.X / (headWidth * headWidth), Y: y / (headHeight * headHeight), Z: p.Z / (headDepth * headDepth)})
	p.Z -= noseHeight * math.Exp(-x*x/(16*16)-(y-14)*(y-14)/(20*20))
	return spot{p, normal}
}

// facing returns the cosine between the spot's normal and a unit vector to the camera.
func (s spot) facing(toCamera r3.Vec) float64 { return r3.Dot(s.normal, toCamera) }

// firmness says how well a pixel of the skin follows the skull: not at all
// outside the face, and little on the brows, the lips and the jaw.
func firmness(at r2.Vec) float64 {
	switch x, y := skinMM(at); {
	case x*x/(76*76)+y*y/(76*76) > 1:
		return 0
	case y > 32:
		return 0.25
	case y < -27:
		return 0.35
	}
	return 1
}

// A surface has the spot of each pixel of the skin.
type surface []spot

func newSurface() surface {
	s := make(surface, skinWidth*skinHeight)
	for i := range s {
		s[i] = spotAt(r2.Vec{X: float64(i % skinWidth), Y: float64(i / skinWidth)})
	}
	return s
}

// peel returns the skin of a head that is placed so in a view. What is turned away is grey.
func (s surface) peel(v *view, p rigid.Placement) *image.Gray {
	skin := image.NewGray(image.Rect(0, 0, skinWidth, skinHeight))
	toCamera := r3.Unit(p.Eye())
	for i := range s {
		level := 0.0
		if fade := s[i].facing(toCamera) / leastFacing; fade > 0 {
			level = min(fade, 1) * v.level(v.lens.Project(p.Apply(s[i].point)))
		}
		skin.Pix[i] = uint8(level + grey + 0.5)
	}
	return skin
}
