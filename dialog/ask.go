package dialog

import (
	"cmp"
	"slices"
	"strings"

	"povel/dictionaries"
	"povel/grammars"
)

// maxOffered is the most options that a driver is asked to choose from.
const maxOffered = 3

type questionKind uint8

const (
	confirm questionKind = iota // whether to do the guess
	fill                        // for a slot's value
	choose                      // among the guess' candidates
	retry                       // to say it again
	revert                      // whether to undo the last deed
	learn                       // whether to keep a taught word
)

// A question awaits the driver's answer.
type question struct {
	kind questionKind
	guess
	alias  Alias
	text   string
	expect []string
	asked  float64
}

func (m *Manager) ask(q question, text string) {
	q.text, q.asked = text, m.now
	for _, action := range []string{"yes", "no", "cancel"} {
		if q.kind != retry && (action != "yes" || q.kind != fill && q.kind != choose) {
			q.expect = slices.Concat(q.expect, m.grammar.Wordings(grammars.Command{Device: controlDevice, Action: action}))
		}
	}
	if q.kind == confirm { // a correction puts another name in the same case, most often after a plain no
		no := m.grammar.Wordings(grammars.Command{Device: controlDevice, Action: "no"})
		q.expect = append(q.expect, slices.Repeat(no[:min(len(no), 1)], len(no))...)
		for _, token := range m.grammar.Classify(q.words) {
			if (grammars.Class{Name: token.Class}).IsList() {
				q.expect = append(q.expect, token.Text)
			}
		}
	}
	m.open = &q
	m.say(text)
}

// failed counts a try that came to nothing, and reports whether that was the last.
func (m *Manager) failed() bool {
	if m.tries++; m.tries < maxTries && !m.options.NoRepair {
		return false
	}
	m.finish("give_up")
	return true
}

// askAgain answers speech that was not understood. A runner-up that is a
// command is offered; otherwise the open question, if any, is put once more.
func (m *Manager) askAgain(g guess) {
	asked := m.open
	if m.failed() {
		return
	}
	if asked != nil && asked.kind == confirm && !m.isCostly(asked.guess) && len(g.words) > 2 {
		asked = nil // a whole sentence in place of a yes: the guess was not it
	}
	if asked != nil && asked.kind != retry {
		m.say(m.prompt("pardon"))
		m.open.asked = m.now
		m.say(asked.text)
	} else if rival, ok := m.nextBest(g, m.options.Unsure); ok && !g.overheard {
		m.readBack(rival)
	} else {
		m.ask(question{kind: retry}, m.prompt([]string{"not_understood", "not_understood_again"}[min(m.tries-1, 1)]))
	}
}

// nextBest returns the likeliest other command that the driver has not turned down.
func (m *Manager) nextBest(g guess, least float64) (guess, bool) {
	for i, rival := range g.rivals {
		if rival.isTask() && rival.confidence >= least && !m.isRejected(rival) && !slices.EqualFunc(rival.Commands, g.Commands, grammars.Command.Equal) {
			rival.rivals, rival.corrects = g.rivals[i+1:], g.corrects
			return rival, true
		}
	}
	return guess{}, false
}

// readBack asks whether to do a guess, in its action's own words if it has some.
func (m *Manager) readBack(g guess) {
	text := m.prompt("did_you_mean", "words", strings.Join(slices.DeleteFunc(slices.Clone(g.words), isUnknown), " "))
	for _, c := range g.Commands {
		if own, ok := m.grammar.Say(m.grammar.Action(c).Confirm, c, m.state); ok && len(g.Commands) == 1 {
			text = own
		} else if ok {
			text += " " + own
		}
	}
	m.ask(question{kind: confirm, guess: g}, text)
}

func isUnknown(word string) bool { return word == grammars.Unknown }

