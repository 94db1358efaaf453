package record

import (
	"math"
	"slices"

	"povel/internal/audio"
)

// Times, in frames.
const (
	frame       = audio.Rate / 50 // samples
	second      = 50
	smoothing   = 5
	leadIn      = 25         // kept before the speech
	leadOut     = 40         // and after it
	onset       = 2 * second // that speech may take to stand out
	leastSpeech = 8          // less is a knock or a click
	maxSpeech   = 12 * second
)

// Levels, in decibels; 0 is full scale.
const (
	quietest  = -75
	audible   = -55 // the least peak of speech
	faint     = -38 // a peak below this earns a warning
	aboveBack = 3.5 // what counts as sound, above the background
	peakAbove = 6   // what the loudest of it must reach
	belowPeak = 25  // what no longer counts, below the loudest
	fullScale = 0.999
)

// A cutter finds utterances in sound by its level in the band of speech. It
// does not ask the recogniser: a test set of what that hears well would flatter it.
type cutter struct {
	pause   int // that ends an utterance
	samples []float32
	levels  []float64 // of each frame, smoothed
	from    int       // the frames before this one hold no utterance
	spoilt  bool      // the sound under way began too long ago

	filter [3]struct{ in, out float32 }
	powers [smoothing]float64
	count  int
}

// A take is one utterance with some of the pauses around it.
type take struct {
	samples []float32
	speech  int     // frames, from its first sound to its last
	peak    float64 // the highest level
}

// add takes one frame.
func (c *cutter) add(samples []float32) {
	var power float64
	for _, x := range samples {
		for i := range c.filter { // each a high pass at about 250 Hz, against rumble
			f := &c.filter[i]
			f.in, f.out = x, 0.9*(f.out+x-f.in)+1e-20 // which keeps it from slow, denormal numbers
			x = f.out
		}
		power += float64(x * x)
	}
	c.powers[c.count%smoothing] = power / frame / smoothing
	c.count++
	power = 0
	for _, p := range c.powers {
		power += p
	}
	c.samples, c.levels = append(c.samples, samples...), append(c.levels, max(10*math.Log10(power), quietest))
	if c.from > maxSpeech {
		c.drop(c.from - leadIn)
	}
}

func (c *cutter) drop(frames int) {
	c.samples, c.levels, c.from = slices.Delete(c.samples, 0, frames*frame), slices.Delete(c.levels, 0, frames), max(c.from-frames, 0)
}

// restart forgets all but the background, against which the next utterance begins.
func (c *cutter) restart() {
	c.drop(max(len(c.levels)-leadIn, 0))
	c.from, c.spoilt = 0, false
}

// overrun reports whether the sound has gone on for longer than any utterance.
func (c *cutter) overrun() bool { return len(c.levels)-c.from > leadIn+maxSpeech+2*c.pause }

// idle reports whether the last cut found only background.
func (c *cutter) idle() bool { return len(c.levels)-c.from <= c.pause+onset }

// cut returns an utterance if the last pause frames are background after one.
// Judging backwards from a pause needs no estimate of the noise that could go stale.
func (c *cutter) cut(pause int) (take, bool) {
	end := len(c.levels) - pause
	if end-c.from < leadIn {
		return take{}, false
	}
	body, tail := c.levels[c.from:end], slices.Sorted(slices.Values(c.levels[end:]))
	before := c.levels[max(c.from-leadIn, 0):][:leadIn]
	background := max(tail[pause/2], slices.Min(before)) // noise that dies down is no speech
	peak := slices.Max(body)
	threshold := max(background+aboveBack, peak-belowPeak)
	if tail[pause-1] > threshold {
		return take{}, false
	}
	if tail[pause-1] > peak-belowPeak && tail[0] < tail[pause/2]-aboveBack {
		return take{}, false // soft speech has dips, and a pause has none
	}
	first, last, loud := c.around(c.from+slices.Index(body, peak), end, threshold)
	if loud < leastSpeech || peak < max(background+peakAbove, audible) {
		c.from = max(c.from, end-onset) // soft speech may have begun, and be taken for the background
		c.spoilt = c.spoilt && c.from == 0
		return take{}, false
	}
	if c.spoilt {
		c.restart()
		return take{}, false
	}
	samples := c.samples[max(first-leadIn, 0)*frame : min(last+leadOut, len(c.levels))*frame]
	return take{slices.Clone(samples), last - first + 1, peak}, true
}

// around finds and counts the frames above a threshold. It leaves out those that a pause parts from the later peak.
func (c *cutter) around(peak, end int, threshold float64) (first, last, loud int) {
	first, last = peak, peak
	for i := peak; i >= max(c.from, first-c.pause); i-- {
		if c.levels[i] > threshold {
			first, loud = i, loud+1
		}
	}
	for i := peak + 1; i < end; i++ {
		if c.levels[i] > threshold {
			last, loud = i, loud+1
		}
	}
	return first, last, loud
}

// all returns everything since the restart, unless its level never changes.
func (c *cutter) all() (take, bool) {
	from := max(len(c.levels)-maxSpeech, 0)
	levels := c.levels[from:]
	if len(levels) < leadIn+second/2 || slices.Max(levels) < slices.Min(levels[smoothing:])+aboveBack {
		return take{}, false
	}
	return take{slices.Clone(c.samples[from*frame:]), len(levels), slices.Max(levels)}, true
}

// warning says what is wrong with a take's level, or nothing.
func (t take) warning() string {
	clipped := 0
	for _, x := range t.samples {
		if x >= fullScale || x <= -fullScale {
			clipped++
		}
	}
	switch {
	case clipped > 3:
		return "That was too loud, and clipped. Turn the microphone down, or move away from it."
	case t.peak < faint:
		return "That was very quiet. Turn the microphone up, or move closer to it."
	}
	return ""
}
