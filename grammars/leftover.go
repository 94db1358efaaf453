package grammars

import (
	"slices"

	"povel/dictionaries"
	"povel/internal/language"
)

// A wordKind says what a word does to a command that has no place for it.
type wordKind uint8

const (
	strayWord   wordKind = iota // a few may stand beside a clear order
	contentWord                 // belongs to some other command
	storyWord                   // a past form, or a foreign subject
	negatedWord
)

// sortWords gives each word its kind. The dictionaries' roles go before the
// word's form, and its form before its use in commands.
func (s *sentence) sortWords() {
	s.kinds = make([]wordKind, len(s.words))
	for i, w := range s.words {
		senses := s.senses[i]
		if !slices.ContainsFunc(senses, func(s sense) bool { return s.lexeme.part != 0 }) && len(s.numbers[i]) == 0 && w != Unknown {
			guess := s.language.Guess(w)
			senses = []sense{{mood: guess.Mood, negated: guess.Negated}}
		}
		switch {
		case s.roleAt(i, dictionaries.Negation), slices.ContainsFunc(senses, func(s sense) bool { return s.negated }):
			s.kinds[i] = negatedWord
		case s.roleAt(i, dictionaries.Foreign), slices.ContainsFunc(senses, func(s sense) bool { return s.mood == language.Past }):
			s.kinds[i] = storyWord
		case len(s.numbers[i]) > 0, s.roleAt(i, dictionaries.Preposition), s.roleAt(i, dictionaries.Oneself):
			s.kinds[i] = contentWord
		case !s.roleAt(i, dictionaries.Other) && slices.ContainsFunc(s.from[i], func(sp *span) bool { return sp.symbol.content }):
			s.kinds[i] = contentWord
		}
	}
}

// isVerb reports whether a word is a verb and no noun or adjective.
func (s *sentence) isVerb(i int) bool {
	return len(s.senses[i]) > 0 && len(s.numbers[i]) == 0 && slices.ContainsFunc(s.senses[i], func(s sense) bool { return s.mood != 0 }) &&
		!slices.ContainsFunc(s.senses[i], func(s sense) bool { return s.mood == 0 && s.lexeme.part != 0 })
}

func (s *sentence) roleAt(i int, role string) bool {
	return slices.ContainsFunc(s.from[i], func(sp *span) bool { return sp.symbol.role == role })
}

// weighLeftovers judges the words of m's clause that no term took. It reports
// whether they leave the reading standing, as a command or as a refusal.
func (s *sentence) weighLeftovers(m *match) bool {
	if s.hasForeignPhrase(m) {
		return false
	}
	if len(m.spans) == 1 && m.spans[0].negatedQuestion {
		m.refuse(Negated, nil) // with no object it is a reproach: "nevrátiš mi to"
	}
	first, last := m.end, 0
	for _, sp := range m.spans {
		if sp.start >= m.start { // a borrowed verb is not
			first, last = min(first, sp.start), max(last, sp.end)
		}
	}
	for i := m.start; i < m.end; {
		if sp := m.covering(i); sp != nil {
			i = sp.end
			continue
		}
		if sp := s.harmless(m, i); sp != nil {
			m.cost += (sp.end - i) * fillerCost
			if i > first && i < last && s.roleAt(i, dictionaries.Joiner) {
				m.cost += joinerCost
			}
			m.asked = m.asked || sp.symbol.role == dictionaries.Request
			if i = sp.end; sp.symbol.role == dictionaries.Remark && i > last && !s.hasOrder(i, m.end) {
				m.cost += (m.end - i) * remarkCost
				break
			}
			continue
		}
		switch s.kinds[i] {
		case negatedWord:
			m.refuse(Negated, nil)
		case strayWord:
			if slices.ContainsFunc(s.from[i], func(sp *span) bool { return sp.symbol.file == m.rule.file && sp.symbol.slot != nil && sp.refusal == "" }) {
				return false // an everyday word elsewhere, but a value to this device
			}
			m.strays = append(m.strays, i)
		default:
			return false
		}
		m.cost += strayCost
		i++
	}
	return m.refusal == Negated || s.allowsStrays(m) && !s.stutters(m)
}

// hasForeignPhrase reports whether words that would each pass stand together as a
// foreign phrase, which no one term takes whole: "tam je zima".
func (s *sentence) hasForeignPhrase(m *match) bool {
	for _, sp := range s.foreign {
		if term := m.covering(sp.start); sp.start >= m.start && sp.start < m.end && (term == nil || term.end < sp.end) {
			return true
		}
	}
	return false
}

// harmless returns the longest stretch at word i that changes nothing in m: a
// filler, or something that m says already.
func (s *sentence) harmless(m *match, i int) *span {
	for _, sp := range s.from[i] {
		if sp.end > m.end || m.overlaps(sp) {
			continue
		}
		switch sp.symbol.role {
		case dictionaries.Filler, dictionaries.Request, dictionaries.Conditional, dictionaries.Joiner, dictionaries.Wake:
			if (sp.symbol.file.Device == "" || sp.symbol.file == m.rule.file) && !s.changesVerb(m, sp) {
				return sp
			}
		case dictionaries.Preposition:
			if s.governs(m, sp.end) {
				return sp
			}
		case dictionaries.Remark:
			if s.isAside(m, sp) {
				return sp
			}
		case "":
			if sp.refusal == "" && slices.ContainsFunc(m.spans, func(said *span) bool { return repeats(sp, said) }) {
				return sp
			}
		}
	}
	return nil
}

