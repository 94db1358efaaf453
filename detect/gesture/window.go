package gesture

import (
	"math"
	"math/cmplx"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/dsp/window"
	"gonum.org/v1/gonum/stat"

	"povel/detect/face"
)

const (
	rate = 25.0 // samples a second, whatever the camera gives
	span = 32   // samples in a window
	hop  = 2    // samples between windows
	bins = 7    // of each spectrum are kept: up to 4.7 Hz

	// NumFeatures is the length of Window.Features.
	NumFeatures = 3*bins + 2

	// Delay is how long, in seconds, after its middle a window is complete.
	Delay = span / 2 / rate

	stillVariance = 0.1  // of a spectrum of speeds in degrees a sample
	longestGap    = 0.25 // seconds between frames that still show one motion
)

// The signals that are sampled.
const (
	yaw = iota
	pitch
	roll
	height
	side
	blindness // grows while the head is not seen
	numSignals
)

type sample [numSignals]float64

// A Window is 1.28 s of the head's motion.
type Window struct {
	Time     float64   // of its middle
	Features []float64 // nil if the head is still
	could    [NumKinds]bool
}

// Could reports whether the motion has the bare shape of a gesture, which no
// amount of learning overrules.
func (w Window) Could(k Kind) bool { return w.could[k] }

// A Framer cuts frames into windows.
type Framer struct {
	fft      *fourier.FFT
	last     face.Frame
	started  bool
	next     float64 // the time of the next sample
	count    int
	position sample // the sum of all steps while tracked
	history  [span + 1]sample
}

// NewFramer returns a Framer before which the head has been still.
func NewFramer() *Framer { return &Framer{fft: fourier.NewFFT(span)} }

// Feed takes the next frame and returns the windows that it completes. A head
// that is not tracked counts as still.
func (f *Framer) Feed(frame face.Frame) (windows []Window) {
	gap := frame.Time - f.last.Time
	if !f.started || gap < 0 {
		f.started, f.last, f.next = true, frame, frame.Time+1/rate
		return nil
	}
	step := sample{blindness: 1}
	if a, b := f.last.Pose, frame.Pose; f.last.Tracked && frame.Tracked && !frame.Fresh && gap <= longestGap {
		step = sample{b.Yaw - a.Yaw, b.Pitch - a.Pitch, b.Roll - a.Roll, b.Y - a.Y, b.X - a.X}
	}
	for n := 0; f.next <= frame.Time && n < 2*span; n++ {
		copy(f.history[:], f.history[1:])
		for i := range step {
			f.history[span][i] = f.position[i] + step[i]*(f.next-f.last.Time)/gap
		}
		if f.count++; f.count%hop == 0 {
			windows = append(windows, f.window())
		}
		f.next += 1 / rate
	}
	if f.next <= frame.Time { // the rest of a long gap holds nothing new
		f.next = frame.Time + 1/rate
	}
	for i := range step {
		f.position[i] += step[i]
	}
	f.last = frame
	return windows
}

// window describes the history by the spectra of its three speeds of rotation.
func (f *Framer) window() Window {
	w := Window{Time: f.next - Delay}
	features := make([]float64, 0, NumFeatures)
	var speeds [span]float64
	var spectrum [span/2 + 1]complex128
	var sizes [span/2 + 1]float64
	moving := false
	for _, signal := range [...]int{yaw, roll, pitch} {
		for i := range speeds {
			speeds[i] = f.history[i+1][signal] - f.history[i][signal]
		}
		f.fft.Coefficients(spectrum[:], window.Sine(speeds[:]))
		for i, c := range spectrum {
			sizes[i] = cmplx.Abs(c)
		}
		moving = moving || stat.Variance(sizes[1:], nil) > stillVariance
		for _, size := range sizes[:bins] {
			features = append(features, squash(size))
		}
	}
	if moving {
		// Sizes alone cannot tell a dip of the head from the pause between two
		// dips. The phase of the slowest pitching can.
		w.Features = append(features, squash(imag(spectrum[1])), squash(imag(spectrum[2]))/2)
		w.could = shapes(f.unbroken())
	}
	return w
}

// unbroken returns the part of the history around its middle in which the head was always seen.
func (f *Framer) unbroken() []sample {
	from, to := span/2, span/2+1
	for from > 0 && f.history[from-1][blindness] == f.history[from][blindness] {
		from--
	}
	for to <= span && f.history[to][blindness] == f.history[from][blindness] {
		to++
	}
	return f.history[from:to]
}

// squash makes large and small gestures more alike. Two decimals are all that a
// tracker can give, and keep stored models small.
func squash(x float64) float64 { return math.Round(100*math.Asinh(x/4)) / 100 }
