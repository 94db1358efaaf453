package audio

import (
	"math"

	"gonum.org/v1/gonum/blas/gonum"
)

// The low-pass filter is a Kaiser-windowed sinc: flat to 90% of the lower
// Nyquist frequency, and 80 dB down from that frequency on.
const (
	filterReach = 52   // to each side, in samples at the lower rate
	cutoff      = 0.95 // of the lower Nyquist frequency
	kaiserBeta  = 8
	maxPhases   = 1024 // common rates need fewer; an odd rate takes the phase just before
)

// A resampler changes the rate of a stream with a polyphase filter. It adds no
// delay, and how the stream is cut into calls does not change the result.
type resampler struct {
	up, down     int // an input sample is up ticks long, an output sample down
	taps, phases int
	filters      []float32 // taps for each phase
	pending      []float32 // input, from the first tap of the next output sample
	tick         int       // where that sample lies, counted from pending's centre tap
	out          []float32
}

func newResampler(from, to int) *resampler {
	common := from
	for rest := to; rest != 0; {
		common, rest = rest, common%rest
	}
	stretch := max(1, float64(from)/float64(to))
	reach := int(math.Ceil(filterReach * stretch))
	r := &resampler{up: to / common, down: from / common, taps: 2 * reach, pending: make([]float32, reach-1)}
	r.phases = min(r.up, maxPhases)
	r.filters = make([]float32, 0, r.phases*r.taps)
	band, peak := cutoff/stretch, besselI0(kaiserBeta)
	for phase := range r.phases {
		for tap := range r.taps {
			t := float64(tap-(reach-1)) - float64(phase)/float64(r.phases)
			edge := t / float64(reach)
			window := besselI0(kaiserBeta*math.Sqrt(1-edge*edge)) / peak
			r.filters = append(r.filters, float32(band*sinc(band*t)*window))
		}
	}
	return r
}

func sinc(x float64) float64 {
	if x == 0 {
		return 1
	}
	return math.Sin(math.Pi*x) / (math.Pi * x)
}

func besselI0(x float64) float64 {
	sum, term := 1.0, 1.0
	for k := 1.0; term > 1e-9*sum; k++ {
		term *= x * x / (4 * k * k)
		sum += term
	}
	return sum
}

// feed returns the output that the input so far settles; it is valid until the next call.
func (r *resampler) feed(samples []float32) []float32 {
	r.pending = append(r.pending, samples...)
	r.out = r.out[:0]
	for ; r.tick/r.up+r.taps <= len(r.pending); r.tick += r.down {
		filter := r.filters[r.tick%r.up*r.phases/r.up*r.taps:]
		r.out = append(r.out, clip(gonum.Implementation{}.Sdot(r.taps, filter, 1, r.pending[r.tick/r.up:], 1)))
	}
	r.pending = r.pending[:copy(r.pending, r.pending[r.tick/r.up:])]
	r.tick %= r.up
	return r.out
}

// flush returns the output up to the end of the input.
func (r *resampler) flush() []float32 { return r.feed(make([]float32, r.taps/2)) }

// Resampler returns a function that takes a stream at one rate, piece by piece, and
// gives it at another. What it returns is valid until the next call.
func Resampler(from, to int) func([]float32) []float32 { return newResampler(from, to).feed }
