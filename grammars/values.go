package grammars

import (
	"path"
	"slices"
	"strings"

	"povel/dictionaries"
	"povel/internal/language"
)

// values returns sp with each value of p's slot that can start after it.
func (s *sentence) values(p *phrase, place item, sp span) (found []span) {
	at, slot := sp.end, p.symbol.slot
	take := func(length int, value any, refusal Reason) {
		next := sp
		next.valueAt, next.end, next.value = at, at+length, value
		if next.refusal == "" {
			next.refusal = refusal
		}
		found = append(found, next)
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
		sp.cost += (1 + p.rank) * rankCost // so that an entry never takes a wording's own words: the place Práca
		takeEntry := func(entries []string, length int) {
			if sp.others = nil; len(entries) == 1 {
				take(length, entries[0], "")
			} else if len(entries) > 1 {
				sp.others = entries[1:]
				take(length, entries[0], Ambiguous)
			}
		}
		for end := at + 1; end <= len(s.words); end++ {
			name := s.spelled(at, end)
			sp.labelAt = end
			takeEntry(list.find(name, place.cases), end-at)
			labelled, length := list.findLabelled(name, place.cases, s.words[end:])
			takeEntry(labelled, end-at+length)
			if !list.begins(name) {
				break
			}
		}
	}
	return found
}

// spelled joins some words, with figures spelled out as they are in list names.
func (s *sentence) spelled(start, end int) string {
	if end == start+1 && s.numbers[start] == nil {
		return s.words[start]
	}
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
	holds := func(r string) bool {
		n := float64(len(r))
		return n >= slot.Min && n <= slot.Max || slices.ContainsFunc(slot.Short, func(pattern string) bool {
			fits, _ := path.Match(pattern, r) // a bad pattern fits nothing
			return fits
		})
	}
	for _, usual := range slot.Lengths {
		if i := slices.IndexFunc(readings, func(r string) bool { return len(r) == usual }); i >= 0 {
			return readings[i], holds(readings[i])
		}
	}
	if i := slices.IndexFunc(readings, holds); i >= 0 {
		return readings[i], true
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
				for sp.end < min(len(s.words), at+longest) && s.mayBeName(sp.end) {
					sp.end++
					name := strings.Join(s.words[at:sp.end], " ")
					sp.value, sp.refusal, sp.cost = name, UnknownName, sp.cost+unknownNameCost
					if s.lists[p.symbol.slot.List].named(name) == nil {
						s.extend(p, p.items[lead+1:], sp, s.add)
					}
				}
			})
		})
	}
}

// mayBeName takes adjectives too: Nová Baňa, Čierny.
func (s *sentence) mayBeName(i int) bool {
	return len(s.numbers[i]) == 0 && !slices.ContainsFunc(s.senses[i], func(s sense) bool { return s.lexeme.part != language.Adjective }) &&
		(len(s.senses[i]) == 0 || s.kinds[i] == strayWord)
}

// addCorrections reads "na dvadsať, vlastne dvadsaťdva" as one span with the later value.
func (s *sentence) addCorrections() {
	var corrected []span
	for _, spans := range s.from {
		for _, first := range spans {
			for _, marker := range s.from[first.end] {
				if first.symbol.slot == nil || marker.symbol.role != dictionaries.Correction {
					continue
				}
				for _, second := range s.from[marker.end] {
					if second.symbol.fillsSameAs(first.symbol) {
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

// fillsSameAs reports whether s gives the value that the slot other does, perhaps in
// other words: "na dvadsať" and "dvadsaťdva stupňov".
func (s *symbol) fillsSameAs(other *symbol) bool {
	return s.slot != nil && s.file == other.file && s.slot.Key == other.slot.Key
}
