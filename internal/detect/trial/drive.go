package trial

import (
	"math"
	"math/rand/v2"

	"povel/detect/face"
	"povel/detect/gesture"
)

// A move is something that the head does, as a change of pose over time.
type move struct {
	kind    gesture.Kind
	seconds float64
	at      func(t float64) face.Pose
}

// A driver draws moves at random.
type driver struct{ *rand.Rand }

// Drive generates a recording of so many moves. With gestures, about half are
// nods and shakes of many styles. The rest are looks, bumps and fidgeting.
func Drive(seed uint64, moves int, gestures bool) Recording {
	d := driver{rand.New(rand.NewPCG(seed, 1))}
	makers := []func() move{d.mirror, d.mirror, d.junction, d.glance, d.bump, d.fidget}
	if gestures {
		makers = append(makers, d.nod, d.nod, d.nod, d.dip, d.shake, d.shake)
	}
	return d.record(moves, makers)
}

// record strings moves together, as a tracker with some noise would see them.
func (d driver) record(moves int, makers []func() move) Recording {
	var r Recording
	now := 0.0
	for range moves {
		m, start := makers[d.IntN(len(makers))](), now+d.between(0.4, 1.2)
		if m.kind != gesture.None {
			r.Truth = append(r.Truth, gesture.Event{Kind: m.kind, Start: start, End: start + m.seconds})
		}
		noise, period := d.between(0.03, 0.3), 1/d.between(12, 30)
		for ; now < start+m.seconds; now += period {
			p := m.at(max(0, now-start))
			p.Y -= 1.5 * p.Pitch // the neck is below and behind the face
			p.Yaw += noise * d.NormFloat64()
			p.Pitch += noise * d.NormFloat64()
			p.Roll += noise * d.NormFloat64()
			r.Frames = append(r.Frames, face.Frame{Time: now, Tracked: true, Pose: p})
		}
	}
	return r
}

func (d driver) between(low, high float64) float64 { return low + (high-low)*d.Float64() }

// size draws small values as often as large ones.
func (d driver) size(low, high float64) float64 { return low * math.Pow(high/low, d.Float64()) }

func (d driver) sign() float64 { return float64(2*d.IntN(2) - 1) }

// ease goes smoothly from 0 to 1 as x does.
func ease(x float64) float64 {
	x = min(max(x, 0), 1)
	return x * x * (3 - 2*x)
}

// swing returns an oscillation of so many half cycles, which may die down.
func (d driver) swing(halves int, hertz float64) (seconds float64, at func(float64) float64) {
	seconds = float64(halves) / 2 / hertz
	decay, bias := d.between(0, 1), d.between(0, 1)*float64(d.IntN(2))
	return seconds, func(t float64) float64 {
		phase := 2 * math.Pi * hertz * t
		return math.Exp(-decay*t/seconds) * ease(t/0.15) * ease((seconds-t)/0.15) * (math.Sin(phase) + bias)
	}
}

// visit returns a way out, a stay and the way back.
func visit(out, stay, back float64) (seconds float64, at func(float64) float64) {
	return out + stay + back, func(t float64) float64 { return ease(t/out) - ease((t-out-stay)/back) }
}

// aside returns a slow turn that goes along with a gesture.
func (d driver) aside(seconds, most float64) func(float64) float64 {
	size := d.between(-most, most) * float64(d.IntN(2))
	_, at := visit(seconds/3, seconds/3, seconds/3)
	return func(t float64) float64 { return size * at(t) }
}

func (d driver) nod() move {
	hertz := d.size(1.2, 4)
	seconds, at := d.swing(int(2*hertz*d.between(0.9, 1.8)), hertz)
	size, stray, turn, lean := d.sign()*d.size(2, 14), d.between(-0.3, 0.3), d.aside(seconds, 12), d.aside(seconds, 5)
	return move{gesture.Nod, seconds, func(t float64) face.Pose {
		return face.Pose{Pitch: size * at(t), Yaw: stray*size*at(t) + turn(t), Roll: lean(t)}
	}}
}

