package grammars

import (
	"slices"
	"strings"

	"povel/dictionaries"
	"povel/internal/language"
)

// Strip takes the phrases of a role, and the fillers among them, off the start
// of words. It reports whether there was such a phrase.
func (g *Grammar) Strip(words []string, role string) (rest []string, found bool) {
	if len(words) > MaxWords {
		return words, false
	}
	s, rest := g.newSentence(g.restore(words)), words
	skippable := func(sp *span) bool {
		return sp.symbol.file.Device == "" && slices.Contains([]string{dictionaries.Filler, dictionaries.Request, dictionaries.Wake}, sp.symbol.role)
	}
	for at := 0; at < len(words); {
		if i := slices.IndexFunc(s.from[at], func(sp *span) bool { return sp.symbol.role == role }); i >= 0 {
			at = s.from[at][i].end
			rest, found = words[at:], true
		} else if i := slices.IndexFunc(s.from[at], skippable); i >= 0 {
			if at = s.from[at][i].end; at == len(words) && found {
				rest = nil
			}
		} else {
			break
		}
	}
	return rest, found
}

// Amend puts a fragment, such as "Martinovi" or "vzadu", into an earlier
// sentence, in place of as little as it can. It returns the new sentence and its
// meaning, which is for the same device and may be a refusal.
func (g *Grammar) Amend(earlier, fragment []string) (words []string, p Parsed, ok bool) {
	before := g.Parse(earlier)
	if len(before.meant()) == 0 || len(fragment) == 0 || len(fragment) > maxNameWords {
		return nil, Parsed{}, false
	}
	if words, p, ok = g.amend(earlier, before, fragment); ok && p.Commands != nil {
		return words, p, true
	}
	// "Nie predné, zadné" and "zadné, nie predné" name the wrong value too.
	for cut := 1; cut < len(fragment); cut++ {
		for _, halves := range [][2][]string{{fragment[:cut], fragment[cut:]}, {fragment[cut:], fragment[:cut]}} {
			wrong, _ := g.Strip(halves[0], dictionaries.Instead)
			right, _ := g.Strip(halves[1], dictionaries.Instead)
			if _, same, ok := g.amend(earlier, before, wrong); ok && slices.EqualFunc(same.Commands, before.Commands, Command.Equal) {
				if words, p, ok := g.amend(earlier, before, right); ok {
					return words, p, true
				}
			}
		}
	}
	return words, p, ok
}

// meant returns the commands that were, or may have been, asked for.
func (p Parsed) meant() []Command { return slices.Concat(p.Commands, p.Candidates) }

func (g *Grammar) amend(earlier []string, before Parsed, fragment []string) (best []string, parsed Parsed, ok bool) {
	// A command beats a refusal, and then the fewer idle words the better.
	cost := func(words []string, p Parsed) int {
		if p.Commands == nil {
			return MaxWords
		}
		return len(words) - len(p.Key)
	}
	for _, fragment := range g.inAnyCase(before, fragment) {
		for _, gap := range gaps(earlier, before) {
			words := slices.Concat(earlier[:gap[0]], fragment, earlier[gap[1]:])
			p := g.Parse(words)
			if fitsIn(before, p, gap[0], len(fragment)) && (!ok || cost(words, p) < cost(best, parsed)) {
				best, parsed, ok = words, p, true
			}
		}
		if parsed.Commands != nil {
			break
		}
	}
	return best, parsed, ok
}

// fitsIn reports whether the fragment at some place matters to the new sentence and breaks nothing.
func fitsIn(before, after Parsed, at, length int) bool {
	return slices.ContainsFunc(after.Key, func(i int) bool { return i >= at && i < at+length }) &&
		len(after.Strays) <= len(before.Strays) && after.clauses <= before.clauses &&
		sameDevices(before, after) && after.Reason != Negated && (after.Reason != Incomplete || before.Reason == Incomplete)
}

// inAnyCase returns the fragment and, if it names an entry, the entry's other
// forms: "Kam?" is answered with "Košice" as well as "do Košíc".
func (g *Grammar) inAnyCase(p Parsed, fragment []string) [][]string {
	ways := [][]string{fragment}
	for _, sp := range p.spans {
		if slot := sp.symbol.slot; slot != nil && slot.Type == dictionaries.List {
			if entries := g.lists[slot.List].find(strings.Join(fragment, " "), language.AnyCase); len(entries) == 1 {
				for _, name := range g.NamesOf(slot, entries[0]) {
					ways = append(ways, strings.Fields(name))
				}
			}
		}
	}
	return ways
}

