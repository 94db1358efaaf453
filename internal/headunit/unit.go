// Package headunit is the loop that runs in the car: sound in, through the
// recogniser and the dialogue manager, to orders and spoken replies.
//
// One goroutine, the one in Run, owns all state. Everything else reaches it
// through a Unit's methods, which are safe for concurrent use, and hears from it
// through notices. Time is counted in audio, so a recording that is fed faster
// than real time gives the same drive.
package headunit

import (
	"context"
	"errors"
	"io"
	"maps"
	"strings"
	"sync"
	"sync/atomic"

	"povel"
	"povel/dialog"
)

// BlockSamples is how much audio the loop takes at a time: 20 ms.
const BlockSamples = povel.SampleRate / blocksPerSecond

const blocksPerSecond = 50

// Config says what a Unit is made of.
type Config struct {
	Engine povel.Options
	Dialog dialog.Options
	Sound  Sound // nil hears nothing, in real time
}

// A Unit is one head unit.
type Unit struct {
	config    Config
	observers []func(Notice)
	blocks    atomic.Int64 // heard so far

	mu    sync.Mutex
	inbox []func()

	compiling sync.Mutex

	// The rest belongs to the loop.
	manager *dialog.Manager
	car     map[string]any
	asking  bool
}

// New compiles the dictionaries and readies a Unit.
func New(c Config) (*Unit, error) {
	engine, err := povel.New(c.Engine)
	if err != nil {
		return nil, err
	}
	if c.Sound == nil {
		c.Sound = Paced(Silence{})
	}
	u := &Unit{config: c, manager: dialog.New(engine.Grammar(), c.Dialog)}
	u.Report(errors.Join(engine.Warnings()...))
	return u, nil
}

// Observe adds a receiver of notices; call it before Run. The receiver runs on
// the loop, so it must not block. It may call any method but Reload.
func (u *Unit) Observe(receive func(Notice)) { u.observers = append(u.observers, receive) }

// Now returns the seconds of audio heard so far. They go on while the microphone is lost.
func (u *Unit) Now() float64 { return float64(u.blocks.Load()) / blocksPerSecond }

// Send gives the dialogue manager an event, and sets its time.
func (u *Unit) Send(e dialog.Event) { u.post(func() { u.handle(e, "") }) }

// Type takes text in place of speech.
func (u *Unit) Type(text string) {
	u.post(func() { u.handle(dialog.Event{Heard: dialog.Typed(text)}, strings.TrimSpace(text)) })
}

// Press is the talk button going down. It interrupts a reply and starts listening.
func (u *Unit) Press() { u.post(func() { u.notify(Notice{Status: &Status{Listening: true}}) }) }

// Release is the talk button coming up. After a tap the utterance ends by
// itself; if the driver spoke while holding the button, it ends now.
func (u *Unit) Release() { u.post(func() { u.notify(Notice{Status: &Status{}}) }) }

// Report tells the observers of a fault, unless it is nil.
func (u *Unit) Report(err error) {
	if err != nil {
		u.post(func() { u.notify(Notice{Fault: err}) })
	}
}

// Reload compiles the dictionaries and lists anew, while the loop goes on with
// the old ones. After an error those stay.
func (u *Unit) Reload() error {
	u.compiling.Lock()
	defer u.compiling.Unlock()
	engine, err := povel.New(u.config.Engine)
	if err != nil {
		return err
	}
	u.Report(errors.Join(engine.Warnings()...))
	u.post(func() {
		u.manager.SetGrammar(engine.Grammar())
		u.showCar()
	})
	return nil
}

// Run runs the loop until the context is done or the sound ends.
func (u *Unit) Run(ctx context.Context) error {
	u.showCar()
	for ctx.Err() == nil {
		u.readInbox()
		var b Block
		if err := u.config.Sound.Exchange(&b); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		if u.blocks.Add(1)%blocksPerSecond == 0 {
			u.handle(dialog.Event{}, "")
		}
		u.notify(Notice{Audio: b.Microphone[:]})
	}
	return nil
}

func (u *Unit) post(work func()) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.inbox = append(u.inbox, work)
}

func (u *Unit) readInbox() {
	u.mu.Lock()
	inbox := u.inbox
	u.inbox = nil
	u.mu.Unlock()
	for _, work := range inbox {
		work()
	}
}

func (u *Unit) notify(n Notice) {
	n.Time = u.Now()
	for _, receive := range u.observers {
		receive(n)
	}
}

// handle gives the dialogue manager an event, and acts on its effects.
func (u *Unit) handle(e dialog.Event, text string) {
	e.Time = u.Now()
	effects := u.manager.Handle(e)
	if isTick(e) && effects.Verdicts == nil && effects.Reply == "" && effects.Asking == u.asking {
		return
	}
	u.asking = effects.Asking
	u.notify(Notice{Turn: &Turn{Event: e, Effects: effects, Text: text}})
	if !maps.Equal(u.car, u.manager.State()) {
		u.showCar()
	}
}

func isTick(e dialog.Event) bool {
	return e.Heard == nil && e.Doubt == "" && e.Gesture == "" && e.Irritated == nil && e.State == nil && e.Outcome == nil
}

func (u *Unit) showCar() {
	u.car = u.manager.State()
	u.notify(Notice{Car: &Car{State: u.car, Attributes: u.manager.Attributes()}})
}
