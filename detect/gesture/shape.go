package gesture

import "math"

const (
	leastStroke = 2.0 // degrees
	leastNod    = 4.0
	widestNod   = 40.0
	widestShake = 60.0
	// A nod swings the head on the neck, by about 2 mm a degree. A bump in the
	// road lifts it much more than it tilts it.
	mostLift = 3.5
)

// shapes says which gestures a motion could be. A nod goes down and up, or up and
// down. A shake needs a third stroke, which a look in the mirror does not have.
func shapes(history *[span + 1]sample) (could [NumKinds]bool) {
	turn, tilt := extent(history, yaw), extent(history, pitch)
	could[Nod] = leastNod < tilt && tilt < widestNod && turn < 3*tilt && extent(history, height) < mostLift*tilt &&
		strokes(history, pitch, max(leastStroke, tilt/5)) >= 2
	could[Shake] = turn < widestShake && tilt < 1.5*turn &&
		strokes(history, yaw, max(leastStroke, turn/6)) >= 3
	return could
}

func extent(history *[span + 1]sample, signal int) float64 {
	low, high := math.Inf(1), math.Inf(-1)
	for i := range history {
		low, high = min(low, history[i][signal]), max(high, history[i][signal])
	}
	return high - low
}

// strokes counts the moves of at least a size that go each against the last.
func strokes(history *[span + 1]sample, signal int, size float64) (n int) {
	low, high, direction := history[0][signal], history[0][signal], 0
	for i := range history {
		x := history[i][signal]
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
