package grammars

import (
	"maps"
	"slices"

	"povel/dictionaries"
)

// What makes one reading of a sentence worse than another.
const (
	rankCost        = 1
	fillerCost      = 20
	clauseCost      = 500
	remarkCost      = 600 // a word; more than a clause, so that a second command is never passed over
	joinerCost      = 900 // inside a clause: "okno a šíber" is two things
	unknownNameCost = 1800
	strayCost       = 2000
	missingCost     = 3000
)

const (
	maxStrays = 3
	// maxSteps bounds the work on one sentence, which a long run of repeated
	// words could otherwise make grow without end. Real ones take a few hundred.
	maxSteps = 200_000
)

// A match is one rule laid over one clause.
type match struct {
	rule       *rule
	start, end int
	spans      []*span
	required   int // how many of the spans fill terms that the rule needs
	force      force
	asked      bool // there is a word such as "prosím"
	strays     []int
	cost       int
	refusal    Reason
	slot       *dictionaries.Slot // the one that the refusal is about
	rivals     []*match           // other readings at the same cost
}

func (m *match) covering(i int) *span {
	for _, sp := range m.spans {
		if sp.start <= i && i < sp.end {
			return sp
		}
	}
	return nil
}

func (m *match) overlaps(sp *span) bool {
	return slices.ContainsFunc(m.spans, func(taken *span) bool { return sp.start < taken.end && taken.start < sp.end })
}

// refuse keeps the first reason, unless the driver said not to do it at all.
func (m *match) refuse(reason Reason, slot *dictionaries.Slot) {
	if reason != "" && (m.refusal == "" || reason == Negated) {
		m.refusal, m.slot = reason, slot
	}
}

func (m *match) command() Command {
	c := Command{m.rule.file.Device, m.rule.action.Name, maps.Clone(m.rule.Implied)}
	for _, sp := range m.spans {
		if sp.symbol.slot != nil {
			c.Slots[sp.symbol.slot.Key] = sp.value
		}
	}
	return c
}

// possibleRules returns the rules whose word groups are all in the sentence.
func (s *sentence) possibleRules() []*rule {
	absent := func(t term) bool {
		return !t.optional && t.slot == nil && !slices.ContainsFunc(t.symbols, func(sy *symbol) bool { return s.of[sy] != nil })
	}
	rules := slices.Clone(s.bare)
	for said := range s.of {
		for _, r := range said.anchors {
			if !slices.ContainsFunc(r.terms, absent) {
				rules = append(rules, r)
			}
		}
	}
	slices.SortFunc(rules, func(a, b *rule) int { return a.place - b.place })
	return slices.Compact(rules)
}

// bestMatch returns the cheapest reading of a clause, or nil. If verb is given,
// the clause borrows it from the one before.
func (s *sentence) bestMatch(rules []*rule, start, end int, verb *span) *match {
	var best *match
	taken := make([]*span, 0, 16)
	for _, r := range rules {
		s.fill(match{rule: r, start: start, end: end, spans: taken}, r.terms, verb, func(m match) {
			if best != nil && m.cost > best.cost {
				return
			}
			kept := m
			kept.spans = slices.Clone(m.spans)
			switch {
			case best == nil, m.cost < best.cost, m.refusal == "" && best.refusal != "":
				best = &kept
			case m.refusal == best.refusal:
				best.rivals = append(best.rivals, &kept)
			}
		})
	}
	return best
}

// fill tries every way to give the terms spans of the clause.
func (s *sentence) fill(m match, terms []term, verb *span, found func(match)) {
	if s.steps--; s.steps < 0 {
		return
	}
	if len(terms) == 0 {
		if m.required > 0 && verb == nil && !s.onlyPoliteness(&m) && s.weighLeftovers(&m) {
			found(m)
		}
		return
	}
	t := terms[0]
	for _, symbol := range t.symbols {
		for _, sp := range s.of[symbol] {
			if verb != nil && sp.start == verb.start && sp.force != noVerb {
				s.fill(m.with(sp, t), terms[1:], nil, found)
			} else if sp.start >= m.start && sp.end <= m.end && !m.overlaps(sp) {
				s.fill(m.with(sp, t), terms[1:], verb, found)
			}
		}
	}
	if !t.optional {
		if t.slot == nil {
			return
		}
		m.refuse(Incomplete, t.slot)
		m.cost += missingCost
	}
	s.fill(m, terms[1:], verb, found)
}

// onlyPoliteness keeps a bare "prosím" from being a command that lacks its slot.
func (s *sentence) onlyPoliteness(m *match) bool {
	return m.refusal == Incomplete && !slices.ContainsFunc(m.spans, func(sp *span) bool { return !s.roleAt(sp.start, dictionaries.Request) })
}

func (m match) with(sp *span, t term) match {
	m.spans = append(m.spans, sp)
	m.force = max(m.force, sp.force)
	m.cost += sp.cost
	m.refuse(sp.refusal, t.slot)
	if !t.optional {
		m.required++
	}
	return m
}
