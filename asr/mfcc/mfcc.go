// Package mfcc computes the feature vectors that Julius computes: mel cepstra
// or filterbank outputs, with energy, deltas and normalisation.
package mfcc

import (
	"fmt"
	"math"
	"slices"
)

const (
	fullScale     = 32768 // features are computed on the scale of 16-bit samples
	stripRun      = 16    // so many zeros in a row are a fault of the recording
	offsetSamples = 48000 // the DC offset is estimated from so many samples
)

// A layout tells what a vector holds.
type layout struct {
	kind    Kind
	dim     int
	static  int // coefficients before deltas and before _N: cepstra, c0, energy
	centred int // leading values that _Z centres. With _0 and _N, Julius takes the first delta for c0.
}

func newLayout(kind Kind, dim int) (layout, error) {
	parts, full := 1+kind.count(Delta, Accelerated), dim+kind.count(NoAbsolute)
	l := layout{kind, dim, full / parts, full/parts - kind.count(Energy)}
	switch base := kind.Base(); {
	case base != MFCC && base != FBank && base != MelSpec, base != MFCC && kind.count(Energy, C0) > 0:
		return l, fmt.Errorf("features of kind %v cannot be computed from audio", kind)
	case kind.count(Accelerated, NoAbsolute) > 0 && !kind.has(Delta), kind.has(NoAbsolute) && kind.count(Energy, C0) == 0:
		return l, fmt.Errorf("the feature kind %v contradicts itself", kind)
	case full%parts != 0 || l.static <= kind.count(Energy, C0) || l.static > 512:
		return l, fmt.Errorf("a vector of kind %v cannot have %d values", kind, dim)
	}
	return l, nil
}

// An Extractor turns audio, from -1 to 1, into vectors, which it lays end to
// end. It is not safe for concurrent use.
type Extractor struct {
	*analyser
	samples []float32 // cleaned, from the start of the next frame
	zeros   []float32 // the start of a run that may yet be stripped
	statics []float32 // the frames that deltas still need, then those not yet returned
	done    int       // how many of statics have been returned
	scratch [2][]float32
	whole   gathered

	offsetSum, offsetCount float32
	loudest, lastLoudest   float32 // log energies, of this live utterance and the one before
	normalizer
}

// New returns an Extractor of vectors of a model's kind and size.
func New(c Config, kind Kind, dim int) (*Extractor, error) {
	l, err := newLayout(kind, dim)
	if err != nil {
		return nil, err
	}
	if kind.Base() != MFCC {
		c.Channels = l.static
	}
	if err := c.check(); err != nil {
		return nil, err
	}
	return &Extractor{analyser: newAnalyser(c, l), lastLoudest: 5}, nil
}

// Feed takes the next samples of a live utterance and appends to dst the vectors
// that they complete. How the audio is cut into calls does not change them.
func (e *Extractor) Feed(dst, samples []float32) []float32 { return e.live(dst, samples, false) }

// Finish ends a live utterance and appends its last vectors to dst. The
// utterance's mean becomes part of the prior for the next.
func (e *Extractor) Finish(dst []float32) []float32 {
	dst = e.live(dst, nil, true)
	e.lastLoudest, e.loudest = e.loudest, 0
	e.endUtterance()
	return dst
}

func (e *Extractor) live(dst, samples []float32, last bool) []float32 {
	known := len(e.statics)
	e.analyseMore(samples, last, e.withoutRunningOffset, 1) // live, Julius waits for one sample past the frame
	if e.kind.has(Energy) && e.NormalizeEnergy {
		e.loudest = e.maxEnergy(e.statics[known:], e.loudest)
		e.scaleEnergy(e.statics[known:], e.lastLoudest)
	}
	start := len(dst)
	// In the frames that it flushes, Julius forgets _N for c0 and loses the last delta instead.
	dst = e.emit(dst, last, !e.kind.has(NoAbsolute) || last && !e.kind.has(Energy))
	for vector := range slices.Chunk(dst[start:], e.dim) {
		e.normalizeLive(vector)
	}
	return dst
}

func (e *Extractor) withoutRunningOffset(v float32) float32 {
	if e.offsetCount < offsetSamples {
		e.offsetSum, e.offsetCount = e.offsetSum+v, e.offsetCount+1
	}
	return v - e.offsetSum/e.offsetCount
}

