package grammars

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"povel/dictionaries"
	"povel/internal/language"
)

// maxNameWords bounds the words of one list entry.
const maxNameWords = 12

// A nameList is a run-time list with every way to refer to its entries.
type nameList struct {
	kind    language.NameKind
	cases   language.Case // those that some slot takes
	entries []string
	texts   []string // each way once, in the list's order
	byText  map[string][]reference
	classes [language.Instrumental << 1]string // the language model's name for each set of cases
	longest int                                // in words
}

// A reference ties a spoken name to an entry.
type reference struct {
	entry   int32
	cases   language.Case
	partial bool
}

func (g *Grammar) addLists(lists dictionaries.Lists) {
	for _, s := range g.symbols {
		if s.slot == nil || s.slot.Type != dictionaries.List {
			continue
		}
		list := g.lists[s.slot.List]
		if list == nil {
			list = &nameList{kind: s.slot.Kind, byText: make(map[string][]reference, 4*len(lists[s.slot.List]))}
			for cases := range list.classes {
				list.classes[cases] = fmt.Sprintf("%s%s:%d", listPrefix, s.slot.List, cases)
			}
			g.lists[s.slot.List] = list
		}
		for _, p := range s.phrases {
			for _, it := range p.items {
				list.cases |= it.cases
			}
		}
	}
	own := map[string][]language.Name{}
	for _, f := range g.set.Files {
		maps.Copy(own, f.Names)
	}
	for _, name := range g.listNames() {
		list := g.lists[name]
		for _, entry := range lists[name] {
			names, err := g.language.Names(entry.Text, list.kind)
			if err != nil && own[entry.Text] == nil {
				g.warnings = append(g.warnings, entry.Errorf("%q is left out: %v", entry.Text, err))
			} else if !list.add(entry.Text, append(names, own[entry.Text]...)) {
				g.warnings = append(g.warnings, entry.Errorf("the entry is left out: it has more than %d words", maxNameWords))
			}
		}
	}
}

func (g *Grammar) listNames() []string { return slices.Sorted(maps.Keys(g.lists)) }

// add reports whether any of the names was short enough to keep.
func (l *nameList) add(entry string, names []language.Name) (kept bool) {
	for _, n := range names {
		words := strings.Count(n.Text, " ") + 1
		if words > maxNameWords || n.Case&l.cases == 0 {
			continue
		}
		earlier := l.byText[n.Text]
		if earlier == nil {
			l.texts = append(l.texts, n.Text)
		}
		l.byText[n.Text] = append(earlier, reference{int32(len(l.entries)), n.Case, n.Partial})
		l.longest, kept = max(l.longest, words), true
	}
	if kept {
		l.entries = append(l.entries, entry)
	}
	return kept
}

// find returns the entries that text names in one of the cases. An entry's
// whole name hides the entries of which it is only a part.
func (l *nameList) find(text string, cases language.Case) []string {
	var whole, partly []string
	for _, r := range l.byText[text] {
		found := &whole
		if r.partial {
			found = &partly
		}
		// One entry's references are neighbours.
		if entry := l.entries[r.entry]; r.cases&cases != 0 && (len(*found) == 0 || (*found)[len(*found)-1] != entry) {
			*found = append(*found, entry)
		}
	}
	if whole != nil {
		return whole
	}
	return partly
}

// Listed reports whether a slot's list has the entry.
func (g *Grammar) Listed(slot *dictionaries.Slot, entry string) bool {
	return slot.Type == dictionaries.List && slices.Contains(g.lists[slot.List].entries, entry)
}

// Entries returns the entries of a slot's list. The caller must not change them.
func (g *Grammar) Entries(slot *dictionaries.Slot) []string { return g.lists[slot.List].entries }

// Language returns the language that the grammar was compiled in.
func (g *Grammar) Language() language.Language { return g.language }

// NamesOf returns the ways to say an entry of a slot's list in full.
func (g *Grammar) NamesOf(slot *dictionaries.Slot, entry string) (texts []string) {
	names, _ := g.language.Names(entry, slot.Kind) // an entry that fails has none
	for _, n := range names {
		if !n.Partial {
			texts = append(texts, n.Text)
		}
	}
	return texts
}
