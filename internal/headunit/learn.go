package headunit

import (
	"errors"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"

	"povel"
	juliusengine "povel/asr/julius"
	"povel/dialog"
	"povel/dictionaries"
)

const (
	julius = "julius"

	maxSentences = 2000 // the latest, which the language model is adapted to
	adaptEvery   = 5    // sentences
)

// A workshop builds recognisers away from the loop.
type workshop struct {
	sync.Mutex
	engine *povel.Engine // of the last good dictionaries, not adapted
	habits povel.Habits
	closed bool
}

// lessons are what the driver has taught the unit.
type lessons struct {
	earlier [][]string       // sentences of other drives
	byTurn  map[int][]string // and of this one
	aliases []dialog.Alias
	fresh   int  // sentences since the last adaptation
	busy    bool // one is under way
}

func (l *lessons) habits() povel.Habits {
	h := povel.Habits{Sentences: slices.Clone(l.earlier)}
	for _, turn := range slices.Sorted(maps.Keys(l.byTurn)) {
		h.Sentences = append(h.Sentences, l.byTurn[turn])
	}
	h.Sentences = h.Sentences[max(0, len(h.Sentences)-maxSentences):]
	for _, a := range l.aliases {
		h.Words = append(h.Words, povel.TaughtWord{Text: a.Word, Phones: strings.Fields(a.Phones), Means: a.Means})
	}
	return h
}

// learn takes how earlier turns ended. An undone turn teaches nothing, even if it had been accepted.
func (u *Unit) learn(effects dialog.Effects) {
	l := &u.lessons
	for _, v := range effects.Verdicts {
		if l.byTurn[v.Turn] != nil {
			l.fresh = adaptEvery
		}
		if delete(l.byTurn, v.Turn); v.Kind != dialog.Undone && len(v.Words) > 0 {
			l.byTurn[v.Turn] = v.Words
			l.fresh++
		}
		if len(l.byTurn) > maxSentences {
			delete(l.byTurn, slices.Min(slices.Collect(maps.Keys(l.byTurn))))
		}
	}
	if a := effects.Taught; a != nil {
		l.aliases = slices.DeleteFunc(l.aliases, func(old dialog.Alias) bool { return old.Word == a.Word && old.Phones == a.Phones })
		l.aliases, l.fresh = append(l.aliases, *a), adaptEvery
	}
	if l.fresh >= adaptEvery {
		u.adapt()
	}
}

// adapt starts to build a recogniser that knows the lessons.
func (u *Unit) adapt() {
	l := &u.lessons
	if l.busy {
		return
	}
	habits := l.habits()
	l.fresh, l.busy = 0, true
	u.background(func() {
		u.workshop.Lock()
		defer u.workshop.Unlock()
		u.workshop.habits = habits
		if err := u.install(u.workshop.engine); err != nil {
			u.Report(fmt.Errorf("cannot renew the recogniser: %w", err))
		}
		u.post(func() {
			if l.busy = false; l.fresh >= adaptEvery {
				u.adapt()
			}
		})
	})
}

// Reload compiles the dictionaries and lists anew, while the loop goes on with
// the old ones. After an error those stay. The files replace povel.Options.Files.
func (u *Unit) Reload(files map[string][]byte) error {
	u.workshop.Lock()
	defer u.workshop.Unlock()
	options := u.config.Engine
	options.Files = files
	engine, err := povel.New(options)
	if err == nil {
		err = u.install(engine)
	}
	if err == nil {
		u.warn(engine)
	}
	return err
}

// warn reports the engine's warnings. Finding them takes a quarter of a large start, so nothing waits for it.
func (u *Unit) warn(engine *povel.Engine) {
	if find := func() { u.Report(errors.Join(engine.Warnings()...)) }; u.config.InStep {
		find()
	} else {
		go find()
	}
}

// install builds a recogniser and hands it to the loop. The caller holds the
// workshop. The ear keeps the audio, so the change may come in mid-sentence.
func (u *Unit) install(engine *povel.Engine) (err error) {
	w, o := &u.workshop, u.config.Engine
	if w.closed {
		return nil
	}
	// A Julius that someone else runs has its own model, and takes one client.
	var listener *povel.Listener
	if w.engine == nil || o.Engine != julius || !juliusengine.IsAddress(o.Julius) {
		if listener, err = engine.Adapted(w.habits).NewListener(); err != nil {
			return err
		}
	}
	w.engine = engine
	u.post(func() { u.use(engine, listener) })
	return nil
}

func (u *Unit) use(engine *povel.Engine, listener *povel.Listener) {
	if old := u.listener; listener != nil {
		if u.listener = newRecogniser(listener, u.config); old != nil {
			u.background(func() { u.Report(old.close()) })
			if !u.config.InStep { // a waiting unit makes too little garbage to collect the old one soon
				time.AfterFunc(100*time.Millisecond, debug.FreeOSMemory)
			}
		}
	}
	if g := engine.Grammar(); g != u.grammar {
		u.grammar, u.attention.reading = g, nil
		u.ear.listenFor(g, g.Phrases(dictionaries.Wake))
		u.manager.SetGrammar(g)
		u.showCar()
	}
}
