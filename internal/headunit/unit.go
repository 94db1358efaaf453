// Package headunit is the loop that runs in the car: sound in, through the
// recogniser and the dialogue manager, to orders and spoken replies.
//
// One goroutine, the one in Run, owns all state. Everything else reaches it
// through a Unit's methods, which are safe for concurrent use, and hears from it
// through notices. Time is counted in audio, so a recording that is fed faster
// than real time gives the same drive.
package headunit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"povel"
	"povel/dialog"
	"povel/grammars"
)

// BlockSamples is how much audio the loop takes at a time: 20 ms.
const BlockSamples = povel.SampleRate / blocksPerSecond

const (
	blocksPerSecond = 50

	// A loop that stands for longer than this was suspended, or starved.
	longestStand = 5 * time.Second
	// afterStand is the blocks in which what was sent during a stand comes in.
	afterStand = 25
)

// Config says what a Unit is made of.
type Config struct {
	Engine povel.Options
	// Compiled, if set, is what povel.New made of Engine.
	Compiled *povel.Engine

	Dialog dialog.Options
	Sound  Sound // nil hears nothing, in real time
	Voice  Voice // nil makes no sound

	// InStep says that the Sound waits for the loop, as a file does. Replies and
	// learning are then done in step too, so that a drive comes out the same each time.
	InStep bool

	Sentences  [][]string // what the driver said on earlier drives, the latest last
	NoLearning bool       // this drive adds nothing to them

	// Keep, if set, stores what a turn taught before anyone hears of the turn. It reports whether that worked.
	Keep func(dialog.Effects) bool
}

// A Unit is one head unit.
type Unit struct {
	config    Config
	observers []func(Notice)
	blocks    atomic.Int64 // heard so far
	mouth     mouth
	workshop  workshop
	workers   sync.WaitGroup

	mu    sync.Mutex
	inbox []func()

	// The rest belongs to the loop.
	ctx       context.Context
	grammar   *grammars.Grammar
	listener  *recogniser
	manager   *dialog.Manager
	watcher   *Watcher // or nil
	ear       *ear
	attention attention
	pressedAt int
	continued bool // the utterance in hand goes on from the last, whose reply has not sounded
	reply     *reply
	mute      bool // the voice has failed
	lessons   lessons
	car       map[string]any
	asking    bool
	expect    []string
	status    Status
	lost      bool // the microphone
	carMoved  bool // perhaps, since it was last shown

	lastRan    time.Time
	stood      float64 // seconds in all, which the dialogue counts and the audio does not
	staleUntil int
}

// New compiles the dictionaries and readies a Unit, which the caller closes.
func New(c Config) (u *Unit, err error) {
	if c.Engine.Network, err = c.Engine.LoadNetwork(); err != nil {
		return nil, err
	}
	engine := c.Compiled
	if c.Compiled = nil; engine == nil {
		if engine, err = povel.New(c.Engine); err != nil {
			return nil, err
		}
	}
	net, err := engine.Network()
	if err != nil {
		return nil, err
	}
	if net.FrameSeconds() != 1.0/blocksPerSecond {
		return nil, errors.New("the head unit needs an acoustic model with a frame every 20 ms")
	}
	if c.Sound == nil {
		c.Sound = Paced(silence{})
	}
	c.Dialog.Sure = cmp.Or(c.Dialog.Sure, c.Engine.MinConfidence)
	if c.Engine.Engine == julius { // whose confidence is low even on right words
		c.Dialog.Sure, c.Dialog.Unsure = cmp.Or(c.Dialog.Sure, 0.01), cmp.Or(c.Dialog.Unsure, 0.001)
	}
	u = &Unit{config: c, manager: dialog.New(engine.Grammar(), c.Dialog), ear: newEar(net)}
	u.lessons = lessons{earlier: c.Sentences, byTurn: map[int][]string{}, aliases: slices.Clone(c.Dialog.Aliases)}
	u.workshop.habits = u.lessons.habits()
	if err := u.install(engine); err != nil {
		return nil, err
	}
	u.warn(engine)
	return u, nil
}

// Close stops the recogniser. Call it after Run has returned, or instead of Run.
func (u *Unit) Close() error {
	u.workshop.Lock()
	u.workshop.closed = true
	u.workshop.Unlock()
	u.observers, u.config.Voice, u.config.Keep = nil, nil, nil
	u.readInbox() // it may hold a newer recogniser
	u.workers.Wait()
	return u.listener.close()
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
	u.control(func() {
		u.attention = attention{}
		u.handle(dialog.Event{Heard: dialog.Typed(text)}, strings.TrimSpace(text))
	})
}

// Press is the talk button going down. It interrupts a reply and starts listening.
func (u *Unit) Press() { u.control(u.press) }

// Release is the talk button coming up. After a tap the utterance ends by
// itself; if the driver spoke while holding the button, it ends now.
func (u *Unit) Release() { u.post(u.release) }