func (m *Manager) askForSlot(g guess) {
	c := g.Candidates[0]
	slot := m.grammar.Action(c).Slot(g.Slot)
	if g.Reason != grammars.Incomplete && m.failed() {
		return
	}
	switch {
	case g.Reason == grammars.UnknownName:
		m.say(m.prompt("unknown_name"))
	case g.Reason == grammars.OutOfRange && slot.Type == dictionaries.Digits:
		m.say(m.prompt("wrong_length"))
	case g.Reason == grammars.OutOfRange:
		name := "out_of_range"
		if value, _ := c.Slots[g.Slot].(float64); value > slot.Min && value < slot.Max {
			name = "off_step"
		}
		m.say(m.prompt(name, "min", m.grammar.SayValue(c, g.Slot, slot.Min), "max", m.grammar.SayValue(c, g.Slot, slot.Max),
			"step", m.grammar.SayValue(c, g.Slot, slot.Step)))
	}
	m.ask(question{kind: fill, guess: g, expect: m.grammar.Values(c, g.Slot)}, cmp.Or(slot.Ask, m.prompt("which")))
}

func (m *Manager) offerChoice(g guess) {
	g.Candidates = slices.DeleteFunc(slices.Clone(g.Candidates), func(c grammars.Command) bool { return slices.ContainsFunc(m.rejected, c.Equal) })
	if g.Slot == "" || len(g.Candidates) == 0 {
		m.askAgain(g)
		return
	}
	names := m.names(g)
	q := question{kind: choose, guess: g, expect: grammars.Split(m.prompt("ordinals"))}
	for _, value := range m.grammar.Mentions(g.Candidates, g.Slot) {
		words := strings.Fields(value)
		if _, ok := m.grammar.Pick(words, names); ok {
			q.expect = append(append(q.expect, value), words...)
		}
	}
	switch last := len(names) - 1; {
	case last == 0:
		m.readBack(m.chosen(g, 0))
	case last >= maxOffered:
		m.ask(q, m.prompt("too_many"))
	default:
		m.ask(q, m.prompt("choice", "first", strings.Join(names[:last], ", "), "last", names[last]))
	}
}

func (m *Manager) names(g guess) []string {
	names := make([]string, len(g.Candidates))
	for i, c := range g.Candidates {
		names[i] = m.grammar.SayValue(c, g.Slot, c.Slots[g.Slot])
	}
	return names
}

// chosen makes one candidate the guess, with words that name it in full.
func (m *Manager) chosen(g guess, index int) guess {
	want := g.Candidates[index]
	name, _ := want.Slots[g.Slot].(string)
	for _, text := range m.grammar.NamesOf(m.grammar.Action(want).Slot(g.Slot), name) {
		if words, p, ok := m.grammar.Amend(g.words, strings.Fields(text)); ok && slices.ContainsFunc(p.Commands, want.Equal) {
			g.words, g.Parsed = words, p
			return g
		}
	}
	g.Parsed = grammars.Parsed{Commands: []grammars.Command{want}}
	return g
}

// answer takes g as the answer to the open question, if it is one.
func (m *Manager) answer(g guess) bool {
	q := m.open
	rest, corrects := m.grammar.Strip(g.words, dictionaries.Instead)
	if q.kind == revert && corrects {
		return false // a correction of the deed itself
	}
	if q.kind == choose && !g.isTask() && !corrects && g.confidence >= m.options.Unsure {
		if i, ok := m.grammar.Pick(rest, m.names(q.guess)); ok && m.addsNoName(q.guess, rest) {
			picked := m.chosen(q.guess, i)
			picked.confidence = min(picked.confidence, g.confidence)
			m.propose(picked)
			return true
		}
	}
	if q.words == nil || g.isTask() && q.kind != fill && q.kind != choose {
		return false
	}
	// "Áno, zavolaj" is a yes. The command said again is none: it may be misheard the same way again.
	sameAction := func(c grammars.Command) bool {
		return c.Device == q.Commands[0].Device && c.Action == q.Commands[0].Action
	}
	if q.kind == confirm && g.Reason == grammars.Incomplete && g.confidence >= m.options.Sure &&
		(guess{Parsed: m.grammar.Parse(g.words[:1])}).control() == "yes" &&
		slices.ContainsFunc(g.Candidates, func(c grammars.Command) bool { return sameAction(c) && len(c.Slots) == 0 }) {
		m.yes()
		return true
	}
	for _, reading := range append([]guess{g}, g.rivals...) {
		rest, _ := m.grammar.Strip(reading.words, dictionaries.Instead)
		a, ok := m.amended(q.guess, reading, rest, corrects)
		if !ok || g.isTask() && (!a.isTask() || changesValues(g, a)) || !corrects && a.Reason == grammars.UnknownName && q.kind == confirm {
			return false
		}
		if q.kind == confirm && !slices.EqualFunc(a.Commands, q.Commands, grammars.Command.Equal) {
			m.rejected = append(m.rejected, q.Commands...)
			m.out.Verdicts = append(m.out.Verdicts, Verdict{q.turn, Corrected, a.words})
		}
		if a.corrects = q.corrects; !m.isRejected(a) {
			m.consider(a)
			return true
		}
	}
	return false
}

