package track

import (
	"image"

	"gonum.org/v1/gonum/spatial/r2"

	"povel/detect/face"
)

// restSpeed is how fast, in mm/s, the face at rest moves toward the present face.
// So it follows the median, and forgets an expression that a key frame caught.
const restSpeed = 0.4

// moved returns how far, in mm, points of the skin have moved. One that was lost has not.
func (t *Tracker) moved(before, after *image.Gray, points []r2.Vec) []r2.Vec {
	const farthest = 20
	moves := t.optics.Flow(before, after, points, 1)
	for i, to := range moves {
		if moves[i] = r2.Scale(skinStep, r2.Sub(to, points[i])); !(r2.Norm(moves[i]) < farthest) {
			moves[i] = r2.Vec{}
		}
	}
	return moves
}

// flowPoints returns the middles of the cells of face.Frame.Flow.
func flowPoints() (points []r2.Vec) {
	for _, y := range [face.FlowRows]float64{-36, -15, 22, 52} {
		for _, x := range [face.FlowColumns]float64{-30, 0, 30} {
			points = append(points, skinPoint(x, y))
		}
	}
	return points
}

// flow compares two skins, from which the head's motion is already gone.
func (t *Tracker) flow(before, after *image.Gray, seconds float64) (flow [2 * face.FlowRows * face.FlowColumns]float64) {
	for i, move := range t.moved(before, after, flowPoints()) {
		flow[2*i], flow[2*i+1] = move.X/seconds, move.Y/seconds
	}
	return flow
}

// units measures the action units against a key.
func (t *Tracker) units(k *key, skin *image.Gray, seconds float64) (units [face.NumUnits]float64) {
	up, down, left, right := r2.Vec{Y: -1}, r2.Vec{Y: 1}, r2.Vec{X: -1}, r2.Vec{X: 1}
	muscles := [face.NumUnits]struct{ at, pull r2.Vec }{
		face.UpperLipRaise:      {skinPoint(0, 36), up},
		face.LowerLipDrop:       {skinPoint(0, 60), down},
		face.LeftCornerStretch:  {skinPoint(-27, 46), left},
		face.LeftCornerRaise:    {skinPoint(-27, 46), up},
		face.RightCornerStretch: {skinPoint(27, 46), right},
		face.RightCornerRaise:   {skinPoint(27, 46), up},
		face.RightBrowRaise:     {skinPoint(30, -40), up},
		face.LeftBrowRaise:      {skinPoint(-30, -40), up},
		face.RightCheekRaise:    {skinPoint(34, 10), up},
		face.LeftCheekRaise:     {skinPoint(-34, 10), up},
		face.RightEyeClose:      {skinPoint(32, -16), down},
		face.LeftEyeClose:       {skinPoint(-32, -16), down},
	}
	points := make([]r2.Vec, len(muscles))
	for i, m := range muscles {
		points[i] = m.at
	}
	for i, move := range t.moved(k.skin, skin, points) {
		units[i] = r2.Dot(move, muscles[i].pull) - k.rest[i]
		k.rest[i] += min(max(units[i], -restSpeed*seconds), restSpeed*seconds)
	}
	return units
}
