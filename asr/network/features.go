package network

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/dsp/fourier"
)

const (
	bins = window/2 + 1

	// Levels are powers of ten.
	levelFirstBand = 8   // about 300 Hz: the rumble below must not set the level
	levelDecay     = 0.1 // per chunk
	lowestLevel    = -7
	levelRange     = 7
)

// melFilters holds what is constant in Whisper's log-mel analysis.
type melFilters struct {
	hann     [window]float64
	firstBin [bands]int
	weights  [bands][]float64
}

// newMelFilters makes Slaney's filters: 15 linear mels to 1 kHz, logarithmic
// above, each of unit area.
func newMelFilters() melFilters {
	var f melFilters
	for i := range f.hann {
		f.hann[i] = 0.5 - 0.5*math.Cos(2*math.Pi*float64(i)/window)
	}
	logStep := math.Log(6.4) / 27
	edge := func(i int) float64 {
		mel := (15 + math.Log(sampleRate/2000)/logStep) * float64(i) / (bands + 1)
		if mel < 15 {
			return mel * 1000 / 15
		}
		return 1000 * math.Exp((mel-15)*logStep)
	}
	const binHertz = sampleRate / window
	for band := range bands {
		low, centre, high := edge(band), edge(band+1), edge(band+2)
		f.firstBin[band] = int(low/binHertz) + 1
		for hertz := float64(f.firstBin[band] * binHertz); hertz < high; hertz += binHertz {
			height := min((hertz-low)/(centre-low), (high-hertz)/(high-centre))
			f.weights[band] = append(f.weights[band], height*2/(high-low))
		}
	}
	return f
}

// An analyser turns one chunk's samples into the network's input.
type analyser struct {
	filters  *melFilters
	fft      *fourier.FFT
	level    float32
	windowed [window]float64
	spectrum [bins]complex128
	features [spectra * bands]float32
}

func newAnalyser(filters *melFilters) analyser {
	return analyser{filters: filters, fft: fourier.NewFFT(window)}
}

// analyse returns log-mel spectra relative to the loudest sound of late, so
// that the recording's gain does not matter.
func (a *analyser) analyse(samples []float32) []float32 {
	a.level = max(a.level-levelDecay, lowestLevel)
	for i := range spectra {
		row := a.features[i*bands:][:bands]
		a.logMel(row, samples[i*hop:])
		a.level = max(a.level, slices.Max(row[levelFirstBand:]))
	}
	for i, v := range a.features {
		// The scale and offset give the values Whisper saw in ordinary speech.
		a.features[i] = max(v-a.level, -levelRange)/4 + 1.1
	}
	return a.features[:]
}

func (a *analyser) logMel(dst, samples []float32) {
	for i, v := range samples[:window] {
		a.windowed[i] = float64(v) * a.filters.hann[i]
	}
	a.fft.Coefficients(a.spectrum[:], a.windowed[:])
	for band, weights := range &a.filters.weights {
		power := 1e-14
		for i, w := range weights {
			c := a.spectrum[a.filters.firstBin[band]+i]
			power += w * (real(c)*real(c) + imag(c)*imag(c))
		}
		dst[band] = float32(math.Log10(power))
	}
}