// changesValues reports whether a whole command got other values by being put
// into an earlier sentence, as a number does that runs together with a refused one.
func changesValues(said, amended guess) bool {
	for _, c := range said.Commands {
		for _, other := range amended.Commands {
			for key, value := range c.Slots {
				if c.Device == other.Device && c.Action == other.Action && other.Slots[key] != value {
					return true
				}
			}
		}
	}
	return false
}

// addsNoName keeps "Banská Štiavnica" from picking Banská Bystrica by its first word.
func (m *Manager) addsNoName(g guess, answer []string) bool {
	offered := grammars.Split(strings.Join(m.names(g), " "))
	return !slices.ContainsFunc(answer, func(word string) bool {
		return !m.grammar.Knows(word) && !slices.ContainsFunc(offered, func(other string) bool { return grammars.SameStem(word, other) })
	})
}

func (m *Manager) yes() {
	switch q := m.open; q.kind {
	case confirm:
		m.carryOut(q.guess)
	case revert:
		m.undoLast()
	case learn:
		m.options.Aliases = append(m.options.Aliases, q.alias)
		m.out.Taught = &q.alias
		m.finish("learnt")
	default:
		m.askAgain(guess{})
	}
}

func (m *Manager) no() {
	q := m.open
	m.turnDown()
	switch {
	case q.kind == revert, q.corrects != nil && q.kind == confirm:
		m.finish("negated")
	case q.kind != confirm:
		m.finish("cancelled")
	case m.failed():
	default:
		if rival, ok := m.nextBest(q.guess, m.options.Unsure/3); ok {
			m.readBack(rival)
		} else if slot := mainSlot(m.grammar, q.Commands); slot != nil {
			// Most often it is the name or the number that was misheard.
			m.say(m.prompt("then_not"))
			m.ask(question{kind: fill, guess: q.guess, expect: m.grammar.Values(q.Commands[0], slot.Key)}, slot.Ask)
		} else {
			m.ask(question{kind: retry}, m.prompt("what_then"))
		}
	}
}

// mainSlot returns the first slot of a lone command that has a question of its own, or nil.
func mainSlot(g *grammars.Grammar, commands []grammars.Command) *dictionaries.Slot {
	if len(commands) != 1 {
		return nil
	}
	action := g.Action(commands[0])
	for _, part := range action.Reply {
		if _, said := commands[0].Slots[part.Slot]; said && action.Slot(part.Slot).Ask != "" {
			return action.Slot(part.Slot)
		}
	}
	return nil
}

// turnDown notes that the driver does not want what was read back.
func (m *Manager) turnDown() {
	if q := m.open; q.kind == confirm {
		m.rejected = append(m.rejected, q.Commands...)
		if q.corrects == nil {
			m.out.Verdicts = append(m.out.Verdicts, Verdict{Turn: q.turn, Kind: Undone})
		}
	}
}

func (m *Manager) gesture(g Gesture) {
	switch {
	case m.open == nil, m.open.kind != confirm && m.open.kind != revert && m.open.kind != learn:
	case g == Shake:
		m.no()
	case g == Nod && m.isCostly(m.open.guess):
		m.open.asked = m.now
		m.say(m.prompt("say_yes"))
	case g == Nod:
		m.yes()
	}
}

// doubt asks whether the last deed was wrong, once, and reports whether it did.
// It never does or undoes anything by itself.
func (m *Manager) doubt() bool {
	last := m.last()
	if m.options.NoRepair || m.open != nil || last == nil || last.doubted || last.reply != m.turn || m.now-last.time > doubtSeconds {
		return false
	}
	last.doubted = true
	m.say(m.prompt("doubt"))
	if rival, ok := m.nextBest(last.guess, 0); ok {
		rival.corrects = last
		m.readBack(rival)
	} else {
		m.ask(question{kind: revert}, m.prompt("revert"))
	}
	return true
}
