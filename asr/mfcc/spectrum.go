package mfcc

import (
	"math"

	"povel/internal/kernel"
)

// block is how many frames go through the matrix products together.
const block = 48

// An analyser turns frames of samples into static coefficients.
//
// Every linear step is a matrix product. Folding a frame about its centre gives
// an even part, which needs only cosines, and an odd part, which needs only sines.
type analyser struct {
	Config
	layout
	half, bins int

	window                        []float32
	noise                         []float32 // the magnitudes to subtract, or nil
	cosines, sines, filters, ceps *kernel.Matrix

	frame, even, odd, re, im, banks []float32 // scratch
}

func newAnalyser(c Config, l layout) *analyser {
	size := 2
	for size < c.FrameSize {
		size *= 2
	}
	a := &analyser{Config: c, layout: l, half: (c.FrameSize + 1) / 2, bins: size / 2}
	for i := range c.FrameSize {
		a.window = append(a.window, float32(0.54-0.46*math.Cos(2*math.Pi*float64(i)/float64(c.FrameSize-1))))
	}
	a.cosines, a.sines = a.fourier(math.Cos), a.fourier(math.Sin)
	a.filters = kernel.Pack(a.filterbank(), c.Channels, a.bins)
	a.ceps = kernel.Pack(a.cosineTransform(), l.static, c.Channels)
	a.frame, a.banks = make([]float32, c.FrameSize), make([]float32, block*c.Channels)
	a.even, a.odd = make([]float32, block*a.half), make([]float32, block*a.half)
	a.re, a.im = make([]float32, block*a.bins), make([]float32, block*a.bins)
	return a
}

// fourier returns one half of the transform of a folded frame.
func (a *analyser) fourier(wave func(float64) float64) *kernel.Matrix {
	turn := make([]float32, 4*a.bins) // in steps of half a sample
	for i := range turn {
		turn[i] = float32(wave(2 * math.Pi * float64(i) / float64(len(turn))))
	}
	w := make([]float32, a.bins*a.half)
	for k := range a.bins {
		for i := range a.half {
			w[k*a.half+i] = turn[k*(a.FrameSize-1-2*i)&(len(turn)-1)]
		}
		if a.FrameSize%2 == 1 {
			w[(k+1)*a.half-1] /= 2 // folding adds the centre sample to itself
		}
	}
	return kernel.Pack(w, a.bins, a.half)
}

func mel(hertz float64) float64 { return 1127 * math.Log(1+hertz/700) }

// filterbank returns the weights of the triangular filters, a row for each channel.
func (a *analyser) filterbank() []float32 {
	low, high := a.band()
	centres := make([]float64, a.Channels+2)
	for i := range centres {
		centres[i] = mel(low) + (mel(high)-mel(low))*float64(i)/float64(a.Channels+1)
		if a.Warp != 1 && i > 0 {
			centres[i] = mel(a.warp(700 * (math.Exp(centres[i]/1127) - 1)))
		}
	}
	step := float64(a.SampleRate) / float64(2*a.bins)
	w := make([]float32, a.Channels*a.bins)
	below := 0
	for k := max(1, int(low/step+1.5)); k < min(a.bins, int(high/step+0.5)); k++ {
		m := mel(float64(k) * step)
		for below < a.Channels && centres[below+1] < m {
			below++
		}
		share := float32((centres[below+1] - m) / (centres[below+1] - centres[below]))
		if below > 0 {
			w[(below-1)*a.bins+k] = share
		}
		if below < a.Channels {
			w[below*a.bins+k] = 1 - share
		}
	}
	return w
}

// warp scales a frequency between the cut-offs, and bends outside them so that the band keeps its edges.
func (a *analyser) warp(f float64) float64 {
	low, high := a.band()
	scale := 1 / a.Warp
	lower, upper := 2*a.WarpLow/(1+scale), 2*a.WarpHigh/(1+scale)
	switch {
	case f > upper:
		return scale*upper + (f-upper)*(high-scale*upper)/(high-upper)
	case f < lower:
		return low + (f-low)*(scale*lower-low)/(lower-low)
	}
	return scale * f
}

