// Package echo takes what the loudspeakers play out of the microphone's signal.
//
// The canceller is a partitioned-block Kalman filter in the frequency domain
// (Kuech, Mabande and Enzner, 2014). It needs no detector for double talk, and
// knows how unsure it is, so it can say how much echo is left. While the
// loudspeakers are silent it costs nothing and changes nothing.
package echo

import (
	"math"

	"gonum.org/v1/gonum/dsp/fourier"
)

// Block is the number of samples, at 16 kHz, that Cancel takes at a time.
const Block = 320

// Reach is the most blocks by which an echo, reverberation included, may follow its source.
const Reach = 32

const (
	bins     = Block + 1
	firstBin = 10 // 250 Hz; the rumble below says nothing about speech

	emphasis   = 0.9  // flattens cabin noise, which would leak across bins
	silence    = 1e-8 // a block's mean power
	firstDoubt = 0.1  // the variance of a weight before anything is known
	leastDrift = 1e-8
	drift      = 5e-5  // a weight's variance for each block, as a share of its power
	floor      = 0.003 // of the echo's power is taken to be left at best
)

type spectrum [bins]complex64

// A partition is the part of an echo's path that lies one number of blocks back.
type partition struct {
	weights spectrum
	doubt   [bins]float32
	energy  float32 // of the weights
	focus   float32 // how much of the learning it gets
}

// A frame is two blocks of a source.
type frame struct {
	spectrum spectrum
	power    [bins]float32
	sounds   bool
}

// A path leads from one source to the microphone.
type path struct {
	partitions [Reach]partition
	frames     []*frame // the latest first
	window     [2 * Block]float64
	last       float32
	quiet      int // blocks
}

// A Canceller serves one microphone.
type Canceller struct {
	paths []*path
	fft   *fourier.FFT
	turn  int // the partition that is tidied next

	lastIn, lastOut float32
	near            [bins]float32 // the power of what is not echo
	echoPower       float32
	modesty         float32 // the share of the doubt that proves to be echo
	cross, own, est float64 // running products of the output and the estimated echo
	heard           float64 // and the microphone's energy

	time [2 * Block]float64
	wide [bins]complex128
}

// New returns a Canceller for a number of sources, each with a path of its own.
func New(sources int) *Canceller {
	c := &Canceller{fft: fourier.NewFFT(2 * Block), modesty: 1}
	for range sources {
		p := &path{quiet: Reach + 1}
		for range Reach {
			p.frames = append(p.frames, new(frame))
		}
		p.forget()
		c.paths = append(c.paths, p)
	}
	return c
}

func (p *path) forget() {
	for i := range p.partitions {
		p.partitions[i] = partition{focus: 1}
		for k := range bins {
			p.partitions[i].doubt[k] = firstDoubt
		}
	}
}

// Cancel removes the sources' echo from a block of the microphone. It returns
// how much echo is probably left, as a multiple of the block's power above 250 Hz.
func (c *Canceller) Cancel(microphone []float32, sources ...[]float32) (left float64) {
	var active []*path
	for i, p := range c.paths {
		if c.take(p, sources[i]); p.quiet <= Reach {
			active = append(active, p)
		}
	}
	if active == nil {
		c.lastIn, c.lastOut, c.echoPower = microphone[Block-1], microphone[Block-1], 0
		return 0
	}
	var estimate, residue spectrum
	var doubt [bins]float32
	for _, p := range active {
		p.predict(&estimate, &doubt)
	}
	c.toTime(&estimate)
	moved := c.subtract(microphone)
	if c.own > 1.4*c.heard && c.est > 0.4*c.heard { // the filter adds echo, so the delay has jumped
		for _, p := range active {
			p.forget()
		}
		c.cross, c.own, c.est, c.modesty = 0, c.heard, 0, 1
		return 1
	}
	c.toSpectrum(&residue)

	var gain [bins]float32
	var all, unsure, echo float32
	for k := range bins {
		power := norm(residue[k])
		c.near[k] += 0.4 * (power - c.near[k])
		gain[k] = 1 / (doubt[k] + 2*c.near[k] + 1e-9)
		if k >= firstBin {
			all, unsure, echo = all+power, unsure+doubt[k]/2, echo+norm(estimate[k])/2
		}
	}
	c.turn = (c.turn + 1) % Reach
	for _, p := range active {
		p.learn(&residue, &gain, moved)
		for i := range p.partitions {
			if part := &p.partitions[i]; i == c.turn || part.focus > 2 && p.frames[i].sounds {
				c.tidy(part)
			}
		}
	}
	c.echoPower = max(echo, 0.8*c.echoPower)
	c.calibrate(all, unsure, echo, moved)
	return float64((c.modesty*unsure + floor*c.echoPower) / (all + 1e-12))
}

