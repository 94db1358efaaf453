package dialog

import (
	"maps"
	"slices"

	"povel/dictionaries"
	"povel/grammars"
)

// controlDevice is the device whose actions are addressed to the manager itself.
const controlDevice = "dialog"

// A guess is one reading of what the driver wants.
type guess struct {
	grammars.Parsed
	words      []string
	sureness   []float64 // of each word
	confidence float64
	turn       int     // in which it was first heard
	rivals     []guess // the next best readings
	corrects   *deed   // which it is to replace
	overheard  bool
}

// control returns the action if the guess is only a word to the manager.
func (g guess) control() string {
	if len(g.Commands) == 1 && g.Commands[0].Device == controlDevice {
		return g.Commands[0].Action
	}
	return ""
}

// isTask reports whether the guess holds commands for the car.
func (g guess) isTask() bool {
	return slices.ContainsFunc(g.Commands, func(c grammars.Command) bool { return c.Device != controlDevice })
}

func (m *Manager) stillKnown(g guess) bool {
	p := m.grammar.Parse(g.words)
	return slices.EqualFunc(p.Commands, g.Commands, grammars.Command.Equal) &&
		!slices.ContainsFunc(g.Candidates, func(c grammars.Command) bool { return m.grammar.Action(c) == nil })
}

func (m *Manager) isRejected(g guess) bool {
	return slices.ContainsFunc(g.Commands, func(c grammars.Command) bool { return slices.ContainsFunc(m.rejected, c.Equal) })
}

func (m *Manager) guessOf(r Reading, overheard bool) guess {
	g := guess{turn: m.turn + 1, overheard: overheard}
	for _, w := range r {
		for _, text := range m.meaningOf(w) {
			g.words, g.sureness = append(g.words, text), append(g.sureness, w.Confidence)
		}
	}
	g.Parsed = m.grammar.Parse(g.words)
	g.confidence, _ = g.Confidence(g.sureness)
	return g
}

func (m *Manager) hear(h Heard) {
	guesses := []guess{m.guessOf(nil, h.Overheard)}
	for _, r := range h.Readings {
		guesses = append(guesses, m.guessOf(r, h.Overheard))
	}
	if len(h.Readings) > 0 {
		guesses = guesses[1:]
	}
	g := guesses[0]
	g.rivals = guesses[1:]
	m.out.Confidence = g.confidence
	switch {
	case m.aboutLast(g):
	case g.control() != "":
		m.obey(g)
	case m.open != nil && m.answer(g):
	case len(h.Readings) > 0 && !h.Overheard && m.teach(h.Readings[0], g):
	case m.followUp(g):
	case h.Overheard && m.open == nil:
	default:
		m.consider(g)
	}
}

// aboutLast takes "zavri ho" or "zníž o dva" to be about the device of the last
// command, and reports whether g was such a turn.
func (m *Manager) aboutLast(g guess) bool {
	last := m.recent()
	if last == nil || m.open != nil && m.open.kind != retry {
		return false
	}
	if _, adds := m.grammar.Strip(g.words, dictionaries.Also); adds && !g.isTask() {
		return false
	}
	words, p, ok := m.grammar.InContext(last.words, g.words)
	if !ok || m.isCostly(guess{Parsed: p}) || slices.EqualFunc(p.Commands, g.Commands, grammars.Command.Equal) {
		return false
	}
	// "Zruš" is first of all a word to the manager.
	if g.control() != "" && !slices.Contains(last.words, words[len(words)-1]) {
		return false
	}
	g.words, g.Parsed, g.rivals = words, p, nil
	g.confidence, _ = p.Confidence(slices.Concat(g.sureness, slices.Repeat([]float64{1}, len(words))))
	// After "hlasnejšie", "už stačí" may mean that it is fine now.
	hasValue := slices.ContainsFunc(slices.Collect(maps.Values(p.Commands[0].Slots)), func(v any) bool { return v != 0.0 })
	if m.isRelative(last.Commands[0]) && !m.isRelative(p.Commands[0]) && !hasValue {
		g.confidence = min(g.confidence, m.options.Unsure)
	}
	m.propose(g)
	return true
}

// consider does, confirms or asks about a guess that stands on its own.
func (m *Manager) consider(g guess) {
	switch {
	case g.isTask():
		m.propose(g)
	case g.Question != nil && g.confidence >= m.options.Unsure:
		m.endTask()
		m.tell(*g.Question)
	case g.Lacking:
		m.finish("lacking")
	case g.Reason == grammars.Negated && g.confidence >= m.options.Sure:
		m.finish("negated")
	case g.Reason == grammars.Ambiguous && g.confidence >= m.options.Unsure:
		m.offerChoice(g)
	case g.Slot != "" && (g.confidence >= m.options.Unsure || g.Reason == grammars.UnknownName):
		m.askForSlot(g)
	case g.Reason == grammars.Incomplete && m.open == nil && g.confidence >= m.options.Unsure:
		m.ask(question{kind: retry, guess: g}, m.prompt("which"))
	default:
		m.askAgain(g)
	}
}