// analyseMore adds to statics every frame that is followed by at least spare samples.
func (e *Extractor) analyseMore(samples []float32, last bool, withoutOffset func(float32) float32, spare int) {
	known := len(e.samples)
	e.clean(samples, last)
	for i := known; e.RemoveOffset && i < len(e.samples); i++ {
		e.samples[i] = withoutOffset(e.samples[i])
	}
	if room := len(e.samples) - e.FrameSize - spare; room >= 0 {
		frames, start := room/e.FrameShift+1, len(e.statics)
		e.statics = extend(e.statics, frames*e.static)
		e.analyse(e.statics[start:], e.samples)
		e.samples = slices.Delete(e.samples, 0, frames*e.FrameShift)
	}
	if last {
		e.samples = e.samples[:0]
	}
}

// clean scales samples and adds them to e.samples, without long runs of zeros or of the value of a clipped line.
func (e *Extractor) clean(samples []float32, last bool) {
	n := len(e.samples)
	kept, run := extend(e.samples, len(e.zeros)+len(samples)), len(e.zeros)
	n += copy(kept[n:], e.zeros)
	for _, v := range samples {
		v *= fullScale
		if v != 0 && v != 1-fullScale || !e.StripZeros {
			if run == stripRun {
				n -= run
			}
			run = 0
		} else if run == stripRun {
			continue
		} else {
			run++
		}
		kept[n] = v
		n++
	}
	if last && run < stripRun {
		run = 0
	}
	e.samples, e.zeros = kept[:n-run], e.zeros[:0]
	if !last {
		e.zeros = append(e.zeros, kept[n-run:n]...)
	}
}

func (e *Extractor) maxEnergy(statics []float32, top float32) float32 {
	for i := e.static - 1; i < len(statics); i += e.static {
		top = max(top, statics[i])
	}
	return top
}

func (e *Extractor) scaleEnergy(statics []float32, top float32) {
	floor := top - float32(e.SilenceFloor*math.Ln10/10)
	for i := e.static - 1; i < len(statics); i += e.static {
		statics[i] = 1 - (top-max(statics[i], floor))*float32(e.EnergyScale)
	}
}

// emit appends to dst the vectors whose deltas are final, and forgets the frames that no later one needs.
func (e *Extractor) emit(dst []float32, last, absolute bool) []float32 {
	reach := e.kind.count(Delta)*e.DeltaWindow + e.kind.count(Accelerated)*e.AccelWindow
	end := len(e.statics) / e.static
	if !last {
		end = max(end-reach, e.done)
	}
	slopes, source := e.scratch[:e.kind.count(Delta, Accelerated)], e.statics
	for i, window := range []int{e.DeltaWindow, e.AccelWindow}[:len(slopes)] {
		slopes[i] = regress(slopes[i], source, e.static, window)
		source = slopes[i]
	}
	statics := e.static
	if !absolute {
		statics--
	}
	dst = slices.Grow(dst, (end-e.done)*e.dim+1)
	for t := e.done; t < end; t++ {
		size := len(dst) + e.dim
		dst = append(dst, e.statics[t*e.static:][:statics]...)
		for _, slope := range slopes {
			dst = append(dst, slope[t*e.static:][:e.static]...)
		}
		dst = dst[:size]
	}
	if e.done = min(end, reach); last {
		e.done = 0
	}
	e.statics = slices.Delete(e.statics, 0, (end-e.done)*e.static)
	return dst
}

// regress returns, in the memory of dst, the slope of each coefficient. The first and last frames stand for those beyond them.
func regress(dst, x []float32, width, window int) []float32 {
	dst = extend(dst[:0], len(x))
	clear(dst)
	frames, norm := len(x)/width, float32(window*(window+1)*(2*window+1))/3
	for t := range frames {
		row := dst[t*width:][:width]
		for d := 1; d <= window; d++ {
			after, before := x[min(t+d, frames-1)*width:][:len(row)], x[max(t-d, 0)*width:][:len(row)]
			weight := float32(d) / norm
			for i := range row {
				row[i] += weight * (after[i] - before[i])
			}
		}
	}
	return dst
}

// extend lengthens x by n values of any content.
func extend(x []float32, n int) []float32 { return slices.Grow(x, n)[:len(x)+n] }
