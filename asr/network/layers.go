package network

import (
	"math"
	"slices"

	"povel/internal/kernel"
)

// linear is a matrix of int8 with a scale and a bias for each output.
type linear struct {
	matrix      *kernel.Packed[int8]
	scale, bias []float32
}

// apply fills dst with the results for inputs that start stride apart in x.
func (l *linear) apply(dst, x []float32, stride int) {
	rows := len(l.bias)
	l.matrix.ApplyStrided(dst, rows, x, stride, len(dst)/rows)
	scale := l.scale[:rows]
	for out := range slices.Chunk(dst, rows) {
		out = out[:rows]
		for i, bias := range l.bias {
			out[i] = out[i]*scale[i] + bias
		}
	}
}

// norm is layer normalisation.
type norm struct{ gain, bias []float32 }

func (n *norm) apply(dst, x *frames) {
	gain, bias := n.gain[:width], n.bias[:width]
	for start := 0; start < len(x); start += width {
		in, out := x[start:][:width], dst[start:][:width]
		var sum, squares float64
		for _, v := range in {
			sum += float64(v)
			squares += float64(v) * float64(v)
		}
		mean := sum / width
		scale := float32(1 / math.Sqrt(squares/width-mean*mean+1e-5))
		for i, v := range in {
			out[i] = (v-float32(mean))*scale*gain[i] + bias[i]
		}
	}
}

const (
	geluLimit = 8 // beyond ±geluLimit, GELU is x or 0
	geluSteps = 128
)

// geluTable holds the normal distribution function, geluSteps values to the
// unit. Interpolating in it is ten times as fast as math.Erf, and within 1e-5.
type geluTable [2*geluLimit*geluSteps + 2]float32

func newGELUTable() *geluTable {
	var t geluTable
	for i := range t {
		t[i] = float32(0.5 * math.Erfc((geluLimit-float64(i)/geluSteps)/math.Sqrt2))
	}
	return &t
}

func (t *geluTable) apply(x []float32) {
	for i, v := range x {
		if v > -geluLimit && v < geluLimit {
			at := (v + geluLimit) * geluSteps
			below := int(at)
			x[i] = v * (t[below] + (t[below+1]-t[below])*(at-float32(below)))
		} else {
			x[i] = max(v, 0)
		}
	}
}

// negligible is the log of a share that adds nothing to a float32 sum. Leaving
// such shares out also avoids denormal numbers, which are slow.
const negligible = -17

func softmax(x []float32) {
	top, sum := slices.Max(x), float32(0)
	for i, v := range x {
		x[i] = 0
		if v-top > negligible {
			x[i] = float32(math.Exp(float64(v - top)))
			sum += x[i]
		}
	}
	scale := 1 / sum
	for i := range x {
		x[i] *= scale
	}
}

func logSoftmax(x []float32) {
	top, sum := slices.Max(x), 0.0
	for _, v := range x {
		sum += math.Exp(float64(v - top))
	}
	total := top + float32(math.Log(sum))
	for i := range x {
		x[i] -= total
	}
}

func add(dst, x []float32) {
	dst = dst[:len(x)]
	for i, v := range x {
		dst[i] += v
	}
}
