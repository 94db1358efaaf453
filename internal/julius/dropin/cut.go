package dropin

import (
	"math"
	"slices"

	"povel/internal/julius/jconf"
)

// A cutter finds speech in a stream as Julius does: by counting, over the head
// margin, the zero crossings that follow a loud sample.
type cutter struct {
	hear func(samples []float32) // takes speech, with its margins
	end  func()                  // closes an utterance

	level                   float32
	chunk, needed           int
	tailSamples, tailChunks int

	pending []float32 // less than a chunk
	recent  []float32 // the head margin
	crossed []bool    // for each of its samples, as a ring
	at      int
	count   int

	loud, negative bool
	speaking       bool
	quiet          int       // chunks since speech
	held           []float32 // quiet audio past the tail margin, in case speech goes on
}

func newCutter(c jconf.Cut, rate int, hear func([]float32), end func()) *cutter {
	head, tail := max(c.HeadMargin*rate/1000, c.Chunk), c.TailMargin*rate/1000
	return &cutter{
		hear: hear, end: end, level: float32(c.Level) / fullScale, chunk: c.Chunk, needed: c.Crossings * head / rate,
		tailSamples: tail + head*c.Crossings/200 - head, tailChunks: tail/c.Chunk + 2, crossed: make([]bool, head),
	}
}

func (c *cutter) feed(samples []float32) {
	c.pending = append(c.pending, samples...)
	whole := len(c.pending) - len(c.pending)%c.chunk
	for chunk := range slices.Chunk(c.pending[:whole], c.chunk) {
		c.step(chunk)
	}
	c.pending = slices.Delete(c.pending, 0, whole)
}

// flush passes on what is left at the end of the stream, and starts afresh.
func (c *cutter) flush() {
	if len(c.pending) > 0 {
		c.step(c.pending)
	}
	c.reset()
}

func (c *cutter) reset() {
	clear(c.crossed)
	c.pending, c.recent, c.held = c.pending[:0], c.recent[:0], c.held[:0]
	c.count, c.quiet, c.loud, c.negative, c.speaking = 0, 0, false, false, false
}

func (c *cutter) step(chunk []float32) {
	c.countCrossings(chunk)
	switch speech := c.count > c.needed; {
	case speech && !c.speaking:
		c.speaking, c.quiet = true, 0
		c.hear(c.recent[max(len(c.recent)-len(c.crossed), 0):])
	case speech:
		c.hear(append(c.held, chunk...))
		c.held, c.quiet = c.held[:0], 0
	case c.speaking:
		if c.quiet*c.chunk < c.tailSamples {
			c.hear(chunk)
		} else {
			c.held = append(c.held, chunk...)
		}
		if c.quiet++; c.quiet >= c.tailChunks {
			c.speaking, c.held = false, c.held[:0]
			c.end()
		}
	}
}

func (c *cutter) countCrossings(chunk []float32) {
	if c.recent = append(c.recent, chunk...); len(c.recent) > 4*len(c.crossed) {
		c.recent = slices.Delete(c.recent, 0, len(c.recent)-len(c.crossed))
	}
	for _, v := range chunk {
		if c.crossed[c.at] {
			c.count--
		}
		crossed := c.loud && (c.negative && v > 0 || !c.negative && v < 0)
		if crossed {
			c.count++
			c.loud, c.negative = false, !c.negative
		}
		c.loud = c.loud || math.Abs(float64(v)) > float64(c.level)
		c.crossed[c.at], c.at = crossed, (c.at+1)%len(c.crossed)
	}
}
