package grammars

import (
	"slices"
	"strings"

	"povel/dictionaries"
	"povel/internal/language"
)

// A force is how surely a verb form gives an order.
type force uint8

const (
	noVerb     force = iota
	suggestion       // an infinitive or a question, which chatter has too
	order
)

// A span is a stretch of the sentence that says a symbol.
type span struct {
	start, end int
	symbol     *symbol
	value      any
	valueAt    int      // where the value itself starts
	others     []string // further list entries that fit as well
	force      force
	refusal    Reason // why a command that uses this span cannot fire
	cost       int
}

// A sentence is words with everything that any stretch of them can say.
type sentence struct {
	*Grammar
	words       []string
	senses      [][]sense
	numbers     [][]language.Number
	from        [][]*span // by first word, longest first
	of          [][]*span // by symbol
	kinds       []wordKind
	conditional bool // past forms ask for something
	steps       int  // what is left of the work allowed
}

func (g *Grammar) newSentence(words []string) *sentence {
	s := &sentence{
		Grammar: g,
		words:   words,
		senses:  make([][]sense, len(words)),
		numbers: make([][]language.Number, len(words)),
		from:    make([][]*span, len(words)+1),
		of:      make([][]*span, len(g.symbols)),
		steps:   maxSteps,
	}
	for i, w := range words {
		s.senses[i] = g.vocabulary.senses[w]
		s.numbers[i] = g.language.ReadNumbers(words[i:])
	}
	s.conditional = s.hasConditional()
	for i := range words {
		s.eachPhraseAt(i, func(p *phrase) { s.extend(p, p.items, span{start: i, end: i, value: p.value}, s.add) })
	}
	s.sortWords()
	s.addUnknownNames()
	s.addCorrections()
	for _, spans := range s.from {
		slices.SortStableFunc(spans, func(a, b *span) int { return b.end - a.end })
	}
	return s
}

func (s *sentence) add(sp span) {
	s.from[sp.start] = append(s.from[sp.start], &sp)
	s.of[sp.symbol.id] = append(s.of[sp.symbol.id], &sp)
}

// eachPhraseAt visits the phrases that may start at word i.
func (s *sentence) eachPhraseAt(i int, visit func(*phrase)) {
	for j, sense := range s.senses[i] {
		if j > 0 && s.senses[i][j-1].lexeme == sense.lexeme {
			continue
		}
		for _, p := range sense.lexeme.opens {
			visit(p)
		}
	}
	for _, p := range s.opening {
		visit(p)
	}
}

func (s *sentence) hasConditional() (found bool) {
	for i := range s.words {
		s.eachPhraseAt(i, func(p *phrase) {
			if p.symbol.role == dictionaries.Conditional {
				s.extend(p, p.items, span{start: i, end: i}, func(span) { found = true })
			}
		})
	}
	return found
}

// extend matches the rest of a phrase after sp, and hands on each way that it fits.
func (s *sentence) extend(p *phrase, rest []item, sp span, found func(span)) {
	switch {
	case len(rest) == 0:
		sp.symbol = p.symbol
		found(sp)
	case sp.end == len(s.words):
	case rest[0].lexeme == nil:
		s.eachValue(p, rest[0], sp, func(sp span) { s.extend(p, rest[1:], sp, found) })
	case s.takeWord(p, rest[0].lexeme, &sp):
		s.extend(p, rest[1:], sp, found)
	}
}

// takeWord adds the next word to sp if it is a form of l that can stand in a command.
func (s *sentence) takeWord(p *phrase, l *lexeme, sp *span) bool {
	fits, negated := false, false
	for _, sense := range s.senses[sp.end] {
		if sense.lexeme != l {
			continue
		}
		if l.part != language.Verb || p.symbol.role != "" {
			fits = true
		} else if f := s.forceOf(sense.mood); f != noVerb {
			fits, negated = true, sense.negated
			sp.force = max(sp.force, f)
		}
	}
	if negated {
		sp.refusal = Negated
	}
	sp.end++
	return fits
}

func (s *sentence) forceOf(mood language.Mood) force {
	switch {
	case mood == language.Imperative, mood == 0, mood == language.Past && s.conditional:
		return order
	case mood == language.Infinitive, mood == language.Addressed:
		return suggestion
	}
	return noVerb
}

