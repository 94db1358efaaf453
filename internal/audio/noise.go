package audio

import (
	"fmt"
	"hash/crc32"
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/dsp/fourier"
)

// The band, in hertz, within which speech and noise are compared. Cabin noise is
// mostly rumble below it, which masks little speech.
const (
	bandLow  = 300
	bandHigh = 3400
)

// Noise is a recording to mix into speech. It is safe for concurrent use.
type Noise struct{ samples []float32 }

// ReadNoise reads the recording of noise at path.
func ReadNoise(path string) (*Noise, error) {
	samples, err := ReadFile(path)
	if err != nil {
		return nil, err
	}
	if BandPower(samples) == 0 {
		return nil, fmt.Errorf("%s: the noise is silent", path)
	}
	return &Noise{samples}, nil
}

// Mix returns speech with noise added, so that their mean powers over the clip,
// within 300-3400 Hz, differ by snr decibels. The key, such as the clip's name,
// picks where the noise starts; the noise repeats if it is too short. A sum that
// would clip is turned down as a whole.
func (n *Noise) Mix(speech []float32, snr float64, key string) []float32 {
	mixed := slices.Clone(speech)
	n.AddTo(mixed, snr, key)
	return mixed
}

// AddTo is Mix in the memory of speech.
func (n *Noise) AddTo(speech []float32, snr float64, key string) {
	starts := len(n.samples)
	if starts >= len(speech) {
		starts -= len(speech) - 1 // so that the noise has no seam
	}
	start := int(crc32.ChecksumIEEE([]byte(key)) % uint32(starts))
	noise := func(i int) float32 { return n.samples[(start+i)%len(n.samples)] }
	var gain float32
	if power := bandPower(len(speech), noise); power > 0 {
		gain = float32(math.Sqrt(BandPower(speech)/power) * math.Pow(10, -snr/20))
	}
	peak := float32(1)
	for i := range speech {
		speech[i] += gain * noise(i)
		peak = max(peak, speech[i], -speech[i])
	}
	for i := range speech {
		speech[i] /= peak
	}
}

// BandPower returns the mean power of samples within 300-3400 Hz.
func BandPower(samples []float32) float64 {
	return bandPower(len(samples), func(i int) float32 { return samples[i] })
}

func bandPower(length int, sample func(i int) float32) float64 {
	if length == 0 {
		return 0
	}
	size := min(1<<bits.Len(uint(length)), 1<<18) // longer clips go in blocks of 16 s
	fft, block := fourier.NewFFT(size), make([]float64, size)
	var spectrum []complex128
	var energy float64
	for start := 0; start < length; start += size {
		clear(block)
		for i := range min(size, length-start) {
			block[i] = float64(sample(start + i))
		}
		spectrum = fft.Coefficients(spectrum, block)
		for bin, c := range spectrum {
			if hertz := fft.Freq(bin) * Rate; hertz >= bandLow && hertz <= bandHigh {
				energy += 2 * (real(c)*real(c) + imag(c)*imag(c)) / float64(size)
			}
		}
	}
	return energy / float64(length)
}
