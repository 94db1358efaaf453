package grammars

import (
	"fmt"
	"maps"
	"slices"

	"povel/dictionaries"
)

// MaxWords is the length of the longest sentence that can be a command.
const MaxWords = 60

// maxCandidates bounds the list for a name that very many entries share.
const maxCandidates = 10

// Parse finds the commands that words, as Split gives them, ask for. Either all
// of the sentence is understood or nothing fires.
func (g *Grammar) Parse(words []string) Parsed {
	switch {
	case len(words) == 0:
		return Parsed{Reason: Unheard}
	case len(words) > MaxWords:
		return Parsed{Reason: NotACommand, Detail: fmt.Sprintf("more than %d words or %d bytes", MaxWords, maxTextBytes)}
	}
	s := g.newSentence(g.restore(words))
	clauses := s.clauses()
	if clauses == nil || s.steps < 0 {
		return Parsed{Reason: s.whyNothing()}
	}
	clauses = s.settleComplaints(clauses)
	p := Parsed{Firm: true, clauses: len(clauses)}
	for _, m := range clauses {
		if refused, is := g.refusal(m); is {
			refused.clauses = len(clauses)
			return refused
		}
		if c := m.command(); m.rule.action.Question {
			p.Question = &c
		} else {
			p.Commands = addCommand(p.Commands, c)
		}
		p.Firm = p.Firm && !m.rule.Complaint && m.force != suggestion
		p.spans = append(p.spans, m.spans...)
		p.Key = append(p.Key, m.keyWords()...)
		p.Strays = append(p.Strays, m.strays...)
	}
	if p.Commands == nil {
		p.Reason, p.Detail = NotACommand, "a question, which the dialogue answers"
	}
	return p
}

// settleComplaints lets a complaint give way to an order: "je tu horúco, otvor okno" asks for the
// window alone. A bare verb that suits the complaint is about the same thing: "fúka to slabo, pridaj".
func (s *sentence) settleComplaints(clauses []*match) []*match {
	isComplaint := func(m *match) bool { return m.rule.Complaint && m.refusal == "" }
	if len(clauses) == 2 && isComplaint(clauses[0]) && s.isVerbOf(clauses[1], clauses[0].rule.action) {
		return clauses[:1]
	}
	if slices.ContainsFunc(clauses, func(m *match) bool { return !m.rule.Complaint }) {
		return slices.DeleteFunc(clauses, isComplaint)
	}
	return clauses
}

// isVerbOf reports whether m is a bare order of another action, whose verb some wording of this one has too.
func (s *sentence) isVerbOf(m *match, action *dictionaries.Action) bool {
	if len(m.spans) != 1 || m.force == noVerb || m.refusal != "" || m.rule.action == action {
		return false
	}
	isVerb := func(sp *span) bool { return sp.start == m.spans[0].start && sp.force != noVerb }
	holdsVerb := func(group *dictionaries.Group) bool { return slices.ContainsFunc(s.of[s.symbolOf[group]], isVerb) }
	for _, w := range action.Wordings {
		if slices.ContainsFunc(w.Terms, func(t dictionaries.Term) bool { return !t.Optional && slices.ContainsFunc(t.Groups, holdsVerb) }) {
			return true
		}
	}
	return false
}

func (m *match) keyWords() []int {
	var places []int
	for i := m.start; i < m.end; i++ {
		if m.covering(i) != nil {
			places = append(places, i)
		}
	}
	return places
}

// A reading is the clauses that make up the start of a sentence.
type reading struct {
	clauses []*match
	cost    int
}

// clauses returns the cheapest way to cut the sentence into matches, or nil.
func (s *sentence) clauses() []*match {
	rules, n := s.possibleRules(), len(s.words)
	whole := s.bestMatch(rules, 0, n, nil)
	if whole != nil && whole.cost < clauseCost {
		return []*match{whole}
	}
	best := make([]*reading, n+1) // by the number of words read
	best[0] = &reading{}
	for start := range n {
		before := best[start]
		for end := start + 1; before != nil && end <= n; end++ {
			m := s.nextClause(rules, before.clauses, start, end)
			if m == nil {
				continue
			}
			if cost := before.cost + clauseCost + m.cost; best[end] == nil || cost < best[end].cost {
				best[end] = &reading{append(slices.Clone(before.clauses), m), cost}
			}
		}
	}
	if best[n] == nil {
		return nil
	}
	return best[n].clauses
}

