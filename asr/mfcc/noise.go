package mfcc

import (
	"math"

	"povel/internal/rawfile"
)

// LoadNoise reads a spectrum that Julius' mkss made, and subtracts it from now on, as -ssload does.
func (e *Extractor) LoadNoise(path string) error {
	data, err := rawfile.Read(path, rawfile.Settings)
	if err != nil {
		return err
	}
	c := rawfile.NewCursor(data, path)
	c.BigEndian = true
	if n := c.Count(4); n != 2*e.bins {
		c.Failf("the spectrum has %d values, and the frame size needs %d", n, 2*e.bins)
	}
	if noise := c.Floats(nil, e.bins); c.Err() == nil {
		e.noise = noise
	}
	return c.Err()
}

// measureNoise takes the mean spectrum of samples, which it changes, for the noise.
func (a *analyser) measureNoise(samples []float32, offset float32) {
	for i := range samples {
		samples[i] -= offset
	}
	a.noise = make([]float32, a.bins)
	frames := (len(samples) - a.FrameSize + a.FrameShift) / a.FrameShift
	for t := range frames {
		for k, magnitude := range a.spectra(samples[t*a.FrameShift:], []float32{0}, false) {
			a.noise[k] += magnitude / float32(frames)
		}
	}
}

func (a *analyser) subtractNoise(spectra []float32) {
	for i, v := range spectra {
		power, noise := float64(v), float64(a.noise[i%a.bins])
		if !a.UsePower {
			power *= power
		}
		rest := power - a.NoiseWeight*noise*noise
		if rest < 0 {
			rest = power * a.NoiseFloor * a.NoiseFloor
		}
		if !a.UsePower {
			rest = math.Sqrt(rest)
		}
		spectra[i] = float32(rest)
	}
}
