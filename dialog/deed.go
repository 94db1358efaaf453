package dialog

import (
	"cmp"
	"maps"
	"slices"

	"povel/grammars"
)

// irritatedSure is the confidence from which an irritated driver's command is done unconfirmed.
const irritatedSure = 0.9

// A deed is a guess that was carried out.
type deed struct {
	guess
	steps   []step
	time    float64
	reply   int // the turn in which it was done
	judged  bool
	doubted bool
}

func (m *Manager) last() *deed {
	if len(m.history) == 0 {
		return nil
	}
	return m.history[len(m.history)-1]
}

// recent returns the last deed while it can still be followed up, or else nil.
func (m *Manager) recent() *deed {
	if last := m.last(); last != nil && m.now-last.time <= followUpSeconds {
		return last
	}
	return nil
}

// isCostly reports whether a mistake would reach someone outside the car.
func (m *Manager) isCostly(g guess) bool {
	return slices.ContainsFunc(g.Commands, func(c grammars.Command) bool { return m.grammar.Action(c).Confirm != nil })
}

// propose does a guess, or reads it back first.
func (m *Manager) propose(g guess) {
	g.Commands = slices.DeleteFunc(slices.Clone(g.Commands), func(c grammars.Command) bool { return c.Device == controlDevice })
	sure := m.options.Sure
	if m.irritated {
		sure = max(sure, irritatedSure)
	}
	if last := m.last(); last != nil && m.now-last.time < followUpSeconds && !m.isRelative(g.Commands[0]) {
		m.out.Repeated = slices.EqualFunc(last.Commands, g.Commands, grammars.Command.Equal)
	}
	switch {
	case m.isRejected(g), g.confidence < m.options.Unsure:
		m.askAgain(g)
	case len(slices.DeleteFunc(slices.Clone(g.Commands), func(c grammars.Command) bool { return m.grammar.Action(c).Confirm == nil })) > 1:
		m.finish("one_at_a_time")
	case g.confidence < sure && !m.options.NoRepair:
		// Whoever is offered the right thing says yes. One who says it all again was likelier misheard twice.
		if rival, ok := m.nextBest(g, m.options.Unsure); ok && m.isReadingBack(g) {
			g = rival
		}
		m.readBack(g)
	case m.isCostly(g):
		if g.corrects != nil { // a wrong call should not ring on while the right one is read back
			for _, s := range m.order(m.takeBack(g.corrects, nil, Verdict{Kind: Corrected, Words: g.words})) {
				m.tell(s.Command)
			}
			g.corrects = nil
		}
		m.readBack(g)
	default:
		m.carryOut(g)
	}
}

func (m *Manager) isReadingBack(g guess) bool {
	return m.open != nil && m.open.kind == confirm && slices.EqualFunc(m.open.Commands, g.Commands, grammars.Command.Equal)
}

// carryOut does all of a guess' commands, or none.
func (m *Manager) carryOut(g guess) {
	m.endTask()
	trial := m.clone()
	for _, c := range g.Commands {
		steps, ok := trial.plan(c, 0)
		if !ok {
			m.say(cmp.Or(m.grammar.Action(c).Otherwise, m.prompt("impossible")))
			return
		}
		if len(g.Commands) == 1 && g.corrects == nil && len(steps) == 1 && trial.atLimit(steps[0]) {
			m.say(m.prompt("at_limit"))
			return
		}
	}
	d := &deed{guess: g, time: m.now, reply: m.turn + 1}
	if g.corrects != nil {
		m.order(m.takeBack(g.corrects, m.settledBy(g.Commands), Verdict{Kind: Corrected, Words: g.words}))
		d.judged = true // its words were put together, and the verdict has them already
	}
	for _, c := range g.Commands {
		steps, _ := m.plan(c, 0)
		d.steps = append(d.steps, m.order(steps)...)
		for _, s := range steps {
			m.tell(s.Command)
		}
	}
	if g.corrects != nil {
		d.inherit(g.corrects)
		d.corrects = nil
	}
	if last := m.last(); last != nil {
		m.accept(last)
	}
	m.history = append(m.history[max(0, len(m.history)-maxHistory+1):], d)
}

