// Package dialog decides what to do and say about what a driver said: carry it
// out, read it back, or ask again. It keeps a model of the car, so that it can
// plan, answer questions and undo.
//
// A Manager is a pure state machine: events in, effects out, with the clock in
// the events. It is not safe for concurrent use.
package dialog

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"povel/dictionaries"
	"povel/grammars"
)

// How long things stay open, in seconds.
const (
	answerSeconds   = 15 // a question; so that a late "áno" does nothing
	followUpSeconds = 30 // a command, to corrections and "ešte"
	doubtSeconds    = 8  // a reply, to the detector's doubt
)

// Confidence is the chance of being right. A wrong act costs a driver more than
// twice a question, and a guess that is right one time in ten is still worth offering.
const (
	defaultSure   = 0.7
	defaultUnsure = 0.1
)

const (
	maxTries   = 3
	maxHistory = 20
)

// Options are a Manager's settings. The zero value suits a real car.
type Options struct {
	Simulated bool    // attributes start at their dictionaries' values, not unknown
	Aliases   []Alias // taught on earlier drives
	NoRepair  bool    // never ask again or take a correction; for measuring what repair is worth

	// A command is done at confidence Sure or more, confirmed from Unsure up to
	// that, and taken as not heard below. Zero chooses the default.
	Sure, Unsure float64
}

// A Manager holds one conversation.
type Manager struct {
	options Options
	car

	now       float64
	turn      int
	orders    int
	history   []*deed // latest last
	open      *question
	tries     int
	rejected  []grammars.Command // in this attempt at a task; never offered again
	lastReply string
	repliedAt float64
	irritated bool

	out Effects
}

// New returns a Manager at the start of a drive.
func New(g *grammars.Grammar, o Options) *Manager {
	o.Sure = cmp.Or(o.Sure, defaultSure)
	o.Unsure = cmp.Or(o.Unsure, min(defaultUnsure, o.Sure))
	o.Aliases = slices.Clone(o.Aliases)
	m := &Manager{options: o, car: car{state: map[string]any{}}}
	m.SetGrammar(g)
	return m
}

// SetGrammar goes on with newly compiled dictionaries. What refers to an action
// that they no longer have is forgotten.
func (m *Manager) SetGrammar(g *grammars.Grammar) {
	m.grammar = g
	old := m.state
	m.state = map[string]any{}
	for _, a := range g.Attributes() {
		for _, part := range a.Parts {
			if m.set(part.Key, old[part.Key]); old[part.Key] == nil && m.options.Simulated {
				m.set(part.Key, a.Start)
			}
		}
	}
	m.history = slices.DeleteFunc(m.history, func(d *deed) bool { return !m.stillKnown(d.guess) })
	if m.open != nil && !m.stillKnown(m.open.guess) {
		m.endTask()
	}
}

// State returns the known attributes, by their parts' keys.
func (m *Manager) State() map[string]any { return maps.Clone(m.state) }

// Attributes describes what State can hold.
func (m *Manager) Attributes() []*dictionaries.Attribute { return m.grammar.Attributes() }

// Handle takes the next event.
func (m *Manager) Handle(e Event) Effects {
	m.now, m.out = e.Time, Effects{Orders: []Order{}}
	m.expire()
	switch {
	case e.Heard != nil:
		m.hear(*e.Heard)
	case e.Doubt != "":
		m.doubt()
	case e.Gesture != "":
		m.gesture(e.Gesture)
	case e.Irritated != nil:
		m.irritated = *e.Irritated
	case e.Outcome != nil:
		m.outcome(*e.Outcome)
	default:
		m.report(e.State)
	}
	if m.out.Reply != "" {
		m.turn++
		m.out.Turn, m.lastReply, m.repliedAt = m.turn, m.out.Reply, m.now
	}
	if m.open != nil {
		m.out.Asking, m.out.Expect = true, m.open.expect
	}
	return m.out
}

func (m *Manager) expire() {
	if m.open != nil && m.now-m.open.asked > answerSeconds {
		m.endTask()
	}
	if last := m.last(); last != nil && m.now-last.time > followUpSeconds {
		m.accept(last)
	}
}

// endTask forgets the open question and what was tried for it.
func (m *Manager) endTask() { m.open, m.tries, m.rejected = nil, 0, nil }

func (m *Manager) say(text string) { m.out.Reply = strings.TrimSpace(m.out.Reply + " " + text) }

// prompt returns one of the dictionaries' prompts with its {fields} filled from
// name, value pairs. An irritated driver gets the short one, if there is one.
func (m *Manager) prompt(name string, fields ...string) string {
	text := m.grammar.Prompt(name)
	if m.irritated {
		text = cmp.Or(m.grammar.Prompt(name+"_short"), text)
	}
	for i := 0; i < len(fields); i += 2 {
		fields[i] = "{" + fields[i] + "}"
	}
	return strings.NewReplacer(fields...).Replace(text)
}

// finish ends the task with a prompt.
func (m *Manager) finish(prompt string) {
	m.endTask()
	m.say(m.prompt(prompt))
}