// eachValue adds to sp each value of p's slot that can start after it.
func (s *sentence) eachValue(p *phrase, place item, sp span, found func(span)) {
	at, slot := sp.end, p.symbol.slot
	take := func(length int, value any, refusal Reason) {
		next := sp
		next.valueAt, next.end, next.value = at, at+length, value
		if next.refusal == "" {
			next.refusal = refusal
		}
		found(next)
	}
	switch {
	case slot == nil: // in a word group, any number
		for _, n := range s.numbers[at] {
			take(n.Length, nil, "")
		}
	case slot.Type == dictionaries.Number:
		for _, n := range s.numbers[at] {
			take(n.Length, n.Value+p.plus, outOfRangeUnless(slot.Holds(n.Value+p.plus)))
		}
	case slot.Type == dictionaries.Digits:
		if length, readings := s.language.ReadDigits(s.words[at:]); length > 0 {
			digits, fits := likeliestDigits(slot, readings)
			take(length, digits, outOfRangeUnless(fits))
		}
	default:
		list := s.lists[slot.List]
		sp.cost += p.rank * rankCost
		for length := 1; length <= min(list.longest, len(s.words)-at); length++ {
			if entries := list.find(s.spelled(at, at+length), place.cases); len(entries) == 1 {
				sp.others = nil
				take(length, entries[0], "")
			} else if len(entries) > 1 {
				sp.others = entries[1:]
				take(length, entries[0], Ambiguous)
			}
		}
	}
}

// spelled joins some words, with figures spelled out as they are in list names.
func (s *sentence) spelled(start, end int) string {
	words := slices.Clone(s.words[start:end])
	for i, w := range words {
		if numbers := s.numbers[start+i]; w[0] >= '0' && w[0] <= '9' && len(numbers) > 0 {
			if ways := s.language.SayNumber(numbers[len(numbers)-1].Value); len(ways) > 0 {
				words[i] = ways[0]
			}
		}
	}
	return strings.Join(words, " ")
}

func outOfRangeUnless(fits bool) Reason {
	if fits {
		return ""
	}
	return OutOfRange
}

// likeliestDigits picks a reading by its length: "štyristo päťdesiat šesť" may be 456 or 400506.
func likeliestDigits(slot *dictionaries.Slot, readings []string) (digits string, fits bool) {
	for _, usual := range slot.Lengths {
		if i := slices.IndexFunc(readings, func(r string) bool { return len(r) == usual }); i >= 0 {
			return readings[i], true
		}
	}
	for _, r := range readings {
		if n := float64(len(r)); n >= slot.Min && n <= slot.Max {
			return r, true
		}
	}
	return readings[0], false
}

// addUnknownNames lets words that mean nothing else stand where a list entry
// would, so that "pusti rádio Kiss" is refused rather than read as "pusti rádio".
func (s *sentence) addUnknownNames() {
	const longest = 4
	for start := range s.words {
		s.eachPhraseAt(start, func(p *phrase) {
			if p.symbol.slot == nil || p.symbol.slot.Type != dictionaries.List {
				return
			}
			lead := slices.IndexFunc(p.items, func(it item) bool { return it.lexeme == nil })
			s.extend(p, p.items[:lead], span{start: start, end: start}, func(sp span) {
				at := sp.end
				sp.valueAt = at
				for sp.end < min(len(s.words), at+longest) && s.mayBeName(sp.end, sp.end > at) {
					sp.end++
					sp.value, sp.refusal = strings.Join(s.words[at:sp.end], " "), UnknownName
					sp.cost += unknownNameCost
					s.extend(p, p.items[lead+1:], sp, s.add)
				}
			})
		})
	}
}

func (s *sentence) mayBeName(i int, inside bool) bool {
	return len(s.senses[i]) == 0 && len(s.numbers[i]) == 0 || inside && s.kinds[i] == strayWord
}

// addCorrections reads "na dvadsať, vlastne dvadsaťdva" as one span with the later value.
func (s *sentence) addCorrections() {
	var corrected []span
	for _, spans := range s.of {
		for _, first := range spans {
			for _, marker := range s.from[first.end] {
				if first.symbol.slot == nil || marker.symbol.role != dictionaries.Correction {
					continue
				}
				for _, second := range s.from[marker.end] {
					if second.symbol == first.symbol {
						both := *second
						both.start = first.start
						corrected = append(corrected, both)
					}
				}
			}
		}
	}
	for _, sp := range corrected {
		s.add(sp)
	}
}
