package grammars

import (
	"fmt"
	"hash/maphash"
	"maps"
	"slices"
	"strings"

	"povel/dictionaries"
	"povel/internal/language"
)

// maxNameWords bounds the words of one list entry.
const maxNameWords = 12

// maxListWarnings is how many entries of one list are named in warnings; the rest are counted.
const maxListWarnings = 20

// A nameList is a run-time list with every way to refer to its entries.
type nameList struct {
	nameIndex
	name    string
	kind    language.NameKind
	cases   language.Case // those that some slot takes
	entries []string
	labels  map[string][]string          // by entry: the words that tell it from its namesakes
	classes [language.AnyCase + 1]string // the language model's name for each set of cases
}

func newNameList(slot *dictionaries.Slot, entries int) *nameList {
	l := &nameList{name: slot.List, kind: slot.Kind, labels: map[string][]string{}}
	l.seed, l.byHash = maphash.MakeSeed(), make(map[uint32]int32, 8*entries)
	for cases := range l.classes {
		l.classes[cases] = fmt.Sprintf("%s%s:%d", listPrefix, slot.List, cases)
	}
	return l
}

func (g *Grammar) addLists(lists dictionaries.Lists) {
	for _, s := range g.symbols {
		if s.slot == nil || s.slot.Type != dictionaries.List {
			continue
		}
		if g.lists[s.slot.List] == nil {
			g.lists[s.slot.List] = newNameList(s.slot, len(lists[s.slot.List]))
		}
		for _, p := range s.phrases {
			for _, it := range p.items {
				g.lists[s.slot.List].cases |= it.cases
			}
		}
	}
	own := map[string][]language.Name{}
	for _, f := range g.set.Files {
		maps.Copy(own, f.Names)
	}
	for _, name := range slices.Sorted(maps.Keys(g.lists)) {
		g.sortedLists = append(g.sortedLists, g.lists[name])
		g.addEntries(g.lists[name], lists[name], own)
	}
}

func (g *Grammar) addEntries(list *nameList, entries []dictionaries.ListEntry, own map[string][]language.Name) {
	leftOut := 0
	leaveOut := func(entry dictionaries.ListEntry, why any) {
		if leftOut++; leftOut <= maxListWarnings {
			g.warnings = append(g.warnings, entry.Errorf("%.60q is left out: %v", entry.Text, why))
		}
	}
	for _, entry := range entries {
		names, err := g.language.Names(entry.Text, list.kind)
		if err != nil && own[entry.Text] == nil {
			leaveOut(entry, err)
		} else if !list.add(entry.Text, append(names, own[entry.Text]...)) {
			leaveOut(entry, fmt.Sprintf("it has more than %d words", maxNameWords))
		}
	}
	if leftOut > maxListWarnings {
		g.warnings = append(g.warnings, fmt.Errorf("%d more entries of the list %s are left out", leftOut-maxListWarnings, list.name))
	}
}

// add reports whether any of the names was short enough to keep.
func (l *nameList) add(entry string, names []language.Name) (kept bool) {
	for _, n := range names {
		if n.Label {
			l.labels[entry] = append(l.labels[entry], n.Text)
		} else if strings.Count(n.Text, " ") < maxNameWords && n.Case&l.cases != 0 {
			l.refer(n, len(l.entries))
			kept = true
		}
	}
	if kept {
		l.entries = append(l.entries, entry)
	}
	return kept
}

// find returns the entries that text names in one of the cases. An entry's
// whole name hides the entries of which it is only a part.
func (l *nameList) find(text string, cases language.Case) []string {
	whole, partly := l.findAll(text, cases)
	if whole != nil {
		return whole
	}
	return partly
}

// maxNamesakes bounds the entries that one name finds, and so the time that a very common one takes.
const maxNamesakes = 200

func (l *nameList) findAll(text string, cases language.Case) (whole, partly []string) {
	n := l.named(text)
	if n == nil || n.cases&cases == 0 {
		return nil, nil
	}
	var written []string
	for r := range l.referencesOf(n) {
		found := &whole
		if r.partial {
			found = &partly
		}
		// One entry's references are neighbours.
		if k := len(*found); r.cases&cases != 0 && k < maxNamesakes && (k == 0 || (*found)[k-1] != l.entries[r.entry]) {
			*found = append(*found, l.entries[r.entry])
			if !r.partial && !r.altered {
				written = append(written, l.entries[r.entry])
			}
		}
	}
	return withoutDoubles(whole, written), partly
}

// withoutDoubles drops an entry that fits only in another order or with guessed diacritics,
// if one of the same words fits as written. Merged phone books have Peter Kováč and Kovac Peter.
func withoutDoubles(entries, written []string) []string {
	if len(written) != 1 || len(entries) == 1 {
		return entries
	}
	words := func(entry string) []string {
		return slices.Sorted(strings.FieldsSeq(strings.ReplaceAll(language.Fold(strings.ToLower(entry)), ",", " ")))
	}
	own := words(written[0])
	return slices.DeleteFunc(entries, func(entry string) bool { return entry != written[0] && slices.Equal(words(entry), own) })
}

// findLabelled returns the entries that text names and whose label the words after it
// start with, as in "mame na mobil", and the length of that label.
func (l *nameList) findLabelled(text string, cases language.Case, after []string) (entries []string, length int) {
	if len(l.labels) == 0 || len(after) == 0 {
		return nil, 0
	}
	whole, partly := l.findAll(text, cases)
	for _, entry := range append(whole, partly...) {
		for _, label := range l.labels[entry] {
			if n := strings.Count(label, " ") + 1; n <= len(after) && n >= length && label == strings.Join(after[:n], " ") {
				if n > length {
					entries, length = nil, n
				}
				entries = append(entries, entry)
			}
		}
	}
	return entries, length
}

// texts returns the names that have one of the cases.
func (l *nameList) texts(cases language.Case) (texts []string) {
	for text, n := range l.all() {
		if n.cases&cases != 0 {
			texts = append(texts, text)
		}
	}
	return texts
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
		if !n.Partial && !n.Label {
			texts = append(texts, n.Text)
		}
	}
	return texts
}
