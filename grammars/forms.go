package grammars

import (
	"iter"
	"slices"
)

// Forms yields each form of the scope's words with its lemma, and then each way
// to say a list entry with that entry.
func (g *Grammar) Forms(scope Scope) iter.Seq2[string, string] {
	return func(yield func(source, form string) bool) {
		for _, l := range g.lexemesIn(scope) {
			for _, m := range l.class().Members {
				if !yield(l.name, m.Text) {
					return
				}
			}
		}
		for _, list := range g.sortedLists {
			for text, n := range list.all() {
				last := int32(none)
				for r := range list.referencesOf(n) {
					if r.entry != last && !yield(list.entries[r.entry], text) {
						return
					}
					last = r.entry
				}
			}
		}
	}
}

func (g *Grammar) lexemesIn(scope Scope) []*lexeme {
	used := map[*lexeme]bool{}
	for _, s := range g.symbols {
		for _, p := range s.phrases {
			for _, it := range p.items {
				used[it.lexeme] = used[it.lexeme] || scope == AllFiles || !s.file.Stock
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(g.lexemes), func(l *lexeme) bool { return !used[l] })
}