// nextClause matches a stretch that follows the clauses before it. Without a
// joiner between them, both must be able to stand alone: "nie je mi zima" is
// not "nie" and "je mi zima".
func (s *sentence) nextClause(rules []*rule, before []*match, start, end int) *match {
	m := s.bestMatch(rules, start, end, nil)
	if len(before) == 0 {
		return m
	}
	previous := before[len(before)-1]
	if key := previous.keyWords(); len(key) == 1 && s.roleAt(key[0], dictionaries.Negation) {
		return nil // "nechcem a by si otvoril okno" is no "no" and an order
	}
	if !s.roleAt(start, dictionaries.Joiner) {
		if m != nil && m.force == suggestion && !m.asked && len(previous.spans) == 1 && previous.force != noVerb {
			return nil // the infinitive is that verb's object: "prestaň volať mame"
		}
		if m != nil && m.standsBeside(previous) && previous.standsBeside(m) {
			return m
		}
		return nil
	}
	// "Vypni rádio a klímu": the second clause has no verb of its own.
	if i := slices.IndexFunc(previous.spans, func(sp *span) bool { return sp.force != noVerb }); i >= 0 && (m == nil || m.force == noVerb) {
		borrowing := s.bestMatch(rules, start, end, previous.spans[i])
		if borrowing != nil && borrowing.required > 1 && borrowing.refusal != OutOfRange && len(borrowing.strays) == 0 && (m == nil || borrowing.cost <= m.cost) {
			return borrowing
		}
	}
	return m
}

// standsBeside reports whether m is a clause of its own with no joiner before
// or after it. A bare verb and a clause without one belong together: "uber vyhrievanie sedadla".
func (m *match) standsBeside(other *match) bool {
	return m.refusal != Incomplete && m.refusal != UnknownName &&
		(m.rule.Complaint || m.force != noVerb || m.required > 1 && (other.rule.Complaint || other.required > 1))
}

// whyNothing names the reason when no rule fits.
func (s *sentence) whyNothing() Reason {
	negatedOrder := func(sp *span) bool { return sp.refusal == Negated && sp.force == order }
	switch {
	case slices.ContainsFunc(slices.Concat(s.from...), negatedOrder):
		return Negated
	case s.onlyOnePart():
		return Incomplete
	}
	return NotACommand
}

// onlyOnePart reports whether the sentence is one piece of a command, such as
// "zapni" or "okno", with nothing else but fillers.
func (s *sentence) onlyOnePart() bool {
	for _, spans := range s.from {
		for _, sp := range spans {
			m := match{rule: &rule{Wording: &dictionaries.Wording{}, file: &dictionaries.File{}}, end: len(s.words), spans: []*span{sp}}
			if sp.symbol.content && sp.refusal == "" && s.kinds[sp.start] == contentWord && s.weighLeftovers(&m) && m.refusal == "" {
				return true
			}
		}
	}
	return false
}

// refusal tells why m cannot fire, if it cannot.
func (g *Grammar) refusal(m *match) (p Parsed, refused bool) {
	p = Parsed{Reason: m.refusal, Key: m.keyWords(), spans: m.spans}
	for _, reading := range append([]*match{m}, m.rivals...) {
		for _, c := range reading.commands() {
			if !g.Lacks(c) && len(p.Candidates) < maxCandidates {
				p.Candidates = addCommand(p.Candidates, c)
			}
		}
	}
	switch {
	case len(p.Candidates) == 0:
		return Parsed{Reason: NotACommand, Lacking: true, Detail: fmt.Sprintf("this car goes without: %s", m.command())}, true
	case p.Reason == "" && (len(p.Candidates) > 1 || g.Lacks(m.command())):
		p.Reason = Ambiguous
	case m.slot != nil && p.Reason != Negated:
		p.Slot, p.Detail = m.slot.Key, slotDetail(p.Reason, m.slot, m.command().Slots[m.slot.Key])
	}
	return p, p.Reason != ""
}

// commands returns the command once for each list entry that fits.
func (m *match) commands() []Command {
	commands := []Command{m.command()}
	for _, sp := range m.spans {
		for _, entry := range sp.others[:min(len(sp.others), maxCandidates)] {
			c := commands[0]
			c.Slots = maps.Clone(c.Slots)
			c.Slots[sp.symbol.slot.Key] = entry
			commands = append(commands, c)
		}
	}
	return commands
}

func slotDetail(reason Reason, slot *dictionaries.Slot, value any) string {
	switch {
	case reason == Incomplete:
		return slot.Key + " is missing"
	case reason == UnknownName:
		return fmt.Sprintf("%q is not in the list %s", value, slot.List)
	case reason == Ambiguous:
		return "several entries of the list " + slot.List + " fit"
	case slot.Type == dictionaries.Digits:
		return fmt.Sprintf("%s takes %v to %v digits", slot.Key, slot.Min, slot.Max)
	}
	return fmt.Sprintf("%s takes %v to %v in steps of %v", slot.Key, slot.Min, slot.Max, slot.Step)
}

func addCommand(commands []Command, c Command) []Command {
	if slices.ContainsFunc(commands, c.Equal) {
		return commands
	}
	return append(commands, c)
}
