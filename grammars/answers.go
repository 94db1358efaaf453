package grammars

import (
	"slices"
	"strings"

	"povel/dictionaries"
	"povel/internal/language"
)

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
	a, b = language.Fold(a), language.Fold(b)
	if len(a) > len(b) {
		a, b = b, a
	}
	stem := a[:max(len(a)-1, min(len(a), 4))]
	return a == b || len(stem) >= 3 && strings.HasPrefix(b, stem) && len(b)-len(stem) <= longestEnding
}
