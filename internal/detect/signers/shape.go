package signers

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/gonum/spatial/r3"

	"povel/detect/face"
	"povel/internal/detect/rigid"
)

const (
	leftOuterEye, rightOuterEye = 4, 12
	eyeSpan                     = 90  // mm between those two
	eyeDepth                    = -70 // mm from the middle of the head to the inner corners
)

// A landmark is a numbered point and its depth, in mm behind the eyes' inner corners.
type landmark struct {
	number int
	depth  float64
}

// firmPoints lists the corners of the eyes, the nose and the temples.
func firmPoints() []landmark {
	return []landmark{
		{0, 0}, {8, 0}, {4, 12}, {12, 12}, {36, -8}, {47, -8}, {37, -13}, {46, -13}, {38, -17}, {45, -17},
		{39, -17}, {44, -17}, {40, -18}, {43, -18}, {41, -30}, {42, -30}, {89, -28},
		{68, 55}, {86, 55}, {69, 48}, {85, 48}, {70, 42}, {84, 42},
	}
}

// A shape is one signer's face at rest, from the front, in mm.
type shape points

// restingShape takes the median of many views, each levelled and scaled by its eyes.
func restingShape(views []points) *shape {
	var s shape
	xs, ys := make([]float64, len(views)), make([]float64, len(views))
	for i := range s {
		for j := range views {
			v := &views[j]
			across := r2.Sub(v[rightOuterEye], v[leftOuterEye])
			from := r2.Sub(v[i], r2.Add(v[leftOuterEye], r2.Scale(0.5, across)))
			scale := eyeSpan / r2.Norm2(across)
			xs[j], ys[j] = scale*r2.Dot(across, from), scale*r2.Cross(across, from)
		}
		slices.Sort(xs)
		slices.Sort(ys)
		s[i] = r2.Vec{X: xs[len(xs)/2], Y: ys[len(ys)/2]}
	}
	return &s
}

func (s *shape) at(l landmark) r3.Vec {
	return r3.Vec{X: s[l.number].X, Y: s[l.number].Y, Z: eyeDepth + l.depth}
}

// measure fills in the pose and action units of each frame.
func (s *shape) measure(frames []face.Frame, views []points) {
	lens, firm := rigid.NewLens(640, 480), firmPoints()
	matches := make([]rigid.Match, len(firm))
	for i := range frames {
		view := &views[i]
		for j, l := range firm {
			matches[j] = rigid.Match{Point: s.at(l), Seen: view[l.number], Weight: 1}
		}
		span := r2.Norm(r2.Sub(view[rightOuterEye], view[leftOuterEye]))
		if span < 1 {
			frames[i] = face.Frame{Time: frames[i].Time}
			continue
		}
		start := lens.Ray(view[36], lens.Focal*eyeSpan/span-eyeDepth)
		p := lens.Fit(rigid.Place(face.Pose{X: start.X, Y: start.Y, Z: start.Z}), matches, 6)
		frames[i].Pose = p.Pose()
		frames[i].Units = units(func(number int, depth float64) r2.Vec {
			rest := s.at(landmark{number, depth})
			eye, ray := p.Eye(), p.Unturn(lens.Ray(view[number], 1))
			now := r3.Add(eye, r3.Scale((rest.Z-eye.Z)/ray.Z, ray))
			return r2.Vec{X: now.X - rest.X, Y: now.Y - rest.Y}
		})
	}
}

// units derives the action units from how far points have moved on the face.
func units(moved func(number int, depth float64) r2.Vec) [face.NumUnits]float64 {
	left, right := moved(48, -15), moved(54, -15)
	return [...]float64{
		face.UpperLipRaise:      -moved(51, -30).Y,
		face.LowerLipDrop:       moved(57, -30).Y,
		face.LeftCornerStretch:  -left.X,
		face.LeftCornerRaise:    -left.Y,
		face.RightCornerStretch: right.X,
		face.RightCornerRaise:   -right.Y,
		face.RightBrowRaise:     -moved(27, -2).Y,
		face.LeftBrowRaise:      -moved(17, -2).Y,
		// No point lies on a cheek, but a rising cheek lifts the lower lid.
		face.RightCheekRaise: -moved(14, 2).Y,
		face.LeftCheekRaise:  -moved(6, 2).Y,
		face.RightEyeClose:   moved(10, 2).Y - moved(14, 2).Y,
		face.LeftEyeClose:    moved(2, 2).Y - moved(6, 2).Y,
	}
}