// gaps lists the stretches of a sentence that a fragment may replace, the
// smallest change first. An empty stretch adds to the sentence.
func gaps(words []string, p Parsed) [][2]int {
	var found [][2]int
	if p.Reason == Incomplete {
		found = append(found, [2]int{len(words), len(words)})
	}
	var parts [][2]int
	for _, sp := range slices.Backward(p.spans) {
		if sp.labelAt > 0 {
			found = append(found, [2]int{sp.labelAt, sp.end})
		}
		if sp.symbol.slot != nil && sp.valueAt > sp.start {
			found = append(found, [2]int{sp.valueAt, sp.end})
		}
		if sp.symbol.slot != nil {
			found = append(found, [2]int{sp.start, sp.end})
		} else {
			parts = append(parts, [2]int{sp.start, sp.end})
		}
	}
	// At the front, an added number cannot run together with one that is there.
	return slices.Concat(found, [][2]int{{0, 0}}, parts)
}

// sameDevices keeps a correction with its device, unless the verb stays: "otvor okno", "nie, šíber".
func sameDevices(before, after Parsed) bool {
	return slices.ContainsFunc(before.meant(), func(b Command) bool {
		return slices.ContainsFunc(after.meant(), func(a Command) bool {
			return a.Device == b.Device || a.Action == b.Action && after.Commands != nil
		})
	})
}

// InContext reads words that name no thing, such as "zavri ho" or "zníž o dva",
// as being about the device of an earlier sentence.
func (g *Grammar) InContext(earlier, fragment []string) (words []string, p Parsed, ok bool) {
	before := g.Parse(earlier)
	if len(before.Commands) != 1 || len(fragment) == 0 || len(fragment) > maxNameWords {
		return nil, Parsed{}, false
	}
	var things, others, verbs []string
	for _, sp := range before.spans {
		switch slot, text := sp.symbol.slot, earlier[sp.start:sp.end]; {
		case sp.force != noVerb:
			verbs = append(verbs, text...)
		case slot == nil && !sp.symbol.isThing():
			others = append(others, text...)
		case slot == nil || slot.Type == dictionaries.Choice:
			things = append(things, text...)
		}
	}
	contexts := [][]string{things, slices.Concat(others, things), slices.Concat(verbs, others, things)}
	// "Hlasnejšie" names no thing itself, so its examples lend one, though not to a bare number.
	if g.language.ReadNumbers(fragment[len(fragment)-1:]) == nil {
		contexts = slices.Insert(contexts, 1, g.nounsOf(g.Action(before.Commands[0]), things)...)
	}
	// A device's own word, such as "stíš" or "zhasni", says by itself what it is about.
	isSpecific := func(sp *span) bool {
		return sp.start < len(fragment) && sp.symbol.slot == nil && (sp.symbol.file.Device != "" || sp.symbol.isThing())
	}
	for _, context := range contexts {
		words = slices.Concat(fragment, context)
		p = g.Parse(words)
		if len(context) > 0 && len(p.Commands) == 1 && p.Commands[0].Device == before.Commands[0].Device && p.Strays == nil &&
			slices.Min(p.Key) < len(fragment) && !slices.ContainsFunc(p.spans, isSpecific) {
			return words, p, true
		}
	}
	return nil, Parsed{}, false
}

// nounsOf returns the nouns in the examples of an action, each followed by some words.
func (g *Grammar) nounsOf(action *dictionaries.Action, after []string) (nouns [][]string) {
	seen := map[*symbol]bool{}
	for _, example := range action.Examples {
		words := Split(example.Text)
		for _, sp := range g.Parse(words).spans {
			if sp.symbol.slot == nil && sp.symbol.isThing() && !seen[sp.symbol] {
				seen[sp.symbol], nouns = true, append(nouns, slices.Concat(words[sp.start:sp.end], after))
			}
		}
	}
	return nouns
}

// isThing reports whether a group is of nouns.
func (s *symbol) isThing() bool {
	first := s.phrases[0].items[0].lexeme
	return first != nil && first.part >= language.Noun
}
