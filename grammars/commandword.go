package grammars

import "slices"

// IsCommandWord reports whether a word is a number, or begins a phrase that some command needs.
func (g *Grammar) IsCommandWord(word string) bool {
	return len(g.language.ReadNumbers([]string{word})) > 0 || slices.ContainsFunc(g.senses[word], func(s sense) bool {
		return slices.ContainsFunc(s.lexeme.opens, func(p *phrase) bool { return p.symbol.content })
	})
}
