package headunit

import (
	"context"
	"math"
	"slices"
	"strings"
	"sync"
	"time"

	"povel/asr"
	"povel/asr/ctc"
	"povel/asr/network"
	"povel/grammars"
)

// A Voice turns text into mono samples at povel.SampleRate.
type Voice interface {
	Say(ctx context.Context, text string) ([]float32, error)
}

// A mouth holds the reply that is being played. The loop and the sound card's goroutine share it.
type mouth struct {
	mu     sync.Mutex
	speech *Speech
	played int // samples
}

// A cue says which reply, if any, a block belongs to.
type cue struct {
	speech      *Speech
	first, last bool
}

func (m *mouth) start(s *Speech) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.speech, m.played = s, 0
}

func (m *mouth) fill(block []float32) (c cue) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.speech != nil {
		c.speech, c.first = m.speech, m.played == 0
		m.played += copy(block, m.speech.Audio[m.played:])
		if c.last = m.played == len(m.speech.Audio); c.last {
			m.speech = nil
		}
	}
	return c
}

// A reply is on its way from text to sound.
type reply struct {
	Speech
	ready, playing, sounding bool
	cancel                   context.CancelFunc // of its synthesis, once that has begun
}

// say prepares a reply, which takes the place of any other.
func (u *Unit) say(turn int, text string) {
	if u.continued && u.reply != nil && !u.reply.playing {
		text = u.reply.Text + " " + text
	}
	u.interrupt()
	u.reply = &reply{Speech: Speech{Turn: turn, Text: text}, ready: u.config.Voice == nil}
}

// synthesise waits for the end of a block, so that a burst of turns starts one synthesiser.
func (u *Unit) synthesise(r *reply) {
	ctx, cancel := context.WithCancel(u.ctx)
	r.cancel = cancel
	net, g := u.ear.net, u.grammar
	u.background(func() {
		samples, err := u.config.Voice.Say(ctx, r.Text)
		phones := align(net, g, r.Text, samples)
		u.post(func() {
			if ctx.Err() != nil {
				return
			}
			cancel()
			r.Audio, r.Phones, r.ready = samples, phones, true
			if err != nil && !u.mute {
				u.notify(Notice{Fault: err})
			}
			u.mute = err != nil
		})
	})
}

// align finds when each phone of a text is said, whichever synthesiser said it.
func align(net *network.Model, g *grammars.Grammar, text string, samples []float32) []asr.Phone {
	ways := g.Pronounce(strings.ToLower(text))
	if len(ways) == 0 || len(samples) == 0 {
		return nil
	}
	graph, err := ctc.Compile(net, slices.Values([]asr.Entry{{Text: text, Phones: ways[0]}}), nil, ctc.DefaultOptions())
	if err != nil {
		return nil // a phone that this network lacks
	}
	for _, h := range graph.NewDecoder().Decode(ctc.Scores(net.NewStream(), samples)) {
		if len(h.Words) > 0 {
			return h.Words[0].Phones
		}
	}
	return nil
}

// speak starts a reply that is ready, unless the driver has the floor.
func (u *Unit) speak() {
	r, a := u.reply, &u.attention
	if r != nil && !r.ready && r.cancel == nil {
		u.synthesise(r)
	}
	if r == nil || !r.ready || r.playing || a.mode == trailing || a.mode == addressed || a.mode == answering && a.started {
		return
	}
	r.playing, u.attention = true, attention{}
	u.mouth.start(&r.Speech)
}

// follow tells the observers how the reply is getting on.
func (u *Unit) follow(c cue, audible time.Time) {
	r := u.reply
	if r == nil || c.speech != &r.Speech {
		return
	}
	if c.first {
		if r.sounding = true; !audible.IsZero() {
			r.Delay = time.Until(audible).Seconds()
		}
		u.notify(Notice{Speech: &r.Speech})
	}
	if c.last {
		u.reply = nil
		u.notify(Notice{Spoken: &Spoken{Turn: r.Turn}})
		u.afterReply()
	}
}

func (u *Unit) afterReply() {
	if u.asking {
		u.attendFor(answering, u.ear.now, math.MaxInt32) // until the question expires
	} else {
		u.attendFor(following, u.ear.now, followingWait)
	}
}

// interrupt silences the reply, if there is one.
func (u *Unit) interrupt() {
	r := u.reply
	u.reply = nil
	u.mouth.start(nil)
	if r != nil && r.cancel != nil {
		r.cancel()
	}
	if r != nil && r.sounding {
		u.notify(Notice{Spoken: &Spoken{Turn: r.Turn, Interrupted: true}})
	}
}