// settledBy returns the parts that the commands need or set outright. Undoing
// those first would only make the car flicker.
func (m *Manager) settledBy(commands []grammars.Command) map[string]bool {
	keys := map[string]bool{}
	for _, c := range commands {
		action := m.grammar.Action(c)
		for _, change := range slices.Concat(action.Needs, action.Sets) {
			for _, part := range change.Attribute.Picked(c.Slots) {
				keys[part.Key] = keys[part.Key] || change.Sign == 0 && givenValue(change, c) != nil
			}
		}
	}
	return keys
}

// inherit makes an undo of d go back to before the deed that it corrected.
func (d *deed) inherit(corrected *deed) {
	for _, s := range d.steps {
		for _, old := range slices.Backward(corrected.steps) {
			for key, value := range old.before {
				if _, touched := s.before[key]; touched {
					s.before[key] = value
				}
			}
		}
	}
}

func (m *Manager) order(steps []step) []step {
	for i := range steps {
		m.orders++
		steps[i].ID = m.orders
		m.out.Orders = append(m.out.Orders, steps[i].Order)
	}
	return steps
}

// tell says a command's answer, if the state that it needs is known, or else its reply.
func (m *Manager) tell(c grammars.Command) {
	action := m.grammar.Action(c)
	if answer, ok := m.grammar.Say(action.Answer, c, m.state); ok {
		m.say(answer)
	} else if action.Question {
		m.say(m.prompt("unknown_state"))
	} else {
		m.say(cmp.Or(m.grammar.Reply(c), m.prompt("done")))
	}
}

func (m *Manager) accept(d *deed) {
	if !d.judged {
		d.judged = true
		m.out.Verdicts = append(m.out.Verdicts, Verdict{d.turn, Accepted, d.words})
	}
}

// takeBack drops a deed from the history and returns the steps that reverse it.
func (m *Manager) takeBack(d *deed, keep map[string]bool, v Verdict) (steps []step) {
	if !slices.Contains(m.history, d) {
		return nil
	}
	for _, s := range slices.Backward(d.steps) {
		steps = append(steps, m.undo(s, keep)...)
	}
	m.history = slices.DeleteFunc(m.history, func(other *deed) bool { return other == d })
	v.Turn = d.turn
	m.out.Verdicts = append(m.out.Verdicts, v)
	return steps
}

func (m *Manager) undoLast() {
	m.endTask()
	d := m.last()
	if d == nil {
		m.say(m.prompt("nothing_to_undo"))
		return
	}
	steps := m.order(m.takeBack(d, nil, Verdict{Kind: Undone}))
	unchanged := !slices.ContainsFunc(d.steps, func(s step) bool { return len(s.before) == 0 || !maps.Equal(s.before, s.Sets) })
	for _, s := range steps {
		m.tell(s.Command)
	}
	switch final := slices.ContainsFunc(d.Commands, func(c grammars.Command) bool { return m.grammar.Action(c).Final }); {
	case final, len(steps) == 0 && !unchanged:
		m.say(m.prompt("cannot_undo"))
	case len(steps) == 0:
		m.say(m.prompt("nothing_changed"))
	}
	if last := m.last(); last != nil {
		last.time = m.now - followUpSeconds - 1 // "ešte" must not revive what came before
	}
}

// outcome puts the model right after an order that the car could not carry out.
func (m *Manager) outcome(o Outcome) {
	if o.OK || o.ID < 1 || o.ID > m.orders {
		return
	}
	for _, d := range m.history {
		if i := slices.IndexFunc(d.steps, func(s step) bool { return s.ID == o.ID }); i >= 0 {
			for key, value := range d.steps[i].before {
				if m.state[key] == d.steps[i].Sets[key] { // or else something newer has changed it
					m.set(key, value)
				}
			}
			d.steps = slices.Delete(d.steps, i, i+1)
		}
	}
	m.history = slices.DeleteFunc(m.history, func(d *deed) bool { return len(d.steps) == 0 })
	m.say(m.prompt("failed"))
}