// control posts what the driver does, and drops it if it may have waited through a stand or a flood.
func (u *Unit) control(work func()) {
	posted := time.Now()
	u.post(func() {
		u.checkStand()
		late := !u.config.InStep && time.Since(posted) > longestStand
		if late && u.ear.now >= u.staleUntil {
			u.staleUntil = u.ear.now + afterStand
			u.notify(Notice{Fault: errors.New("more is typed than the head unit can take, and it drops some")})
		}
		if u.ear.now >= u.staleUntil {
			work()
		}
	})
}

// checkStand keeps what was begun before a suspension from being finished after it.
func (u *Unit) checkStand() {
	if u.config.InStep {
		return
	}
	last := u.lastRan
	u.lastRan = time.Now().Round(0) // the monotonic clock stops while a computer sleeps
	if stand := u.lastRan.Sub(last); stand > longestStand && !last.IsZero() {
		u.stood, u.staleUntil = u.stood+stand.Seconds(), u.ear.now+afterStand
		u.notify(Notice{Fault: fmt.Errorf("the head unit stood for %.0f s, and drops what was said or typed meanwhile", stand.Seconds())})
		u.interrupt()
		u.handle(dialog.Event{}, "")
		u.abandon()
	}
}

// Report tells the observers of a fault, unless it is nil.
func (u *Unit) Report(err error) {
	if err != nil {
		u.post(func() { u.notify(Notice{Fault: err}) })
	}
}

// Run runs the loop until the context is done or the sound ends.
func (u *Unit) Run(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	u.ctx = ctx
	defer u.workers.Wait()
	defer stop()
	u.checkStand()
	u.status.Microphone = true
	u.notify(Notice{Status: new(u.status)})
	u.readInbox()
	next := u.source(ctx)
	for {
		var lost Lost
		switch x := next(); {
		case ctx.Err() != nil:
			return nil
		case errors.Is(x.err, io.EOF):
			u.windDown()
			return nil
		case x.err == nil, errors.As(x.err, &lost):
			if x.err != nil && !u.lost {
				u.notify(Notice{Fault: fmt.Errorf("no microphone, trying again: %w", lost.Err)})
				u.abandon()
			}
			u.lost = x.err != nil
			u.step(&x)
		default:
			return x.err
		}
	}
}

// step takes one block.
func (u *Unit) step(x *exchange) {
	u.checkStand()
	u.follow(x.cue, x.Audible)
	audio := u.ear.hear(&x.Block)
	u.blocks.Add(1)
	u.notify(Notice{Audio: audio})
	u.listen()
	if u.ear.now%blocksPerSecond == 0 {
		u.handle(dialog.Event{}, "")
	}
	u.readInbox()
	u.speak()
	if u.carMoved && !maps.Equal(u.car, u.manager.State()) {
		u.showCar()
	}
	u.carMoved = false
	status := Status{Listening: u.attention.mode >= answering, Speaking: u.reply != nil && u.reply.sounding, Microphone: !u.lost}
	if status.Duck = status.Listening || u.reply != nil; status != u.status {
		u.status = status
		u.notify(Notice{Status: new(status)})
	}
}

// windDown lets an utterance that the recording's end cut off come to its end.
func (u *Unit) windDown() {
	u.release()
	for i := 0; i < postRoll || u.attention.started; i++ {
		u.step(&exchange{})
	}
}

// background runs work that would hold up the audio.
func (u *Unit) background(work func()) {
	if u.config.InStep {
		work()
	} else {
		u.workers.Go(work)
	}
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
	e.Time = u.dialogTime()
	effects := u.manager.Handle(e)
	if isTick(e) && effects.Verdicts == nil && effects.Reply == "" && effects.Asking == u.asking {
		return
	}
	if keep := u.config.Keep; keep != nil && !keep(effects) {
		effects.Reply = u.grammar.Prompt("learnt_unsaved")
	}
	u.asking, u.expect, u.carMoved = effects.Asking, effects.Expect, true
	u.notify(Notice{Turn: &Turn{Event: e, Effects: effects, Text: text}})
	if a := &u.attention; a.mode == answering && !u.asking && !a.started {
		*a = attention{}
	}
	if effects.Reply != "" {
		u.say(effects.Turn, effects.Reply)
	} else if u.asking && u.reply == nil && u.attention.mode == waiting {
		u.afterReply()
	}
	if !u.config.NoLearning {
		u.learn(effects)
	}
}

func (u *Unit) dialogTime() float64 { return u.Now() + u.stood }

func isTick(e dialog.Event) bool {
	return e.Heard == nil && e.Doubt == "" && e.Gesture == "" && e.Irritated == nil && e.State == nil && e.Outcome == nil
}

func (u *Unit) showCar() {
	u.car = u.manager.State()
	u.notify(Notice{Car: &Car{State: u.car, Attributes: u.manager.Attributes()}})
}
