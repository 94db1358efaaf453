// Package grammars compiles dictionaries into one grammar, which turns words
// into commands, draws sentences for a language model and words replies.
//
// A Grammar does not change once compiled and is safe for concurrent use.
package grammars

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"povel/dictionaries"
	"povel/internal/language"
)

// A Grammar is a set of dictionaries and lists, compiled.
type Grammar struct {
	set      *dictionaries.Set
	language language.Language
	*vocabulary
	lists       map[string]*nameList
	sortedLists []*nameList
	without     map[string]bool

	symbols  []*symbol
	symbolOf map[any]*symbol // by *dictionaries.Group or *dictionaries.Slot
	counting []*phrase       // the phrases that start with a number
	opening  []*phrase       // and those that start with another value
	rules    []*rule
	bare     []*rule // those that need no word group
	warnings []error

	spellings func() map[string]string // built when typed text first needs it
}

// A symbol is a word group or a slot.
type symbol struct {
	slot    *dictionaries.Slot
	phrases []*phrase
	anchors []*rule // those that are tried only if the sentence says this symbol
	role    string  // one of dictionaries.Roles, or empty
	file    *dictionaries.File
	content bool // some command needs it, so it cannot be passed over
}

// A phrase is one way to say a symbol.
type phrase struct {
	symbol *symbol
	items  []item
	value  any     // what the phrase names, unless a value stands in it
	plus   float64 // added to the number that stands in it
	rank   int     // its place among the slot's phrases; earlier ones win ties
}

// An item is a lexeme or, if that is nil, the place of a value.
type item struct {
	lexeme *lexeme
	cases  language.Case
}

// A rule is one wording of an action.
type rule struct {
	*dictionaries.Wording
	place  int // among all rules; the earlier wins a tie
	file   *dictionaries.File
	action *dictionaries.Action
	terms  []term
}

// A term is filled by any one of its symbols.
type term struct {
	symbols  []*symbol
	slot     *dictionaries.Slot
	optional bool
}

// Compile builds the grammar of a set and its lists. Each name in without is a
// device, device.action or device.slot=value that this car lacks: its wordings
// stay known, so that no other device answers to them, but fire nothing.
func Compile(set *dictionaries.Set, lists dictionaries.Lists, lang language.Language, without ...string) (*Grammar, error) {
	g := &Grammar{
		set:        set,
		language:   lang,
		vocabulary: newVocabulary(set, lang),
		lists:      map[string]*nameList{},
		symbolOf:   map[any]*symbol{},
		without:    map[string]bool{},
	}
	for _, f := range set.Files {
		g.addSymbols(f)
	}
	for _, f := range set.Files {
		for _, a := range f.Actions {
			for _, w := range a.Wordings {
				g.addRule(f, a, w)
			}
		}
	}
	for _, name := range without {
		if !g.has(name) {
			g.faults = append(g.faults, fmt.Errorf("cannot go without %q: no such device, device.action or device.slot=value", name))
		}
		g.without[name] = true
	}
	if len(g.faults) > 0 {
		return nil, errors.Join(g.faults...)
	}
	g.addLists(lists)
	g.spellings = sync.OnceValue(g.indexSpellings)
	return g, nil
}

// Warnings names the list entries that were left out.
func (g *Grammar) Warnings() []error { return g.warnings }

// Dictionaries returns the files that the grammar was compiled from.
func (g *Grammar) Dictionaries() []*dictionaries.File { return g.set.Files }

// Attributes returns what can be known of the devices that this car has.
func (g *Grammar) Attributes() []*dictionaries.Attribute {
	return slices.DeleteFunc(g.set.Attributes(), func(a *dictionaries.Attribute) bool {
		device, _, _ := strings.Cut(a.Name, ".")
		return g.without[device]
	})
}

// Prompt returns one of the dialogue's own sentences, or "".
func (g *Grammar) Prompt(name string) string { return g.set.Prompts[name] }

