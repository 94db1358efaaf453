package prosody

import (
	"cmp"
	"math"
	"slices"

	"povel/internal/audio"
)

const (
	quietShare = 8 // one window in so many is taken for noise
	// Noise swings about its mean, so more than the mean is taken out; a little is always left.
	overSubtraction = 3
	leftOver        = 0.003
	// Shares of the speech's power: noise below the first is left alone, and a bin with the second counts half towards the pitch.
	faintNoise = 0.01
	drowned    = 0.0003
)

// learnNoise makes the Analyser take the spectrum of a recording's quietest windows out of every frame.
// It returns the level of that noise.
func (a *Analyser) learnNoise(samples []float32) float64 {
	var stretches []stretch
	for ; len(samples) >= window; samples = samples[window/2:] {
		s := stretch{samples: samples[:window]}
		for i := 1; i < window; i++ {
			step := float64(samples[i] - samples[i-1]) // speech shows in the higher frequencies
			s.energy += step * step
		}
		stretches = append(stretches, s)
	}
	slices.SortFunc(stretches, func(a, b stretch) int { return cmp.Compare(a.energy, b.energy) })
	n := len(stretches) / quietShare
	_, loud := a.meanSpectrum(stretches[len(stretches)-n:])
	spectrum, quiet := a.meanSpectrum(stretches[:n])
	speech, noise := loud.power(300, 3400), quiet.power(300, 3400)
	if noise > faintNoise*speech {
		a.noise = spectrum
		for _, power := range spectrum {
			a.trust = append(a.trust, 1/(1+toPower*power/(drowned*speech)))
		}
	}
	return decibels(noise)
}

type stretch struct {
	samples []float32
	energy  float64
}

// meanSpectrum is smoothed: few windows give a ragged one, whose gaps would pass for harmonics.
func (a *Analyser) meanSpectrum(stretches []stretch) (smooth []float64, f Frame) {
	const reach = 3
	smooth = make([]float64, len(a.spectrum))
	for _, s := range stretches {
		a.takeWindow(s.samples)
		for bin := range smooth {
			for _, power := range a.spectrum[max(bin-reach, 0):min(bin+reach+1, len(smooth))] {
				smooth[bin] += real(power) / float64((2*reach+1)*len(stretches))
			}
		}
	}
	for bin, power := range smooth {
		a.spectrum[bin] = complex(power, 0)
	}
	a.sumBands(&f)
	return smooth, f
}

func (a *Analyser) subtractNoise() {
	for bin, noise := range a.noise {
		power := real(a.spectrum[bin])
		a.spectrum[bin] = complex(max(power-overSubtraction*noise, leftOver*power), 0)
	}
}

// muteNoisyBins leaves the pitch to the harmonics above the road's rumble, whose bursts are as periodic as a low voice.
func (a *Analyser) muteNoisyBins() {
	for bin, trust := range a.trust {
		a.spectrum[bin] *= complex(trust, 0)
	}
}

// withoutRumble takes out what lies below 150 Hz, where the road would pass for a low voice.
// The harmonics of a real one still show its pitch.
func withoutRumble(samples []float32) []float32 {
	out := slices.Clone(samples)
	k := math.Tan(math.Pi * lowestBand / audio.Rate)
	for _, q := range []float64{0.5412, 1.3066} { // a Butterworth filter of the fourth order
		gain := 1 / (1 + k/q + k*k)
		a1, a2 := 2*(k*k-1)*gain, (1-k/q+k*k)*gain
		var s1, s2 float64
		for i, v := range out {
			x := gain * float64(v)
			y := x + s1
			s1, s2, out[i] = s2-2*x-a1*y, x-a2*y+1e-20, float32(y) // the offset keeps silence from turning denormal
		}
	}
	return out
}