// isAside reports whether a remark stands apart from the order. It does not in
// "nemôžem otvoriť okno", where the infinitive is its own, nor in a misheard "volal som mame".
func (s *sentence) isAside(m *match, remark *span) bool {
	later := slices.ContainsFunc(m.spans, func(sp *span) bool { return sp.start >= remark.end })
	earlier := slices.ContainsFunc(m.spans, func(sp *span) bool { return sp.end <= remark.start })
	if m.force == noVerb || earlier && later && s.roleAt(remark.start, dictionaries.Foreign) {
		return false
	}
	for i := remark.end; i < m.end && m.force == suggestion && !s.roleAt(i, dictionaries.Request); i++ {
		if m.covering(i) != nil && slices.ContainsFunc(s.senses[i], func(s sense) bool { return s.mood == language.Infinitive }) {
			return false
		}
	}
	return true
}

// stutters reports whether m is a complaint in which a short word stands twice. It has
// no verb whose negation would show, and a lost "nie" is heard so: "mi je mi zima".
func (s *sentence) stutters(m *match) bool {
	const longest = 2
	for i, word := range s.words[m.start:m.end] {
		if m.rule.Complaint && len(word) <= longest && slices.Contains(s.words[m.start:m.start+i], word) {
			return true
		}
	}
	return false
}

// changesVerb reports whether a filler turns an order away from the car: "pridaj sa", "pusti ma", "otvor si okno".
func (s *sentence) changesVerb(m *match, filler *span) bool {
	if m.force != order || m.refusal != "" || filler.end != filler.start+1 {
		return false
	}
	return len(m.spans) == 1 && s.roleAt(filler.start, dictionaries.Reflexive) ||
		s.roleAt(filler.start, dictionaries.Oneself) && filler.start > m.start && m.covering(filler.start-1) != nil && s.hasOrder(filler.start-1, filler.start)
}

// governs reports whether a preposition that ends at word i has an object. One
// without is the mark of misheard speech, unless the value is yet to come: "naviguj do".
func (s *sentence) governs(m *match, i int) bool {
	isSharedFiller := func(sp *span) bool { return sp.symbol.role == dictionaries.Filler && sp.symbol.file.Device == "" }
	for next := i; i < m.end; i++ {
		inflects := slices.ContainsFunc(s.senses[i], func(s sense) bool { return s.lexeme.part > language.Verb })
		switch {
		case s.isVerb(i), s.roleAt(i, dictionaries.Preposition), s.roleAt(i, dictionaries.Request): // "z otvor" is a misheard "zatvor"
			return i > next && len(m.spans) > 1
		case m.covering(i) != nil:
			if sp := m.covering(i); sp.symbol.slot != nil {
				// A name's slot lists its prepositions: "zavolaj do Martina" calls no man.
				return sp.symbol.slot.Type != dictionaries.List || sp.valueAt > next || m.refusal != ""
			}
			return inflects || len(m.spans) > 1
		case !slices.ContainsFunc(s.from[i], isSharedFiller):
			return true
		case i == m.end-1 && len(m.spans) > 1: // the filler is the object
			return true
		}
	}
	return m.refusal != ""
}

// repeats reports whether sp only says again what said does. Numbers do not:
// "dva dva" is not two.
func repeats(sp, said *span) bool {
	return sp.symbol == said.symbol && sp.value == said.value &&
		(sp.symbol.slot == nil || sp.symbol.slot.Type == dictionaries.Choice)
}

// hasOrder reports whether a stretch holds an imperative, negated or not, or ends in a bare "nie".
func (s *sentence) hasOrder(start, end int) bool {
	for _, senses := range s.senses[start:end] {
		if slices.ContainsFunc(senses, func(s sense) bool { return s.mood == language.Imperative }) {
			return true
		}
	}
	return end > start && s.roleAt(end-1, dictionaries.Negation)
}

// allowsStrays reports whether m is clear enough to pass over its stray words.
// Only an order with an object is, and not where a stray could be part of a
// name or number, start a second request, or name whom the order is for.
func (s *sentence) allowsStrays(m *match) bool {
	if len(m.strays) == 0 {
		return true
	}
	ordered := m.force == order || m.force == suggestion && m.asked
	// A number is no object: in "zníž cenu o päť" the stray is.
	hasObject := slices.ContainsFunc(m.spans, func(sp *span) bool {
		return sp.force == noVerb && (sp.symbol.slot == nil || sp.symbol.slot.Type != dictionaries.Number)
	})
	if !ordered || !hasObject || m.required < 2 || len(m.strays) > maxStrays || m.refusal == Incomplete {
		return false
	}
	for _, i := range m.strays {
		addressee := i == 0 && len(s.senses[i]) == 0 && s.words[i] != Unknown && s.hasOrder(1, 2) // "Miško, otvor okno"
		if addressee || i > m.start+1 && s.roleAt(i-1, dictionaries.Joiner) {
			return false
		}
		for _, sp := range m.spans {
			slot := sp.symbol.slot
			if slot == nil || slot.Type == dictionaries.Choice || len(s.senses[i]) > 0 {
				continue
			}
			parted := slot.Type == dictionaries.List && sp.valueAt > sp.start // "z Nitry do Košíc"
			if i == sp.end || i == sp.start-1 && !parted {
				return false
			}
		}
	}
	return true
}
