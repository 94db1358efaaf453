package network

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// How soundSpan judges. Times are hops.
const (
	spanSmooth = 20  // a syllable, which outlasts a click
	spanLead   = 30  // kept before the first sound, for weak consonants
	spanTrail  = 40  // and after the last, as speech fades
	spanMost   = 1.5 // the power of ten above the background that is always sound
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
	first, last := loudSpan(vowels, 0.4)
	firstWide, lastWide := loudSpan(speech, 0.6)
	return max(0, min(first, firstWide)-spanLead) * hop, min(len(samples), (max(last, lastWide)+spanTrail)*hop+window)
}

func powerOf(levels []float32) (sum float64) {
	for _, level := range levels {
		sum += math.Exp(math.Ln10 * float64(level))
	}
	return sum
}

// loudSpan finds the first and the last syllable whose level is some share of
// the way from the background, the quietest tenth, to the loudest.
func loudSpan(powers []float64, share float64) (first, last int) {
	levels := make([]float64, len(powers)-spanSmooth+1)
	for t := range levels {
		levels[t] = math.Log10(floats.Sum(powers[t : t+spanSmooth]))
	}
	sorted := slices.Sorted(slices.Values(levels))
	background := sorted[len(sorted)/10]
	bound := background + min(share*(sorted[len(sorted)-1]-background), spanMost)
	for last = len(levels) - 1; levels[last] < bound; {
		last--
	}
	for levels[first] < bound {
		first++
	}
	return first + spanSmooth/2, last + spanSmooth/2
}
