package grammars

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"povel/dictionaries"
	"povel/internal/language"
)

// A Scope says whose wordings a check covers.
type Scope uint8

// The scopes.
const (
	AddedFiles Scope = iota // a few sentences of each, quick enough for every start
	AllFiles
)

// Check compiles a set with the list entries that its examples name. It returns
// every word that cannot be said, wording that collides and example that fails.
// Unless listDir is "", it checks the run-time lists in that folder too.
func Check(set *dictionaries.Set, lang language.Language, listDir string) []error {
	g, err := Compile(set, exampleLists(set), lang)
	if err != nil {
		return []error{err}
	}
	faults := slices.Concat(g.Warnings(), g.unsayable(), g.Collisions(AllFiles), g.failedExamples())
	if listDir != "" {
		faults = append(faults, checkLists(set, lang, listDir)...)
	}
	return faults
}

// checkLists returns what is doubtful in the files, and the entries that are left out or that no sentence reaches.
func checkLists(set *dictionaries.Set, lang language.Language, dir string) []error {
	lists, faults, err := set.LoadLists(dir, nil, nil)
	if err != nil {
		return []error{err}
	}
	g, err := Compile(set, lists, lang)
	if err != nil {
		return []error{err}
	}
	faults = append(faults, g.Warnings()...)
	for _, list := range g.sortedLists {
		frame, cases, ok := g.frameFor(list)
		kept := list.entries
		for _, entry := range lists[list.name] {
			if !ok || len(kept) == 0 || kept[0] != entry.Text {
				continue
			}
			if kept = kept[1:]; len(faults) < 10*maxListWarnings {
				if why := g.unreachable(list, entry.Text, frame, cases); why != "" {
					faults = append(faults, entry.Errorf("%q cannot be asked for: %s", entry.Text, why))
				}
			}
		}
	}
	return faults
}

// frameFor returns the plainest sentence that needs an entry of the list, with $ for the entry.
func (g *Grammar) frameFor(list *nameList) (frame string, cases language.Case, ok bool) {
	for _, r := range g.rules {
		var words []string
		for _, t := range r.terms {
			if t.optional {
				continue
			}
			p := t.symbols[0].phrases[0]
			if t.slot == nil || t.slot.List != list.name {
				text, _ := g.plainly(p)
				words = append(words, text)
				continue
			}
			for _, it := range p.items {
				if it.lexeme != nil {
					words = append(words, it.lexeme.plainForm())
				} else {
					words, cases = append(words, "$"), it.cases
				}
			}
		}
		if cases != 0 {
			return strings.Join(words, " "), cases, true
		}
	}
	return "", 0, false
}

// unreachable tells what the entry's name gives instead, if none of its names gives the entry or a choice that has it.
func (g *Grammar) unreachable(list *nameList, entry, frame string, cases language.Case) (why string) {
	names, _ := g.language.Names(entry, list.kind) // an entry that fails has names of its own, which examples test
	holds := func(c Command) bool { return slices.Contains(slices.Collect(maps.Values(c.Slots)), any(entry)) }
	for _, n := range names {
		if n.Case&cases == 0 {
			continue
		}
		sentence := strings.Replace(frame, "$", n.Text, 1)
		p := g.Parse(strings.Fields(sentence))
		if slices.ContainsFunc(p.Commands, holds) || p.Reason == Ambiguous && slices.ContainsFunc(p.Candidates, holds) {
			return ""
		}
		why = cmp.Or(why, fmt.Sprintf("%q %s", sentence, p.outcome()))
	}
	return why
}

func exampleLists(set *dictionaries.Set) dictionaries.Lists {
	lists := dictionaries.Lists{}
	for _, f := range set.Files {
		for _, a := range f.Actions {
			for _, e := range a.Examples {
				for key, value := range e.Slots {
					if slot := a.Slot(key); slot.Type == dictionaries.List {
						lists.Add(slot.List, fmt.Sprint(value))
					}
				}
			}
		}
	}
	return lists
}

func (g *Grammar) unsayable() (faults []error) {
	for _, l := range g.lexemes {
		if i := slices.IndexFunc(l.forms, func(f language.Form) bool { return len(g.Pronounce(f.Text)) == 0 }); i >= 0 {
			faults = append(faults, l.Errorf("cannot pronounce %q; respell it under \"pronounce\"", l.forms[i].Text))
		}
	}
	return faults
}

func (g *Grammar) failedExamples() (faults []error) {
	for _, f := range g.set.Files {
		for _, a := range f.Actions {
			for _, e := range a.Examples {
				want := Command{f.Device, a.Name, e.Slots}
				p := g.Parse(Split(e.Text))
				if p.Question != nil {
					p.Commands = append(p.Commands, *p.Question)
				}
				if len(p.Commands) != 1 || !p.Commands[0].Equal(want) {
					faults = append(faults, e.Errorf("%q should give %s, but %s", e.Text, want, p.outcome()))
				}
			}
		}
		for _, e := range f.Refuse {
			// A sentence that one device refuses may well be meant for a device added later.
			p := g.Parse(Split(e.Text))
			if f.Stock && len(p.Commands) > 0 && g.isAdded(p.Commands[0].Device) {
				continue
			}
			if p.Commands != nil || e.Reason != "" && e.Reason != string(p.Reason) {
				faults = append(faults, e.Errorf("%q should be refused%s, but %s", e.Text, strings.TrimSuffix(" as "+e.Reason, " as "), p.outcome()))
			}
		}
	}
	return faults
}

func (g *Grammar) isAdded(device string) bool {
	return slices.ContainsFunc(g.set.Files, func(f *dictionaries.File) bool { return f.Device == device && !f.Stock })
}

func (p Parsed) outcome() string {
	if p.Commands != nil {
		return "gives " + Join(p.Commands, " and ")
	}
	outcome := "is refused as " + string(p.Reason)
	if p.Reason == Ambiguous {
		return outcome + ": " + Join(p.Candidates, " or ")
	}
	if p.Detail != "" {
		outcome += " (" + p.Detail + ")"
	}
	return outcome
}
