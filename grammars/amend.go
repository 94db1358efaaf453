package grammars

import (
	"slices"
	"strings"

	"povel/dictionaries"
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
	for _, gap := range gaps(earlier, before) {
		words := slices.Concat(earlier[:gap[0]], fragment, earlier[gap[1]:])
		p := g.Parse(words)
		matters := slices.ContainsFunc(p.Key, func(i int) bool { return i >= gap[0] && i < gap[0]+len(fragment) })
		if !matters || len(p.Strays) > len(before.Strays) || len(p.Commands) > max(1, len(before.Commands)) || !sameDevices(before, p) {
			continue
		}
		if p.Commands != nil {
			return words, p, true
		}
		if !ok && p.Reason != Negated && (p.Reason != Incomplete || before.Reason == Incomplete) {
			best, parsed, ok = words, p, true
		}
	}
	return best, parsed, ok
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
	return len(after.meant()) > 0 && slices.ContainsFunc(before.meant(), func(c Command) bool {
		last := after.meant()[len(after.meant())-1]
		return c.Device == last.Device || c.Action == last.Action && after.Commands != nil
	})
}

// Lesson reads a sentence such as "slovo kukadlo znamená strešné okno". It
// returns the place of the new word, and the known words that it stands for.
func (g *Grammar) Lesson(words []string) (at int, meaning []string, ok bool) {
	rest, _ := g.Strip(words, dictionaries.Teach)
	if len(rest) < 3 || len(words) > MaxWords {
		return 0, nil, false
	}
	meaning, ok = g.Strip(rest[1:], dictionaries.Means)
	if !ok || len(meaning) == 0 {
		return 0, nil, false
	}
	word, known := g.newSentence(rest[:1]), g.newSentence(g.restore(meaning))
	isNew := word.kinds[0] == strayWord && !slices.ContainsFunc(word.from[0], func(sp *span) bool {
		return sp.refusal != UnknownName && sp.symbol.role != dictionaries.Other
	})
	says := func(sp *span) bool { return sp.symbol.content && sp.refusal == "" }
	isKnown := slices.ContainsFunc(slices.Concat(known.from...), says) && !slices.Contains(meaning, Unknown) && !slices.Contains(known.kinds, negatedWord)
	return len(words) - len(rest), known.words, isNew && isKnown
}

// Pick finds the one option that an answer points at, by its place in the
// offer ("druhú") or by the start of a word that only it has ("Považskej").
func (g *Grammar) Pick(answer, options []string) (index int, ok bool) {
	scores := make([]int, len(options))
	for i, word := range answer {
		for _, n := range g.language.ReadNumbers(answer[i:]) {
			if place := int(n.Value) - 1; n.Ordinal && place >= 0 && place < len(options) {
				return place, true
			}
		}
		for j, option := range options {
			if slices.ContainsFunc(Split(option), func(other string) bool { return SameStem(word, other) }) {
				scores[j]++
			}
		}
	}
	index = slices.Index(scores, slices.Max(scores))
	rivals := slices.Delete(slices.Clone(scores), index, index+1)
	return index, scores[index] > slices.Max(append(rivals, 0))
}

// SameStem reports whether two words differ in their endings at most.
func SameStem(a, b string) bool {
	const longestEnding = 4
	a, b = fold(a), fold(b)
	if len(a) > len(b) {
		a, b = b, a
	}
	stem := a[:max(len(a)-1, min(len(a), 4))]
	return a == b || len(stem) >= 3 && strings.HasPrefix(b, stem) && len(b)-len(stem) <= longestEnding
}
