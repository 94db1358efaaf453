// Package prosody measures how something is said: intensity, pitch and first
// formant every 10 ms, their statistics over a phrase, and how those differ from
// what is usual for one speaker. Audio is mono at 16 kHz.
package prosody

import (
	"math"

	"gonum.org/v1/gonum/dsp/fourier"

	"povel/internal/audio"
)

const (
	// Step is the time between frames, in seconds.
	Step = 0.01
	// NumBands is the length of Frame.Bands.
	NumBands = 24

	hop     = audio.Rate / 100
	window  = 640 // three periods of the lowest pitch
	fftSize = 1024
	binHz   = float64(audio.Rate) / fftSize

	// The mel bands stay within what any microphone passes.
	lowestBand, highestBand = 150.0, 7000.0
	silence                 = 1e-12
)

// A Frame describes the sound around one moment.
type Frame struct {
	Time        float64           `json:"time"`      // seconds
	Intensity   float64           `json:"intensity"` // dB of full scale
	Pitch       float64           `json:"pitch"`     // Hz; 0 if unvoiced
	Formant     float64           `json:"formant"`   // the first, in Hz; 0 if unvoiced
	Periodicity float64           `json:"-"`         // 0 to 1, if voiced
	Bands       [NumBands]float64 `json:"-"`         // power in mel bands
}

// An Analyser turns a stream of samples into frames, about a quarter of a second
// late. How the stream is cut does not change them. It is not safe for concurrent use.
type Analyser struct {
	emit     func(Frame)
	samples  []float32 // from the start of the next frame's window
	fed      int
	frames   int
	pitch    *pitchTracker
	formant  *formantFinder
	fft      *fourier.FFT
	hann     []float64
	frame    []float64
	spectrum []complex128
	noise    []float64 // the power to take out of each bin, or nil
	trust    []float64 // the weight of each bin in finding the pitch, or nil
	bandOf   []float64 // each bin's place among the bands
}

// NewAnalyser returns an Analyser that calls emit with each frame.
func NewAnalyser(emit func(Frame)) *Analyser {
	a := &Analyser{emit: emit, samples: make([]float32, window/2), formant: newFormantFinder(), fft: fourier.NewFFT(fftSize),
		hann: make([]float64, window), frame: make([]float64, fftSize), spectrum: make([]complex128, fftSize/2+1)}
	for i := range a.hann {
		a.hann[i] = 0.5 - 0.5*math.Cos(2*math.Pi*float64(i+1)/(window+1))
	}
	for bin := range a.spectrum {
		a.bandOf = append(a.bandOf, bandAt(float64(bin)*binHz))
	}
	copy(a.frame, a.hann)
	a.powerSpectrum()
	a.pitch = newPitchTracker(a.fft.Sequence(a.frame, a.spectrum))
	return a
}

// bandAt returns the place of a frequency among the bands, whose middles are at whole numbers.
func bandAt(hz float64) float64 {
	mel := func(hz float64) float64 { return math.Log1p(hz / 700) }
	return (mel(hz)-mel(lowestBand))/(mel(highestBand)-mel(lowestBand))*(NumBands+1) - 1
}

// Feed takes the next samples.
func (a *Analyser) Feed(samples []float32) {
	a.fed += len(samples)
	a.advance(samples)
}

// Finish emits the remaining frames. The Analyser is not to be used again.
func (a *Analyser) Finish() {
	a.advance(make([]float32, window))
	for len(a.pitch.pending) > 0 {
		a.settle()
	}
}

func (a *Analyser) advance(samples []float32) {
	a.samples = append(a.samples, samples...)
	a.formant.feed(samples)
	for len(a.samples) >= window && a.formant.has(a.frames) && a.frames*hop < a.fed {
		a.analyse()
		a.samples = a.samples[hop:]
		if a.frames++; len(a.pitch.pending) > pathDelay {
			a.settle()
		}
	}
}

// settle emits the oldest frame that waits for its pitch.
func (a *Analyser) settle() {
	f := a.pitch.pop()
	if f.Pitch > 0 {
		f.Formant = a.formant.first()
	}
	a.formant.next()
	a.emit(f)
}

// toPower undoes the gain of the transform and of the window.
const toPower = 1 / (fftSize * 0.375 * window)

func (a *Analyser) analyse() {
	f := Frame{Time: float64(a.frames) / 100}
	peak := a.takeWindow(a.samples)
	a.subtractNoise()
	a.sumBands(&f)
	a.muteNoisyBins()
	correlation := a.fft.Sequence(a.frame, a.spectrum)
	f.Intensity = decibels(correlation[0] * toPower)
	a.pitch.push(f, correlation, peak)
}

// takeWindow finds the power spectrum of the first samples, and returns the largest near their middle.
func (a *Analyser) takeWindow(samples []float32) (peak float64) {
	var mean float64
	for _, v := range samples[window/2-longestPeriod : window/2+longestPeriod] {
		mean += float64(v)
	}
	mean /= 2 * longestPeriod
	for i, w := range a.hann {
		a.frame[i] = w * (float64(samples[i]) - mean)
	}
	for _, v := range a.frame[(window-longestPeriod)/2 : (window+longestPeriod)/2] {
		if v = math.Abs(v); v > peak {
			peak = v
		}
	}
	clear(a.frame[window:])
	a.powerSpectrum()
	return peak
}

func (a *Analyser) sumBands(f *Frame) {
	for bin, place := range a.bandOf {
		band := int(place+3) - 3
		share, power := place-float64(band), 2*toPower*real(a.spectrum[bin])
		if band >= 0 && band < NumBands {
			f.Bands[band] += (1 - share) * power
		}
		if band >= -1 && band < NumBands-1 {
			f.Bands[band+1] += share * power
		}
	}
}

func (a *Analyser) powerSpectrum() {
	for i, c := range a.fft.Coefficients(a.spectrum, a.frame) {
		a.spectrum[i] = complex(real(c)*real(c)+imag(c)*imag(c), 0)
	}
}

func decibels(power float64) float64 { return 10 * math.Log10(power+silence) }
