// Package rigid is the geometry of a rigid head before a pinhole camera. Space
// is in millimetres, with x to the right, y down and z away from the camera.
package rigid

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/gonum/spatial/r3"

	"povel/detect/face"
)

const degree = math.Pi / 180

// A Placement takes a point of the head to where the camera sees it.
type Placement struct {
	Axes   [3]r3.Vec // the head's x, y and z
	Origin r3.Vec
}

// Place returns the placement of a head that pitches, then yaws, then rolls.
func Place(p face.Pose) Placement {
	sy, cy := math.Sincos(-p.Yaw * degree)
	sp, cp := math.Sincos(-p.Pitch * degree)
	sr, cr := math.Sincos(p.Roll * degree)
	return Placement{
		Axes: [3]r3.Vec{
			{X: cr * cy, Y: sr * cy, Z: -sy},
			{X: cr*sy*sp - sr*cp, Y: sr*sy*sp + cr*cp, Z: cy * sp},
			{X: cr*sy*cp + sr*sp, Y: sr*sy*cp - cr*sp, Z: cy * cp},
		},
		Origin: r3.Vec{X: p.X, Y: p.Y, Z: p.Z},
	}
}

// Pose is the inverse of Place.
func (p Placement) Pose() face.Pose {
	x, y, z := p.Axes[0], p.Axes[1], p.Axes[2]
	return face.Pose{
		X: p.Origin.X, Y: p.Origin.Y, Z: p.Origin.Z,
		Yaw:   math.Atan2(x.Z, math.Hypot(x.X, x.Y)) / degree,
		Pitch: -math.Atan2(y.Z, z.Z) / degree,
		Roll:  math.Atan2(x.Y, x.X) / degree,
	}
}

// Turn takes a direction of the head to the camera's space.
func (p *Placement) Turn(v r3.Vec) r3.Vec {
	a := &p.Axes
	return r3.Vec{
		X: a[0].X*v.X + a[1].X*v.Y + a[2].X*v.Z,
		Y: a[0].Y*v.X + a[1].Y*v.Y + a[2].Y*v.Z,
		Z: a[0].Z*v.X + a[1].Z*v.Y + a[2].Z*v.Z,
	}
}

// Unturn is the inverse of Turn.
func (p *Placement) Unturn(v r3.Vec) r3.Vec {
	return r3.Vec{X: r3.Dot(p.Axes[0], v), Y: r3.Dot(p.Axes[1], v), Z: r3.Dot(p.Axes[2], v)}
}

// Apply takes a point of the head to the camera's space.
func (p *Placement) Apply(v r3.Vec) r3.Vec { return r3.Add(p.Turn(v), p.Origin) }

// Eye returns where the camera is, in the head's space.
func (p *Placement) Eye() r3.Vec { return p.Unturn(r3.Scale(-1, p.Origin)) }

// A Lens projects the camera's space onto a picture, in pixels.
type Lens struct {
	Focal  float64
	Centre r2.Vec
}

// NewLens returns a lens of ordinary angle, 53° across, for a size of picture.
func NewLens(width, height int) Lens {
	return Lens{float64(max(width, height)), r2.Vec{X: float64(width-1) / 2, Y: float64(height-1) / 2}}
}

// Project returns where a point shows in the picture.
func (l Lens) Project(v r3.Vec) r2.Vec {
	s := l.Focal / v.Z
	return r2.Vec{X: l.Centre.X + s*v.X, Y: l.Centre.Y + s*v.Y}
}

// Ray returns the point at depth z that shows at a place in the picture.
func (l Lens) Ray(at r2.Vec, z float64) r3.Vec {
	return r3.Vec{X: (at.X - l.Centre.X) * z / l.Focal, Y: (at.Y - l.Centre.Y) * z / l.Focal, Z: z}
}
