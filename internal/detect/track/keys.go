package track

import (
	"image"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/gonum/spatial/r3"

	"povel/detect/face"
	"povel/internal/detect/rigid"
)

const (
	keySpacing   = 14.0 // degrees between key frames
	keyPenalty   = 6.0  // degrees that a key counts as farther for each of its steps
	leastLike    = 0.55 // the correlation of patches that show the same thing
	keyTolerance = 3.0  // mm

	mostKeys     = 64
	mostCorners  = 48
	leastMatches = 10
)

// A key is the skin as it once looked from one direction. Poses are measured
// against keys, so errors do not add up from frame to frame.
type key struct {
	skin     *image.Gray
	toCamera r3.Vec
	corners  []r2.Vec
	steps    int // keys between it and the first, each of which added an error
	rest     [face.NumUnits]float64
}

func (t *Tracker) addKey(skin *image.Gray, p rigid.Placement, steps int) *key {
	k := &key{skin: skin, toCamera: r3.Unit(p.Eye()), steps: steps}
	for _, at := range t.optics.Corners(skin) {
		if len(k.corners) < mostCorners && firmness(at) > 0 && spotAt(at).facing(k.toCamera) > 2*leastFacing {
			k.corners = append(k.corners, at)
		}
	}
	t.keys = append(t.keys, k)
	return k
}

// angle returns the degrees between the key's direction and that of a placement.
func (k *key) angle(p rigid.Placement) float64 {
	return math.Acos(min(1, r3.Cos(k.toCamera, p.Eye()))) * 180 / math.Pi
}

// bestKey prefers a near key, and one that is few steps from the first.
func (t *Tracker) bestKey(p rigid.Placement) *key {
	cost := func(k *key) float64 { return k.angle(p) + keyPenalty*float64(k.steps) }
	best := t.keys[0]
	for _, k := range t.keys {
		if cost(k) < cost(best) {
			best = k
		}
	}
	return best
}

// wantsKey reports whether the head is seen from a new direction.
func (t *Tracker) wantsKey(p rigid.Placement) bool {
	return len(t.keys) < mostKeys && !slices.ContainsFunc(t.keys, func(k *key) bool { return k.angle(p) < keySpacing })
}

// register corrects a placement against a key, and returns the share of the key's
// corners that bear it out. Each level doubles the error that it can correct.
func (t *Tracker) register(v *view, p rigid.Placement, k *key, levels int) (rigid.Placement, float64) {
	skin, corners := t.surface.peel(v, p), k.visible(p)
	var matches []rigid.Match
	for i, to := range t.optics.Flow(k.skin, skin, corners, levels) {
		if from := corners[i]; likeness(k.skin, from, skin, to) > leastLike {
			seen := v.lens.Project(p.Apply(spotAt(to).point))
			matches = append(matches, rigid.Match{Point: spotAt(from).point, Seen: seen, Weight: firmness(from)})
		}
	}
	return t.settle(v, p, matches, len(corners), keyTolerance)
}

// visible returns the corners that face the camera.
func (k *key) visible(p rigid.Placement) (corners []r2.Vec) {
	toCamera := r3.Unit(p.Eye())
	for _, at := range k.corners {
		if spotAt(at).facing(toCamera) > leastFacing {
			corners = append(corners, at)
		}
	}
	return corners
}

// settle returns the placement that most matches agree on within so many mm, and
// their share of those that were tried. The share is 0 if there is no such placement.
func (t *Tracker) settle(v *view, p rigid.Placement, matches []rigid.Match, tried int, mm float64) (rigid.Placement, float64) {
	next, agree := v.lens.Ransac(p, matches, v.pixels(p, mm), t.random)
	if growth := p.Origin.Z / next.Origin.Z; agree < leastMatches || !(0.75 < growth && growth < 1.33) {
		return p, 0
	}
	return next, float64(agree) / float64(tried)
}
