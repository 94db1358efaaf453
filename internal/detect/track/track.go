// Package track follows a head through grey pictures from one camera.
//
// The Viola-Jones detector places an ellipsoid on the face. From then on optical
// flow carries its corners from frame to frame, and RANSAC finds the rigid motion
// that most of them share. Key frames pull the pose back from drifting, and tell
// when it is lost and when it is found again. The motion that the pose does not
// explain is that of the face's muscles.
package track

import (
	"image"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/gonum/spatial/r3"

	"povel/detect/face"
	"povel/internal/detect/rigid"
)

// Optics are the image operations that the tracker takes from a vision library.
type Optics interface {
	// Faces finds frontal faces of at least so many pixels across.
	Faces(img *image.Gray, smallest int) []image.Rectangle
	// Corners finds points that are good to follow, best first.
	Corners(img *image.Gray) []r2.Vec
	// Flow returns where points have gone, by Lucas-Kanade on the picture and on
	// so many halvings of it. A point that is lost goes far outside the picture.
	Flow(from, to *image.Gray, points []r2.Vec, levels int) []r2.Vec
}

const (
	stepTolerance = 4.0  // mm
	fairShare     = 0.35 // of corners that bear out a pose
	goodShare     = 0.55 // and that make it fit for a key, or end a search
	pullSeconds   = 0.12 // in which a key takes out most of an error

	longestDoubt = 1.0  // seconds of following a head that no key bears out
	eagerSeconds = 2.0  // after a loss, in which every frame is searched
	searchPeriod = 0.25 // seconds between later searches
	strangeFinds = 3    // of a face that no key knows, after which the keys are dropped
	turnStep     = 8.0  // degrees
	clearlyMore  = 0.12 // symmetrical
)

// A Tracker follows one head. It is not safe for concurrent use.
type Tracker struct {
	optics  Optics
	surface surface
	random  *rand.Rand
	keys    []*key // the first sets what zero rotation is
	size    image.Point

	symmetry float64      // of the first key
	compared map[int]bool // the turns of the head that were compared with it

	tracked bool
	pose    rigid.Placement // the last one known
	key     *key
	view    *view
	skin    *image.Gray

	time, confirmed, searched float64
	strangers                 int
}

// New returns a Tracker that has not yet seen a face.
func New(optics Optics) *Tracker {
	return &Tracker{optics: optics, surface: newSurface(), random: rand.New(rand.NewPCG(1, 1))}
}

// Track takes the next picture, whose bounds start at zero, and its time in
// seconds. It does not keep the picture.
func (t *Tracker) Track(picture *image.Gray, time float64) face.Frame {
	if size := picture.Rect.Size(); size != t.size {
		t.size, t.keys, t.tracked = size, nil, false
	}
	seconds, before := max(time-t.time, 1e-3), t.skin
	t.time = time
	followed := t.tracked && t.follow(picture, seconds)
	if t.tracked = followed || t.search(picture); !t.tracked {
		return face.Frame{Time: time}
	}
	followed = followed && !t.improveFirstKey(picture)
	frame := face.Frame{Time: time, Tracked: true, Fresh: !followed, Pose: t.pose.Pose(), Units: t.units(t.key, t.skin, seconds)}
	if followed {
		frame.Flow = t.flow(before, t.skin, seconds)
	}
	return frame
}

// follow moves the pose on from the last picture, and reports whether it could.
func (t *Tracker) follow(picture *image.Gray, seconds float64) bool {
	v := newView(picture, t.view.area, t.view.shrink)
	p, stepShare := t.step(v)
	k := t.bestKey(p)
	held, share := t.register(v, p, k, 1)
	switch {
	case share >= fairShare && stepShare >= fairShare:
		p, t.confirmed = mix(p, held, 1-math.Exp(-seconds/pullSeconds)), t.time
	case share >= fairShare:
		p, t.confirmed = held, t.time
	case stepShare < fairShare || t.time-t.confirmed > longestDoubt:
		return false
	}
	if !t.accept(picture, v, p, k) {
		return false
	}
	if share >= goodShare && t.wantsKey(held) {
		t.addKey(t.surface.peel(v, held), held, k.steps+1).rest = k.rest
	}
	return true
}

// step finds the rigid motion between the last view and this one.
func (t *Tracker) step(v *view) (rigid.Placement, float64) {
	corners := t.key.visible(t.pose)
	from := make([]r2.Vec, len(corners))
	for i, at := range corners {
		from[i] = v.lens.Project(t.pose.Apply(spotAt(at).point))
	}
	var matches []rigid.Match
	for i, to := range t.optics.Flow(t.view.Gray, v.Gray, from, 3) {
		if likeness(t.view.Gray, from[i], v.Gray, to) > leastLike {
			matches = append(matches, rigid.Match{Point: spotAt(corners[i]).point, Seen: to, Weight: firmness(corners[i])})
		}
	}
	return t.settle(v, t.pose, matches, len(corners), stepTolerance)
}