// followUp takes "ešte", "aj vzadu" and "nie, Martinovi", and reports whether g was one of them.
func (m *Manager) followUp(g guess) bool {
	last := m.recent()
	if last == nil || g.isTask() || g.Question != nil {
		return false
	}
	if rest, found := m.grammar.Strip(g.words, dictionaries.Again); found && len(rest) == 0 {
		step := last.Commands[len(last.Commands)-1]
		if !m.isRelative(step) {
			return false
		}
		again := last.guess
		again.Commands, again.confidence, again.turn, again.rivals, again.corrects = []grammars.Command{step}, g.confidence, g.turn, nil, nil
		m.propose(again)
		return true
	}
	if rest, found := m.grammar.Strip(g.words, dictionaries.Instead); found && !m.options.NoRepair {
		if corrected, ok := m.amended(last.guess, g, rest, true); ok {
			corrected.corrects = last
			m.consider(corrected)
			return true
		}
	}
	if rest, found := m.grammar.Strip(g.words, dictionaries.Also); found {
		if added, ok := m.amended(last.guess, g, rest, false); ok {
			// Of two commands in the earlier sentence, only the one that changed is wanted again.
			added.Commands = slices.DeleteFunc(added.Commands, func(c grammars.Command) bool {
				return slices.ContainsFunc(last.Commands, c.Equal) && len(last.Commands) > 1
			})
			m.consider(added)
			return true
		}
	}
	return false
}

// amended returns what an earlier guess becomes with a fragment, which is the
// end of g's words. If whole, the fragment may be an entire other command.
func (m *Manager) amended(earlier, g guess, fragment []string, whole bool) (guess, bool) {
	words, p, ok := m.grammar.Amend(earlier.words, fragment)
	// "Zapni", "klímu" and the groups of a phone number simply go on with the sentence.
	if joined := slices.Concat(earlier.words, fragment); !whole && m.awaitsMore(earlier) && (!ok || earlier.Commands != nil || p.Commands == nil) {
		if longer := m.grammar.Parse(joined); longer.Commands != nil && len(longer.Key) > len(earlier.Key) && longer.Strays == nil {
			words, p, ok = joined, longer, true
		}
	}
	if alone := m.grammar.Parse(fragment); !ok && whole && alone.Commands != nil && alone.Firm {
		words, p, ok = fragment, alone, true
	}
	if !ok {
		return guess{}, false
	}
	result := guess{Parsed: p, words: words, turn: g.turn, corrects: earlier.corrects, confidence: 1}
	for i, word := range g.words {
		if i >= len(g.words)-len(fragment) && slices.ContainsFunc(p.Key, func(k int) bool { return words[k] == word }) {
			result.confidence = min(result.confidence, g.sureness[i])
		}
	}
	if earlier.Commands != nil {
		result.corrects = nil
	}
	return result, p.Commands == nil || result.isTask()
}

// awaitsMore reports whether a guess that is being asked about may have been cut short.
func (m *Manager) awaitsMore(g guess) bool {
	slot := mainSlot(m.grammar, g.Commands)
	return m.open != nil && (g.Reason == grammars.Incomplete || m.open.kind == confirm && slot != nil && slot.Type == dictionaries.Digits)
}

// leastFor is the confidence that a word to the manager needs. An answer settles
// its question, so it must be likelier than not, and a yes to a call must be sure.
func (m *Manager) leastFor(action string) float64 {
	switch {
	case m.open == nil || action != "yes" && action != "no":
		return m.options.Unsure
	case action == "yes" && m.isCostly(m.open.guess):
		return m.options.Sure
	}
	return min(0.5, m.options.Sure)
}

// obey carries out a word to the manager.
func (m *Manager) obey(g guess) {
	action := g.control()
	sure := g.confidence >= m.options.Sure
	switch {
	case g.confidence < m.leastFor(action):
		if m.open != nil || !g.overheard {
			m.askAgain(g)
		}
	case action == "yes" && m.open != nil:
		m.yes()
	case action == "no" && m.open != nil:
		m.no()
	case action == "no" && m.doubt():
	case action == "cancel" && m.open == nil && m.recent() != nil:
		m.ask(question{kind: revert}, m.prompt("revert"))
	case (action == "cancel" || action == "undo") && m.open != nil && m.open.kind != revert && (action == "cancel" || m.open.kind != retry):
		m.turnDown()
		m.finish("cancelled")
	case action == "undo" && !sure && m.last() != nil:
		m.ask(question{kind: revert}, m.prompt("revert"))
	case action == "undo":
		m.undoLast()
	case action == "repeat" && m.lastReply != "":
		m.say(m.lastReply)
		if m.open != nil {
			m.open.asked = m.now
		}
	case g.overheard && m.open == nil:
	case action == "yes", action == "no", action == "repeat":
		m.say(m.prompt("nothing_asked"))
	default:
		m.endTask()
		m.say(m.grammar.Reply(g.Commands[0]))
	}
}