func (g *Grammar) addSymbols(f *dictionaries.File) {
	for _, group := range f.Groups {
		s := g.newSymbol(group, f)
		if slices.Contains(dictionaries.Roles(), group.Name) {
			s.role = group.Name
		}
		g.addPhrases(s, group.Phrases, nil, 0)
	}
	for _, slot := range f.Slots {
		s := g.newSymbol(slot, f)
		s.slot, s.content = slot, true
		g.addPhrases(s, slot.Say, nil, 0)
		g.addPhrases(s, slot.SayHalf, nil, 0.5)
		for _, v := range slot.Values {
			g.addPhrases(s, v.Phrases, v.Value, 0)
		}
	}
}

func (g *Grammar) newSymbol(source any, f *dictionaries.File) *symbol {
	s := &symbol{file: f}
	g.symbols = append(g.symbols, s)
	g.symbolOf[source] = s
	return s
}

func (g *Grammar) addPhrases(s *symbol, written []dictionaries.Phrase, value any, plus float64) {
	for rank, source := range written {
		p := &phrase{symbol: s, value: value, plus: plus, rank: rank}
		for _, w := range source.Words {
			if w.IsValue() {
				p.items = append(p.items, item{cases: w.Cases})
			} else {
				p.items = append(p.items, item{lexeme: g.lexemeOf(w, source.Pos)})
			}
		}
		s.phrases = append(s.phrases, p)
		if first := p.items[0].lexeme; first != nil {
			first.opens = append(first.opens, p)
		} else if s.slot == nil || s.slot.Type == dictionaries.Number {
			g.counting = append(g.counting, p)
		} else {
			g.opening = append(g.opening, p)
		}
	}
}

func (g *Grammar) addRule(f *dictionaries.File, a *dictionaries.Action, w *dictionaries.Wording) {
	r := &rule{Wording: w, place: len(g.rules), file: f, action: a}
	for _, written := range w.Terms {
		t := term{slot: written.Slot, optional: written.Optional}
		if t.slot != nil {
			t.symbols = []*symbol{g.symbolOf[t.slot]}
		}
		for _, group := range written.Groups {
			s := g.symbolOf[group]
			s.content = s.content || !t.optional && !w.Complaint && s.role == ""
			t.symbols = append(t.symbols, s)
		}
		r.terms = append(r.terms, t)
	}
	g.rules = append(g.rules, r)
	g.anchor(r)
}

// anchor files a rule under the word group that it needs and that has the fewest rules so far.
func (g *Grammar) anchor(r *rule) {
	load := func(t term) (rules int) {
		for _, s := range t.symbols {
			rules += len(s.anchors)
		}
		return rules
	}
	needed := slices.DeleteFunc(slices.Clone(r.terms), func(t term) bool { return t.optional || t.slot != nil })
	if len(needed) == 0 {
		g.bare = append(g.bare, r)
		return
	}
	for _, s := range slices.MinFunc(needed, func(a, b term) int { return load(a) - load(b) }).symbols {
		s.anchors = append(s.anchors, r)
	}
}

// has reports whether name is a device, device.action or device.slot=value.
func (g *Grammar) has(name string) bool {
	device, part, partial := strings.Cut(name, ".")
	key, value, _ := strings.Cut(part, "=")
	return slices.ContainsFunc(g.rules, func(r *rule) bool {
		slot := r.action.Slot(key)
		return r.file.Device == device && (!partial || r.action.Name == part || slot != nil && slot.Choice(value) != nil)
	})
}

// Lacks reports whether the car goes without what the command asks for.
func (g *Grammar) Lacks(c Command) bool {
	if len(g.without) == 0 {
		return false
	}
	for key, value := range c.Slots {
		if g.without[fmt.Sprintf("%s.%s=%v", c.Device, key, value)] {
			return true
		}
	}
	return g.without[c.Device] || g.without[c.Device+"."+c.Action]
}
