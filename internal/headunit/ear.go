package headunit

import (
	"math"
	"slices"

	"povel"
	"povel/asr/network"
	"povel/internal/echo"
)

// Places in the audio are numbers of blocks. The network has a frame to a block.
const (
	never      = -1
	keptBlocks = 24 * blocksPerSecond
	preRoll    = 35 // what the network hears before a sound that rouses it
	postRoll   = 35 // and after
	leastVoice = 3  // voiced blocks that can be a word; fewer are a bump
	phoneReach = 15 // how long a sound may go on after the network marked its phone
	unjudged   = 8  // at the end of the audio, in which the network may not have marked it yet
	voiceReach = 6  // how far from a voice a phone may lie, in echo, and be the driver's
)

// A moment is a block as it is remembered.
type moment struct {
	Block   // the microphone less the echo
	scores  []float32
	voiced  bool
	echoing bool
}

// An ear cleans the audio, remembers the last of it and has the network score it.
type ear struct {
	net       *network.Model
	stream    network.Stream
	canceller *echo.Canceller
	meter     meter
	moments   []moment
	blank     []float32 // the scores of silence
	wake      wakeSpotter

	now       int // the next block
	fed       int // the next one for the network
	scored    int // the first whose scores are not final
	peeked    int // and the first that has none at all
	lastVoice int
}

func newEar(net *network.Model) *ear {
	e := &ear{net: net, stream: net.NewLiveStream(), canceller: echo.New(2), moments: make([]moment, keptBlocks), lastVoice: -postRoll}
	e.blank = slices.Repeat([]float32{-20}, len(net.Phones()))
	e.blank[0] = 0
	return e
}

func (e *ear) at(t int) *moment { return &e.moments[t%keptBlocks] }

// hear takes the next block, and returns the microphone less the echo.
func (e *ear) hear(b *Block) []float32 {
	m := e.at(e.now)
	m.Block, m.scores = *b, append(m.scores[:0], e.blank...)
	bound(m.Microphone[:])
	bound(m.Radio[:])
	echoShare := e.canceller.Cancel(m.Microphone[:], m.Reply[:], m.Radio[:])
	m.voiced, m.echoing = e.meter.measure(m.Microphone[:], echoShare)
	if e.now++; m.voiced && e.voices(e.now-preRoll, e.now) >= leastVoice {
		e.lastVoice = e.now
	}
	return m.Microphone[:]
}

// bound keeps one wild sample from spoiling the filters for good.
func bound(samples []float32) {
	for i, v := range samples {
		if !(v >= -1 && v <= 1) {
			samples[i] = 0
		}
	}
}

// attend runs the network on what is new. Unless intent, it rests while there is only noise.
func (e *ear) attend(intent bool) {
	if !intent && e.now-e.lastVoice > postRoll {
		return
	}
	if e.now-e.fed > preRoll {
		e.stream.Reset()
		e.fed, e.scored = e.now-preRoll, e.now-preRoll
		e.wake.reset(e.scored)
	}
	for ; e.fed < e.now; e.fed++ {
		e.stream.Feed(e.at(e.fed).Microphone[:], func(scores []float32) {
			copy(e.at(e.scored).scores, scores)
			e.wake.step(scores)
			e.scored++
		})
	}
	e.peeked = max(e.peeked, e.scored)
}

// peek scores the last blocks without waiting for their chunk to fill.
func (e *ear) peek() {
	e.peeked = e.scored
	e.stream.Peek(func(scores []float32) {
		copy(e.at(e.peeked).scores, scores)
		e.peeked++
	})
}

// voices counts the voiced blocks from one place up to another.
func (e *ear) voices(from, to int) (n int) {
	for t := max(from, 0); t < min(to, e.now); t++ {
		if e.at(t).voiced {
			n++
		}
	}
	return n
}

// scoresAt hides what the network makes of the echo that is left: it hears speech at any level.
func (e *ear) scoresAt(t int) []float32 {
	if e.at(t).echoing && e.voices(t-voiceReach, t+voiceReach) == 0 {
		return e.blank
	}
	return e.at(t).scores
}

// A burst is the speech since some place. Without a phone, first and last are never.
type burst struct {
	first, last int // phones
	sound       int // the end of the last sound that is, or may yet prove, speech; or never
}

func (e *ear) burstSince(from int) burst {
	b := burst{never, never, never}
	unexplained := 0 // voiced blocks since the last phone: many are a new noise
	for t := from; t < e.now; t++ {
		if e.scoresAt(t)[0] < -math.Ln2 {
			if b.last, b.sound, unexplained = t, t+1, 0; b.first == never {
				b.first = t
			}
		} else if e.at(t).voiced {
			if b.last != never && t-b.last <= phoneReach || t >= e.peeked-unjudged && unexplained < 3*phoneReach {
				b.sound = t + 1
			}
			unexplained++
		}
	}
	return b
}

// stretch returns everything from a place on.
func (e *ear) stretch(from int) (s povel.Stretch) {
	s.Audio = make([]float32, 0, (e.now-from)*BlockSamples)
	for t := from; t < e.now; t++ {
		s.Audio, s.Frames = append(s.Audio, e.at(t).Microphone[:]...), append(s.Frames, e.scoresAt(t))
	}
	return s
}
