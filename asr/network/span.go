package network

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// How soundSpan judges. Times are hops. A share is of the way from the
// background's level to the peak's, in decibels.
const (
	spanSmooth = 20   // a syllable, which outlasts a click
	spanPeak   = 30   // how long the peak's level lasts, so that a slammed door does not set it
	spanSure   = 0.75 // the share that is surely speech
	spanMost   = 2    // and the power of ten above the background that always is
	spanLikely = 0.3  // the share that a stretch beside sure speech needs on average
	spanLead   = 25   // kept before all that, for weak consonants
	spanTrail  = 70   // and after, as speech fades
)

// soundSpan returns the samples without the background at their start and end.
// A model like wav2vec2 normalises what it is given, so long stretches of noise
// make it worse on the speech between, as well as slower. Digital silence has no span.
func soundSpan(filters *melFilters, samples []float32) (from, to int) {
	if !slices.ContainsFunc(samples, func(v float32) bool { return v != samples[0] }) {
		return 0, 0
	}
	count := (len(samples) - window) / hop
	if count < spanSmooth {
		return 0, len(samples)
	}
	a, vowels, speech := newAnalyser(filters), make([]float64, count), make([]float64, count)
	var levels [bands]float32
	for t := range count {
		a.logMel(levels[:], samples[t*hop:])
		vowels[t], speech[t] = powerOf(levels[2:27]), powerOf(levels[levelFirstBand:59])
	}
	// Vowels, at 100 to 1000 Hz, stand out of clatter, and 300 to 3400 Hz out of rumble.
	rises, peak := risesOf(vowels)
	if wide, widePeak := risesOf(speech); widePeak > peak {
		rises, peak = wide, widePeak
	}
	last := lastSound(rises, peak)
	slices.Reverse(rises)
	first := len(rises) - 1 - lastSound(rises, peak)
	from, to = loudestSpan(samples)
	return max(0, min(from, (first+spanSmooth/2-spanLead)*hop)), min(len(samples), max(to, (last+spanSmooth/2+spanTrail)*hop+window))
}

// loudestSpan holds all that has half the power of the loudest sound, whatever its pitch.
func loudestSpan(samples []float32) (from, to int) {
	const block = spanSmooth / 2 * hop
	var powers []float64
	for part := range slices.Chunk(samples, block) {
		power := 0.0
		for _, v := range part {
			power += float64(v) * float64(v)
		}
		powers = append(powers, power)
	}
	loudest := slices.Max(powers)
	loud := func(power float64) bool { return power >= loudest/2 }
	first := slices.IndexFunc(powers, loud)
	slices.Reverse(powers)
	return first * block, (len(powers) - slices.IndexFunc(powers, loud)) * block
}

func powerOf(levels []float32) (sum float64) {
	for _, level := range levels {
		sum += math.Exp(math.Ln10 * float64(level))
	}
	return sum
}

// risesOf returns how far each syllable and the peak stand above the quietest tenth, in powers of ten.
func risesOf(powers []float64) (rises []float64, peak float64) {
	rises = make([]float64, len(powers)-spanSmooth+1)
	for t := range rises {
		rises[t] = math.Log10(floats.Sum(powers[t : t+spanSmooth]))
	}
	sorted := slices.Sorted(slices.Values(rises))
	background := sorted[len(sorted)/10]
	floats.AddConst(-background, rises)
	return rises, sorted[max(len(sorted)-spanPeak, len(sorted)/2)] - background
}

// lastSound goes on from the last sure speech for as long as what follows is, on the whole, likely speech.
func lastSound(rises []float64, peak float64) int {
	last := len(rises) - 1
	for rises[last] < min(spanSure*peak, spanMost) {
		last--
	}
	gain := 0.0
	for t := last + 1; t < len(rises); t++ {
		if gain += rises[t] - spanLikely*peak; gain >= 0 {
			last, gain = t, 0
		}
	}
	return last
}