// calibrate corrects the filter's doubt by what is really left. That may be the
// driver's voice, so it counts against the filter only where the echo was far louder.
func (c *Canceller) calibrate(left, unsure, echo float32, moved bool) {
	switch {
	case moved:
		c.modesty = 1
	case left < c.modesty*unsure:
		c.modesty *= 0.96
	case echo > 8*left:
		c.modesty = min(1, c.modesty*1.08)
	}
}

// take adds a block to a path's source.
func (c *Canceller) take(p *path, source []float32) {
	var power float32
	for _, v := range source {
		power += v * v
	}
	if p.quiet++; power > silence*Block {
		p.quiet = 0
	} else if p.quiet > Reach+1 {
		return
	}
	copy(p.window[:], p.window[Block:])
	for i, v := range source {
		p.window[Block+i], p.last = float64(v-emphasis*p.last), v
	}
	f := p.frames[Reach-1]
	copy(p.frames[1:], p.frames)
	if p.frames[0], f.sounds = f, p.quiet < 2; f.sounds {
		c.time = p.window
		c.toSpectrum(&f.spectrum)
		for k, v := range &f.spectrum {
			f.power[k] = norm(v)
		}
	}
}

func (p *path) predict(estimate *spectrum, doubt *[bins]float32) {
	for i, f := range p.frames {
		if part := &p.partitions[i]; f.sounds {
			for k := range bins {
				estimate[k] += times(part.weights[k], f.spectrum[k])
				doubt[k] += part.focus * part.doubt[k] * f.power[k]
			}
		}
	}
}

// subtract takes the echo in c.time out of the microphone, and leaves the rest
// in c.time. It reports whether the rest still follows the echo: then the path has changed.
func (c *Canceller) subtract(microphone []float32) (moved bool) {
	const memory = 0.94
	c.cross, c.own, c.est, c.heard = memory*c.cross, memory*c.own, memory*c.est, memory*c.heard
	for i, v := range microphone {
		echo := c.time[Block+i]
		rest := float64(v-emphasis*c.lastIn) - echo
		c.cross, c.own, c.est = c.cross+rest*echo, c.own+rest*rest, c.est+echo*echo
		c.heard += (rest + echo) * (rest + echo)
		c.time[i], c.time[Block+i] = 0, rest
		c.lastIn, c.lastOut = v, float32(rest)+emphasis*c.lastOut
		microphone[i] = c.lastOut
	}
	return c.cross < 0 && c.cross*c.cross > 0.2*c.own*c.est
}

func (p *path) learn(residue *spectrum, gain *[bins]float32, moved bool) {
	var total float32
	for i, f := range p.frames {
		part := &p.partitions[i]
		if f.sounds {
			part.learn(f, residue, gain)
		}
		total += sqrt(part.energy)
	}
	// A cabin's echo is short, so most partitions only cover the unknown delay.
	// Those that have begun to matter learn faster.
	for i := range p.partitions {
		part := &p.partitions[i]
		part.focus = 0.3 + 0.7*Reach*(sqrt(part.energy)+1e-9)/(total+Reach*1e-9)
		if moved {
			for k, w := range &part.weights {
				part.doubt[k] = max(part.doubt[k], 0.1*norm(w))
			}
		}
	}
}

func (part *partition) learn(f *frame, residue *spectrum, gain *[bins]float32) {
	var energy float32
	for k := range bins {
		step, x := part.focus*part.doubt[k]*gain[k], f.spectrum[k]
		w := part.weights[k] + times(complex(step*real(x), -step*imag(x)), residue[k])
		power := norm(w)
		part.weights[k], energy = w, energy+power
		part.doubt[k] = min(firstDoubt, (1-0.4*step*f.power[k])*part.doubt[k]+drift*power+leastDrift)
	}
	part.energy = energy
}

// tidy cuts a partition's response to one block, which learning bin by bin does not keep to.
func (c *Canceller) tidy(part *partition) {
	c.toTime(&part.weights)
	clear(c.time[Block:])
	c.toSpectrum(&part.weights)
}

func (c *Canceller) toSpectrum(dst *spectrum) {
	for k, v := range c.fft.Coefficients(c.wide[:], c.time[:]) {
		dst[k] = complex64(v)
	}
}

func (c *Canceller) toTime(src *spectrum) {
	for k, v := range src {
		c.wide[k] = complex(float64(real(v))/(2*Block), float64(imag(v))/(2*Block))
	}
	c.fft.Sequence(c.time[:], c.wide[:])
}

// times is a*b, which Go would work out in double precision.
func times(a, b complex64) complex64 {
	return complex(real(a)*real(b)-imag(a)*imag(b), real(a)*imag(b)+imag(a)*real(b))
}

func norm(v complex64) float32 { return real(v)*real(v) + imag(v)*imag(v) }

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
