package facetest

import (
	"image"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/spatial/r3"
)

// A Head is a skull and a nose, both ellipsoids, with a frontal portrait cast on
// them. Its size and its nose are on purpose not those that the tracker assumes.
type Head struct {
	portrait *image.Gray
	box      image.Rectangle
	parts    [2]ellipsoid
}

type ellipsoid struct{ centre, radii r3.Vec }

// boxSide is the mm that a face detector's box spans.
const boxSide = 160

// FromPortrait returns a head that wears the face in a box of a photograph. The
// seed picks its proportions.
func FromPortrait(portrait *image.Gray, box image.Rectangle, seed uint64) *Head {
	r := rand.New(rand.NewPCG(seed, 2))
	skull := r3.Vec{X: 72 + 12*r.Float64(), Y: 110 + 15*r.Float64(), Z: 82 + 18*r.Float64()}
	nose := ellipsoid{r3.Vec{Y: 6, Z: 4 - skull.Z}, r3.Vec{X: 16, Y: 24, Z: 18 + 8*r.Float64()}}
	return &Head{portrait, box, [2]ellipsoid{{radii: skull}, nose}}
}

// Drawn returns a head with a painted face, which needs no outside data.
func Drawn(seed uint64) *Head {
	const side = 280
	type blot struct{ x, y, width, height, level float64 }
	blots := []blot{{0, 2, 8, 22, 25}, {0, 46, 24, 4, -110}, {0, 60, 16, 4, -30}, {0, -105, 110, 34, -130}}
	for _, s := range []float64{-1, 1} {
		blots = append(blots, blot{31 * s, -19, 21, 13, -55}, blot{31 * s, -17, 12, 4, -35}, blot{31 * s, -17, 5, 5, -65},
			blot{32 * s, -36, 19, 4, -85}, blot{9 * s, 25, 7, 4, -90}, blot{19 * s, 18, 4, 9, -30},
			blot{38 * s, 10, 16, 13, 18}, blot{85 * s, 0, 22, 150, -80})
	}
	r := rand.New(rand.NewPCG(seed, 3))
	for range 60 { // freckles
		blots = append(blots, blot{150*r.Float64() - 75, 170*r.Float64() - 85, 3, 3, -25 * r.Float64()})
	}
	portrait := image.NewGray(image.Rect(0, 0, side, side))
	for i := range portrait.Pix {
		level := 175.0
		for _, b := range blots {
			u, v := (float64(i%side-side/2)-b.x)/b.width, (float64(i/side-side/2)-b.y)/b.height
			if d := u*u + v*v; d < 6 {
				level += b.level * math.Exp(-d)
			}
		}
		portrait.Pix[i] = toByte(level)
	}
	return FromPortrait(portrait, portrait.Rect.Inset((side-boxSide)/2), seed)
}

func toByte(level float64) uint8 { return uint8(min(max(int(level), 0), 255)) }

// hit returns where a ray first meets the head, and the surface's normal there.
func (h *Head) hit(eye, ray r3.Vec) (point, normal r3.Vec, ok bool) {
	nearest := math.Inf(1)
	for _, e := range h.parts {
		shrink := func(v r3.Vec) r3.Vec { return r3.Vec{X: v.X / e.radii.X, Y: v.Y / e.radii.Y, Z: v.Z / e.radii.Z} }
		from, along := shrink(r3.Sub(eye, e.centre)), shrink(ray)
		a, b := r3.Norm2(along), r3.Dot(from, along)
		if d := b*b - a*(r3.Norm2(from)-1); d > 0 {
			if t := (-b - math.Sqrt(d)) / a; t < nearest {
				nearest, ok = t, true
				point, normal = r3.Add(eye, r3.Scale(t, ray)), shrink(r3.Add(from, r3.Scale(t, along)))
			}
		}
	}
	return point, r3.Scale(1/math.Sqrt(r3.Norm2(normal)), normal), ok
}

// level returns the portrait's brightness at a point of the head, given an expression.
func (h *Head) level(p r3.Vec, m Moment) float64 {
	p.Y += m.Brows*ease((-20-p.Y)/8) - m.Jaw*ease((p.Y-44)/6)
	scale, size := float64(h.box.Dx())/boxSide, h.portrait.Rect.Size()
	x := min(max(float64(h.box.Min.X+h.box.Max.X)/2+p.X*scale, 0), float64(size.X-2))
	y := min(max(float64(h.box.Min.Y+h.box.Max.Y)/2+p.Y*scale, 0), float64(size.Y-2))
	fx, fy := x-float64(int(x)), y-float64(int(y))
	at := h.portrait.Pix[h.portrait.PixOffset(int(x), int(y)):]
	row := func(i int) float64 { return (1-fx)*float64(at[i]) + fx*float64(at[i+1]) }
	return (1-fy)*row(0) + fy*row(h.portrait.Stride)
}