// cosineTransform returns the map from channels to static coefficients. The row of the energy stays empty.
func (a *analyser) cosineTransform() []float32 {
	w := make([]float32, a.static*a.Channels)
	for i := range a.centred {
		if a.kind.Base() != MFCC {
			w[i*a.Channels+i] = 1
			continue
		}
		order, gain := float64(i+1), math.Sqrt(2/float64(a.Channels))
		if a.kind.has(C0) && i == a.centred-1 {
			order = 0
		}
		if a.Lifter > 0 {
			gain *= 1 + float64(a.Lifter)/2*math.Sin(order*math.Pi/float64(a.Lifter))
		}
		for j := range a.Channels {
			w[i*a.Channels+j] = float32(gain * math.Cos(order*math.Pi*(float64(j)+0.5)/float64(a.Channels)))
		}
	}
	return w
}

// analyse fills dst with the static coefficients of as many frames from the start of samples.
func (a *analyser) analyse(dst, samples []float32) {
	var energies [block]float32
	for first, frames := 0, len(dst)/a.static; first < frames; first += block {
		n := min(block, frames-first)
		spectra := a.spectra(samples[first*a.FrameShift:], energies[:n], a.UsePower)
		if a.noise != nil {
			a.subtractNoise(spectra)
		}
		a.filters.Apply(a.banks, spectra, n)
		if a.kind.Base() != MelSpec {
			for i, v := range a.banks[:n*a.Channels] {
				a.banks[i] = float32(math.Log(float64(max(v, 1))))
			}
		}
		a.ceps.Apply(dst[first*a.static:], a.banks, n)
		for t := 0; t < n && a.kind.has(Energy); t++ {
			dst[(first+t+1)*a.static-1] = energies[t]
		}
	}
}

// spectra returns the magnitudes of up to a block of frames, one for each of energies, which it fills.
func (a *analyser) spectra(samples, energies []float32, squared bool) []float32 {
	for t := range energies {
		energies[t] = a.fold(t, samples[t*a.FrameShift:][:a.FrameSize])
	}
	n := len(energies)
	a.cosines.Apply(a.re, a.even, n)
	a.sines.Apply(a.im, a.odd, n)
	magnitudes(a.re[:n*a.bins], a.im, squared)
	return a.re[:n*a.bins]
}

// fold emphasises and windows a frame into row t of even and odd. It returns the log energy, if the kind has one.
func (a *analyser) fold(t int, x []float32) (energy float32) {
	if a.ZeroMeanFrame {
		mean := average(x)
		for i, v := range x {
			a.frame[i] = v - mean
		}
		x = a.frame
	}
	even, k := a.even[t*a.half:][:a.half], float32(a.PreEmphasis)
	odd, window, last := a.odd[t*a.half:][:len(even)], a.window[:len(even)], len(x)-1
	before, right := x[0], x[last]
	for i, left := range x[:len(even)] {
		next := x[last-1-i]
		l, r := left-k*before, right-k*next
		even[i], odd[i] = (l+r)*window[i], (l-r)*window[i]
		before, right = left, next
	}
	if !a.kind.has(Energy) {
		return 0
	}
	sum := sumOfSquares(x)
	if !a.RawEnergy {
		sum = (sumOfSquares(even) + sumOfSquares(odd)) / 2
		if centre := even[len(even)-1]; len(x)%2 == 1 {
			sum -= centre * centre / 4
		}
	}
	return float32(math.Log(max(float64(sum), 1e-10))) // Julius gives -Inf for digital silence, and then fails
}

func magnitudes(re, im []float32, squared bool) {
	im = im[:len(re)]
	for i, r := range re {
		power := r*r + im[i]*im[i]
		if !squared {
			power = float32(math.Sqrt(float64(power)))
		}
		re[i] = power
	}
}

func sumOfSquares(x []float32) (sum float32) {
	for _, v := range x {
		sum += v * v
	}
	return sum
}

func average(x []float32) float32 {
	var sum float64
	for _, v := range x {
		sum += float64(v)
	}
	return float32(sum / float64(max(len(x), 1)))
}