// dip is a single nod.
func (d driver) dip() move {
	seconds, at := visit(d.between(0.25, 0.55), d.between(0, 0.3), d.between(0.25, 0.55))
	size, stray, lean := d.size(6, 16), d.between(-0.3, 0.3), d.between(-0.2, 0.2)
	return move{gesture.Nod, seconds, func(t float64) face.Pose {
		return face.Pose{Pitch: -size * at(t), Yaw: stray * size * at(t), Roll: lean * size * at(t)}
	}}
}

func (d driver) shake() move {
	hertz := d.size(1.1, 4)
	seconds, at := d.swing(max(3, int(2*hertz*d.between(0.9, 1.8))), hertz)
	size, stray, lean, tilt := d.sign()*d.size(3, 25), d.between(-0.3, 0.3), d.between(-0.3, 0.3), d.aside(seconds, 5)
	return move{gesture.Shake, seconds, func(t float64) face.Pose {
		return face.Pose{Yaw: size * at(t), Pitch: stray*size*at(t) + tilt(t), Roll: lean * size * at(t)}
	}}
}

// sweep is a long, even shake at any pace.
func (d driver) sweep() move {
	hertz, size := d.size(0.85, 4.5), d.size(4, 22)
	seconds := math.Ceil(2*hertz*1.8) / 2 / hertz
	return move{gesture.Shake, seconds, func(t float64) face.Pose { return face.Pose{Yaw: size * math.Sin(2*math.Pi*hertz*t)} }}
}

func (d driver) look(yaw, pitch, stay float64) move {
	seconds, at := visit(d.between(0.2, 0.5), stay, d.between(0.2, 0.5))
	lean := d.between(-0.15, 0.15)
	return move{gesture.None, seconds, func(t float64) face.Pose {
		return face.Pose{Yaw: yaw * at(t), Pitch: pitch * at(t), Roll: lean * yaw * at(t)}
	}}
}

func (d driver) mirror() move {
	yaw := d.size(15, 60)
	return d.look(d.sign()*yaw, yaw*d.between(-0.25, 0.35), d.between(0, 1.2))
}

// glance looks at the instruments or the console.
func (d driver) glance() move {
	return d.look(d.between(-25, 25), -d.between(10, 30), d.between(0.7, 1.5))
}

// junction looks one way and then the other.
func (d driver) junction() move {
	side := d.sign()
	first := d.look(side*d.between(25, 60), d.between(-5, 5), d.between(0.2, 0.8))
	second := d.look(-side*d.between(25, 60), d.between(-5, 5), d.between(0.2, 0.8))
	return move{gesture.None, first.seconds + second.seconds - 0.15, func(t float64) face.Pose {
		a, b := first.at(t), second.at(t-first.seconds+0.15)
		return face.Pose{Yaw: a.Yaw + b.Yaw, Pitch: a.Pitch + b.Pitch, Roll: a.Roll + b.Roll}
	}}
}

func (d driver) bump() move {
	seconds, at := d.swing(3+d.IntN(4), d.size(1.5, 6))
	lift, tilt, turn, lean := d.sign()*d.between(10, 30), d.between(-1.2, 1.2), d.between(-1, 1), d.between(-3, 3)
	return move{gesture.None, seconds, func(t float64) face.Pose {
		return face.Pose{Y: lift * at(t), Pitch: tilt * at(t), Yaw: turn * at(t), Roll: lean * at(t)}
	}}
}

// fidget is the small, slow motion of someone who talks.
func (d driver) fidget() move {
	seconds := d.between(1.5, 3)
	turn, tilt, lean := d.aside(seconds, 10), d.aside(seconds, 4), d.aside(seconds, 12)
	return move{gesture.None, seconds, func(t float64) face.Pose {
		return face.Pose{Yaw: turn(t), Pitch: tilt(t), Roll: lean(t)}
	}}
}