// accept makes a placement the present one, unless no head in the picture could have it.
func (t *Tracker) accept(picture *image.Gray, v *view, p rigid.Placement, k *key) bool {
	lens := lensOf(picture)
	at, across := lens.Project(p.Origin), boxSide*lens.Focal/p.Origin.Z
	if !image.Pt(int(at.X), int(at.Y)).In(picture.Rect) || across < detectorSide/2 || across > lens.Focal {
		return false
	}
	if !v.suits(p) {
		v = viewAround(picture, p)
	}
	t.pose, t.key, t.view, t.skin = p, k, v, t.surface.peel(v, p)
	return true
}

// search looks for a lost head: first where it was, then everywhere.
func (t *Tracker) search(picture *image.Gray) bool {
	eager := t.time-t.confirmed < eagerSeconds || t.strangers > 0
	if !eager && t.time-t.searched < searchPeriod {
		return false
	}
	t.searched = t.time
	if t.recognise(picture, t.pose) {
		return true
	}
	p, found := t.detect(picture, picture.Rect, min(t.size.X, t.size.Y)/smallestFace)
	switch {
	case !found:
		t.strangers = 0
		return false
	case t.recognise(picture, p.Placement):
		return true
	}
	t.strangers++
	return (len(t.keys) == 0 || t.strangers >= strangeFinds) && t.begin(picture, p)
}

// recognise reports whether a key knows the face near a placement, and if so goes on from there.
func (t *Tracker) recognise(picture *image.Gray, p rigid.Placement) bool {
	if len(t.keys) == 0 {
		return false
	}
	v := viewAround(picture, p)
	p, share := t.register(v, p, t.bestKey(p), 2)
	if share == 0 {
		return false
	}
	k := t.bestKey(p)
	if p, share = t.register(v, p, k, 1); share < goodShare {
		return false
	}
	t.confirmed, t.strangers = t.time, 0
	return t.accept(picture, v, p, k)
}

// begin drops the keys and starts again from a detected face.
func (t *Tracker) begin(picture *image.Gray, s sighting) bool {
	v := viewAround(picture, s.Placement)
	t.keys, t.confirmed, t.strangers = nil, t.time, 0
	t.symmetry, t.compared = s.symmetry, map[int]bool{0: true}
	return t.accept(picture, v, s.Placement, t.addKey(t.surface.peel(v, s.Placement), s.Placement, 0))
}

// improveFirstKey looks once at each new turn of the head, and starts again if it
// is clearly more frontal than the first key. It reports whether it did.
func (t *Tracker) improveFirstKey(picture *image.Gray) bool {
	turn := int(math.Asin(r3.Unit(t.pose.Eye()).X) / degree / turnStep)
	if t.compared[turn] {
		return false
	}
	t.compared[turn] = true
	s, found := t.detect(picture, t.view.area, t.view.area.Dx()*2/5)
	return found && s.symmetry > t.symmetry+clearlyMore && t.begin(picture, s)
}

// mix returns the placement that is a share of the way from a to b.
func mix(a, b rigid.Placement, share float64) rigid.Placement {
	between := func(u, v r3.Vec) r3.Vec { return r3.Add(u, r3.Scale(share, r3.Sub(v, u))) }
	x := r3.Unit(between(a.Axes[0], b.Axes[0]))
	z := r3.Unit(r3.Cross(x, between(a.Axes[1], b.Axes[1])))
	return rigid.Placement{Axes: [3]r3.Vec{x, r3.Cross(z, x), z}, Origin: between(a.Origin, b.Origin)}
}

// Mesh returns lines across the face as it lies in the last picture, and the
// corners that were followed. Both are empty if no face is tracked.
func (t *Tracker) Mesh() (lines [][2]image.Point, corners []image.Point) {
	if !t.tracked {
		return nil, nil
	}
	lens, toCamera := rigid.NewLens(t.size.X, t.size.Y), r3.Unit(t.pose.Eye())
	show := func(at r2.Vec) image.Point {
		p := lens.Project(t.pose.Apply(spotAt(at).point))
		return image.Pt(int(p.X+0.5), int(p.Y+0.5))
	}
	const cell, reach = 15, 75
	for a := -reach; a <= reach; a += 2 * cell {
		for b := -reach; b < reach; b += cell {
			u, v := float64(a), float64(b)
			for _, ends := range [][2]r2.Vec{{skinPoint(u, v), skinPoint(u, v+cell)}, {skinPoint(v, u), skinPoint(v+cell, u)}} {
				if spotAt(ends[0]).facing(toCamera) > 0 && spotAt(ends[1]).facing(toCamera) > 0 {
					lines = append(lines, [2]image.Point{show(ends[0]), show(ends[1])})
				}
			}
		}
	}
	for _, at := range t.key.visible(t.pose) {
		corners = append(corners, show(at))
	}
	return lines, corners
}
