package grammars

import (
	"maps"
	"slices"

	"povel/dictionaries"
)

// An Outlook says how likely a speaker who pauses is to go on.
type Outlook uint8

// The outlooks, from the least likely.
const (
	Closed     Outlook = iota // a whole command to which only a courtesy could be added
	Settled                   // one that further words could spell out but not change
	Open                      // one that they could change
	Unfinished                // not a command yet
	Dictating                 // in a string of digits
)

// Outlook judges the words so far. A second command does not count as changing the first.
func (g *Grammar) Outlook(words []string) Outlook {
	if len(words) == 0 || len(words) > MaxWords {
		return Unfinished
	}
	s := g.newSentence(g.restore(words))
	end := len(words)
	numeral := len(s.numbers[end-1]) > 0
	clauses := s.clauses()
	if clauses == nil {
		if numeral && end > 1 && len(s.numbers[end-2]) > 0 {
			return Dictating
		}
		return Unfinished
	}
	m := clauses[len(clauses)-1]
	last := m.covering(end - 1)
	switch {
	case last != nil && last.symbol.slot != nil && last.symbol.slot.Type == dictionaries.Digits:
		return Dictating
	case m.refusal == Incomplete, m.refusal == UnknownName, s.endsWith(dictionaries.Joiner):
		return Unfinished
	case numeral, m.refusal != "", s.endsWith(dictionaries.Correction), s.endsWith(dictionaries.Negation), s.beginsName():
		return Open
	case last == nil && !s.endsWith(dictionaries.Request):
		return Open
	}
	return s.outlookOf(m)
}

func (s *sentence) endsWith(role string) bool {
	return slices.ContainsFunc(slices.Concat(s.from...), func(sp *span) bool { return sp.end == len(s.words) && sp.symbol.role == role })
}

// beginsName reports whether the last words are the first of a longer name in some list.
func (s *sentence) beginsName() bool {
	end := len(s.words)
	for start := max(0, end-3); start < end; start++ {
		said := s.spelled(start, end)
		if slices.ContainsFunc(s.sortedLists, func(l *nameList) bool { return l.begins(said) }) {
			return true
		}
	}
	return false
}

// outlookOf looks for wordings that can hold m's words and go on.
func (s *sentence) outlookOf(m *match) (outlook Outlook) {
	begun := s.begunPhrases(m.start)
	if word := m.covering(0); len(s.words) == 1 && word != nil { // "áno zavolaj" adds nothing to "áno"
		begun = slices.DeleteFunc(begun, func(sp *span) bool { return sp.symbol == word.symbol && sp.symbol.slot == nil && sp.symbol.role == "" })
	}
	// What is read back gains nothing by haste.
	if m.rule.action.Confirm != nil || slices.ContainsFunc(begun, func(sp *span) bool { return sp.symbol.role == dictionaries.Request }) {
		outlook = Settled
	}
	spans := slices.Concat(slices.Concat(s.from[m.start:]...), begun)
	for _, r := range s.rules {
		var held []*span
		lacksSlot, lacksWord := false, false
		for _, t := range r.terms {
			filled := false
			for _, sp := range spans {
				if slices.Contains(t.symbols, sp.symbol) {
					held, filled = append(held, sp), true
				}
			}
			lacksSlot, lacksWord = lacksSlot || !filled && t.slot != nil, lacksWord || !filled
		}
		holds := match{spans: held}
		if slices.ContainsFunc(m.keyWords(), func(i int) bool { return holds.covering(i) == nil }) {
			continue
		}
		other := r.action != m.rule.action || !maps.Equal(r.Implied, m.rule.Implied)
		midPhrase := func(sp *span) bool { return slices.Contains(begun, sp) && (other || sp.symbol.slot != nil) }
		if lacksSlot || other && lacksWord || slices.ContainsFunc(held, midPhrase) {
			return Open
		}
		if lacksWord || slices.ContainsFunc(held, func(sp *span) bool { return slices.Contains(begun, sp) }) {
			outlook = Settled
		}
	}
	return outlook
}

// begunPhrases returns the phrases that the end of the sentence cuts short.
func (s *sentence) begunPhrases(from int) (begun []*span) {
	for i := from; i < len(s.words); i++ {
		s.eachPhraseAt(i, func(p *phrase) {
			for n := 1; n < len(p.items); n++ {
				s.extend(p, p.items[:n], span{start: i, end: i}, func(sp span) {
					if sp.end == len(s.words) {
						begun = append(begun, &sp)
					}
				})
			}
		})
	}
	return begun
}
