package prosody

import (
	"math"
	"math/cmplx"

	"gonum.org/v1/gonum/floats"

	"povel/internal/audio"
)

// Five formants up to 5500 Hz, as Praat looks for by default.
const (
	formantRate   = 11000
	poles         = 10
	formantHop    = formantRate / 100
	formantWindow = 550
	lowestFormant = 50
	emphasisFrom  = 50 // Hz
)

// A formantFinder holds the sound of the frames that wait for their pitch, since only voiced ones have a formant.
type formantFinder struct {
	resample    func([]float32) []float32
	samples     []float64 // pre-emphasised, from the start of the oldest frame's window
	oldest      int
	last        float64
	gauss       [formantWindow]float64
	ahead, back [formantWindow]float64
	roots       [poles]complex128 // of the frame before, which are near the next one's
}

func newFormantFinder() *formantFinder {
	f := &formantFinder{resample: audio.Resampler(audio.Rate, formantRate), samples: make([]float64, formantWindow/2)}
	for i := range f.gauss {
		x := (float64(i) - (formantWindow-1)/2.0) / (formantWindow + 1)
		f.gauss[i] = math.Exp(-48*x*x) - math.Exp(-12)
	}
	f.forgetRoots()
	return f
}

func (f *formantFinder) forgetRoots() {
	for i := range f.roots {
		f.roots[i] = cmplx.Rect(0.9, 2*math.Pi*(float64(i)+0.4)/poles)
	}
}

func (f *formantFinder) feed(samples []float32) {
	emphasis := math.Exp(-2 * math.Pi * emphasisFrom / formantRate)
	for _, v := range f.resample(samples) {
		f.samples = append(f.samples, float64(v)-emphasis*f.last)
		f.last = float64(v)
	}
}

func (f *formantFinder) has(frame int) bool {
	return (frame-f.oldest)*formantHop+formantWindow <= len(f.samples)
}

func (f *formantFinder) next() { f.samples, f.oldest = f.samples[formantHop:], f.oldest+1 }

// first returns the lowest resonance of the oldest frame, or 0.
func (f *formantFinder) first() (lowest float64) {
	if !f.findRoots(f.burg()) {
		f.forgetRoots()
		return 0
	}
	for _, z := range f.roots {
		if hz := cmplx.Phase(z) * formantRate / (2 * math.Pi); hz > lowestFormant && hz < formantRate/2-lowestFormant && (lowest == 0 || hz < lowest) {
			lowest = hz
		}
	}
	return lowest
}

// burg returns the coefficients of the prediction error filter, from the leading 1 on.
func (f *formantFinder) burg() (a [poles + 1]float64) {
	ahead, back := f.ahead[:], f.back[:]
	copy(back, floats.MulTo(ahead, f.samples[:formantWindow], f.gauss[:]))
	a[0] = 1
	for m := 1; m <= poles; m++ {
		ahead, back = ahead[1:], back[:len(ahead)-1]
		k := -2 * floats.Dot(ahead, back) / (floats.Dot(ahead, ahead) + floats.Dot(back, back) + 1e-30)
		for i, v := range ahead {
			ahead[i], back[i] = v+k*back[i], back[i]+k*v
		}
		for i, old := 1, a; i <= m; i++ {
			a[i] += k * old[m-i]
		}
	}
	return a
}

// findRoots runs Aberth's iteration, and reports whether it settled.
func (f *formantFinder) findRoots(a [poles + 1]float64) bool {
	for i := range f.roots {
		f.roots[i] *= complex(1, 0.01) // a real guess could never turn complex
	}
	for range 50 {
		var moved float64
		for i, z := range f.roots {
			var value, slope, repulsion complex128
			for _, c := range a {
				value, slope = value*z+complex(c, 0), slope*z+value
			}
			for j, other := range f.roots {
				if j != i {
					repulsion += inverse(z - other)
				}
			}
			step := value * inverse(slope-value*repulsion)
			f.roots[i] -= step
			moved += real(step)*real(step) + imag(step)*imag(step)
		}
		if moved < 1e-8 {
			return true
		}
	}
	return false
}

// inverse is several times quicker than the language's careful division.
func inverse(z complex128) complex128 {
	scale := 1 / (real(z)*real(z) + imag(z)*imag(z))
	return complex(real(z)*scale, -imag(z)*scale)
}
