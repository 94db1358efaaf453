package network

import "slices"

// How soundSpan judges. Levels are powers of ten, and times are hops.
const (
	spanBands  = 56  // from levelFirstBand on: about 300 Hz to 4 kHz
	spanSmooth = 20  // a syllable, which outlasts a click
	spanMargin = 35  // kept on either side, for weak consonants
	spanShare  = 0.3 // of the way from the background to the loudest syllable, where sound begins
	spanMost   = 0.6 // and the most that this may be above the background
)

// soundSpan returns the samples without the steady background at their start and end.
// A model like wav2vec2 normalises what it is given, so long stretches of noise
// make it worse on the speech between, as well as slower. Digital silence has no span.
func soundSpan(filters *melFilters, samples []float32) (from, to int) {
	if !slices.ContainsFunc(samples, func(v float32) bool { return v != samples[0] }) {
		return 0, 0
	}
	rises := risesOf(filters, samples)
	if len(rises) == 0 {
		return 0, len(samples)
	}
	background := lowOf(slices.Clone(rises))
	bound := background + min(spanShare*(slices.Max(rises)-background), spanMost)
	first, last := 0, len(rises)-1
	for rises[first] < bound {
		first++
	}
	for rises[last] < bound {
		last--
	}
	return max(0, first+spanSmooth/2-spanMargin) * hop, min(len(samples), (last+spanSmooth/2+spanMargin)*hop+window)
}

// risesOf returns, for each run of spanSmooth spectra, how far the bands stand above their own quiet level.
func risesOf(filters *melFilters, samples []float32) []float32 {
	count := (len(samples) - window) / hop
	if count < spanSmooth {
		return nil
	}
	a, levels := newAnalyser(filters), make([][bands]float32, count)
	for t := range levels {
		a.logMel(levels[t][:], samples[t*hop:])
	}
	rises, band := make([]float32, count), make([]float32, count)
	for b := levelFirstBand; b < levelFirstBand+spanBands; b++ {
		for t := range band {
			band[t] = levels[t][b]
		}
		quiet := lowOf(band)
		for t := range rises {
			rises[t] += max(0, levels[t][b]-quiet) / (spanBands * spanSmooth)
		}
	}
	for t := range count - spanSmooth + 1 {
		for _, later := range rises[t+1 : t+spanSmooth] {
			rises[t] += later
		}
	}
	return rises[:count-spanSmooth+1]
}

// lowOf sorts values and returns the one that a tenth of them lie below.
func lowOf(values []float32) float32 {
	slices.Sort(values)
	return values[len(values)/10]
}
