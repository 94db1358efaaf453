package gesture

import "math"

const (
	leastStroke = 2.0 // degrees
	leastNod    = 4.0
	deepestDip  = 17.0 // one that goes deeper, and only once, is a look at the console
	widestNod   = 40.0
	widestShake = 60.0
	// A gesture swings the head on the neck, by up to 2 mm a degree. A bump in the
	// road shifts it much more than it turns it.
	mostShift = 3.5
)

// shapes says which gestures a motion could be. A nod goes there and back. A
// shake needs a third stroke, which a look in the mirror does not have.
func shapes(motion []sample) (could [NumKinds]bool) {
	turn, tilt := extent(motion, yaw), extent(motion, pitch)
	turns := strokes(motion, yaw, max(leastStroke, turn/6))
	could[Shake] = turns >= 3 && tilt < 1.5*turn && turn < widestShake && extent(motion, side) < mostShift*turn
	tilts := strokes(motion, pitch, max(leastStroke, tilt/5))
	could[Nod] = (tilts >= 3 || tilts == 2 && tilt < deepestDip) &&
		leastNod < tilt && tilt < widestNod && turn < 3*tilt && extent(motion, height) < mostShift*tilt
	return could
}

func extent(motion []sample, signal int) float64 {
	low, high := math.Inf(1), math.Inf(-1)
	for i := range motion {
		low, high = min(low, motion[i][signal]), max(high, motion[i][signal])
	}
	return high - low
}

// strokes counts the moves of at least a size that go each against the last.
func strokes(motion []sample, signal int, size float64) (n int) {
	low, high, direction := motion[0][signal], motion[0][signal], 0
	for i := range motion {
		x := motion[i][signal]
		low, high = min(low, x), max(high, x)
		switch {
		case direction <= 0 && x-low >= size:
			n, direction, high = n+1, 1, x
		case direction >= 0 && high-x >= size:
			n, direction, low = n+1, -1, x
		}
	}
	return n
}
