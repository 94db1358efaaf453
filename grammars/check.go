package grammars

import (
	"fmt"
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
func Check(set *dictionaries.Set, lang language.Language) []error {
	g, err := Compile(set, exampleLists(set), lang)
	if err != nil {
		return []error{err}
	}
	return slices.Concat(g.Warnings(), g.unsayable(), g.Collisions(AllFiles), g.failedExamples())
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
