package prosody

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// The indexes of Measures. Only Level depends on the recording's gain.
const (
	Level      = iota // dB of full scale, of the louder voiced frames
	Pitch             // the median, in semitones above 100 Hz
	PitchRange        // semitones
	Formant           // the median of the first, in semitones above 100 Hz
	Tilt              // dB by which 1 to 4 kHz is above what is below it
	Dynamics          // dB between the loud and the middling voiced frames
	Duration          // the log of the seconds from the first speech to the last
	Rate              // syllables a second
	Pauses            // their share of the duration
	numMeasures
)

// Measures are the statistics of a phrase.
type Measures [numMeasures]float64

// A Phrase is one utterance, measured.
type Phrase struct {
	Measures Measures `json:"measures"`
	Noise    float64  `json:"noise"` // dB of full scale, around the speech
	Frames   []Frame  `json:"-"`     // from the first speech to the last, with Intensity over 300 to 3400 Hz
	Voiced   []Frame  `json:"-"`     // those of them with a pitch, clear of the noise
}

const (
	leastVoiced = 8  // frames
	speechRange = 30 // dB below the level, down to which a sound is speech
	syllableDip = 2  // dB
	shortestGap = 12 // frames; shorter silences are consonants
)

// Measure returns the phrase in a recording, and false if no voice is in it.
func Measure(samples []float32) (p Phrase, ok bool) {
	var frames []Frame
	a := NewAnalyser(func(f Frame) { frames = append(frames, f) })
	samples = withoutRumble(samples)
	p.Noise = a.learnNoise(samples)
	for part := range slices.Chunk(samples, 100*hop) { // the Analyser copies what it is given
		a.Feed(part)
	}
	a.Finish()
	for i := range frames {
		frames[i].Intensity = decibels(frames[i].power(300, 3400))
	}
	m := &p.Measures
	m[Level] = Quantile(0.8, Track(frames, func(f Frame) (float64, bool) { return f.Intensity, f.Pitch > 0 && f.Intensity > p.Noise }))
	floor := max(m[Level]-speechRange, p.Noise)
	first, last := len(frames), 0
	for i, f := range frames {
		if f.Pitch > 0 && f.Intensity > floor {
			p.Voiced, first, last = append(p.Voiced, f), min(first, i), i
		}
	}
	if len(p.Voiced) < leastVoiced {
		return Phrase{}, false
	}
	p.Frames = frames[first : last+1]
	p.measureVoice()
	p.measureTiming(floor)
	return p, true
}

func (p *Phrase) measureVoice() {
	m := &p.Measures
	pitches := Track(p.Voiced, func(f Frame) (float64, bool) { return Semitones(f.Pitch), true })
	m[Pitch], m[PitchRange] = Quantile(0.5, pitches), Quantile(0.85, pitches)-Quantile(0.15, pitches)
	m[Formant] = Quantile(0.5, Track(p.Voiced, func(f Frame) (float64, bool) { return Semitones(f.Formant), f.Formant > 0 }))
	levels := Track(p.Voiced, intensity)
	middling := Quantile(0.4, levels)
	m[Dynamics] = Quantile(0.95, levels) - middling
	m[Tilt] = stat.Mean(Track(p.Voiced, func(f Frame) (float64, bool) {
		return decibels(f.power(1000, 4000)) - decibels(f.power(0, 1000)), f.Intensity >= middling
	}), nil)
}

// measureTiming counts a syllable for each voiced peak of intensity between two dips.
func (p *Phrase) measureTiming(floor float64) {
	var syllables, paused, gap int
	rising, extreme := true, floor
	for _, f := range p.Frames {
		switch {
		case rising && f.Intensity < extreme-syllableDip:
			rising, extreme = false, f.Intensity
		case !rising && f.Pitch > 0 && f.Intensity > max(extreme+syllableDip, floor):
			rising, extreme = true, f.Intensity
			syllables++
		case rising == (f.Intensity > extreme):
			extreme = f.Intensity
		}
		if gap++; f.Intensity > floor {
			if gap > shortestGap {
				paused += gap - 1
			}
			gap = 0
		}
	}
	seconds := float64(len(p.Frames)) * Step
	m := &p.Measures
	m[Duration], m[Rate], m[Pauses] = math.Log(seconds), float64(syllables+1)/seconds, float64(paused)*Step/seconds
}

// power returns the power in the bands whose middles lie between two frequencies.
func (f *Frame) power(from, to float64) float64 {
	band := func(hz float64) int { return min(max(int(math.Ceil(bandAt(hz))), 0), NumBands) }
	return floats.Sum(f.Bands[band(from):band(to)])
}

func intensity(f Frame) (float64, bool) { return f.Intensity, true }

// Semitones returns how far a frequency is above 100 Hz.
func Semitones(hz float64) float64 { return 12 * math.Log2(hz/100) }

// Track returns a value of each frame that has one.
func Track(frames []Frame, value func(Frame) (float64, bool)) (values []float64) {
	for _, f := range frames {
		if v, ok := value(f); ok {
			values = append(values, v)
		}
	}
	return values
}

// Quantile returns the value below which a share of the values lie, or 0 if there are none.
func Quantile(share float64, values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	return stat.Quantile(share, stat.Empirical, slices.Sorted(slices.Values(values)), nil)
}
