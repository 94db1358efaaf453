package dictionaries

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// A scope is the groups and slots that a device's wordings can name. A device's
// group adds to a shared one of the same name; its slot hides a shared one.
type scope struct {
	groups map[string][]*Group
	slots  map[string]*Slot
	outer  *scope
}

func newScope(outer *scope) *scope { return &scope{map[string][]*Group{}, map[string]*Slot{}, outer} }

func (s *scope) add(f *File) {
	for _, g := range f.Groups {
		s.groups[g.Name] = slices.Insert(s.groups[g.Name], 0, g)
	}
	for _, slot := range f.Slots {
		s.slots[slot.Name] = slot
	}
}

func (s *scope) groupsNamed(name string) []*Group {
	return slices.Concat(s.groups[name], s.outer.groups[name])
}
func (s *scope) slotNamed(name string) *Slot { return cmp.Or(s.slots[name], s.outer.slots[name]) }

// resolve points every name in the set at what it names.
func (s *Set) resolve(found *faults) {
	shared := newScope(nil)
	for _, f := range s.Files {
		if f.Device == "" {
			shared.add(f)
		}
	}
	attributes := map[string]*Attribute{}
	for _, a := range s.Attributes() {
		attributes[a.Name] = a
	}
	wordings := 0
	for _, f := range s.Files {
		own := newScope(shared)
		own.add(f)
		for _, a := range f.Actions {
			if wordings += len(a.Wordings); wordings > maxWordings {
				found.add(a.Pos, "the dictionaries may have %d wordings in all", maxWordings)
				return
			}
			a.slots = map[string]*Slot{}
			for _, w := range a.Wordings {
				own.resolveWording(a, w, found)
			}
			a.resolveExamples(found)
			a.resolveState(f.Device, attributes, found)
		}
	}
}

func (s *scope) resolveWording(a *Action, w *Wording, found *faults) {
	taken := map[string]bool{}
	slot := func(name string) *Slot {
		slot := s.slotNamed(name)
		switch {
		case slot == nil:
			found.add(w.Pos, "there is no slot %q; define it under \"slots\"", name)
		case taken[slot.Key]:
			found.add(w.Pos, "slot %q stands twice in the wording", slot.Key)
		default:
			taken[slot.Key], a.slots[slot.Key] = true, slot
		}
		return slot
	}
	for i := range w.Terms {
		term := &w.Terms[i]
		for _, name := range term.names {
			groups := s.groupsNamed(name)
			switch slotName, isSlot := strings.CutPrefix(name, "$"); {
			case isSlot && len(term.names) > 1:
				found.add(w.Pos, "slot %q cannot be one side of |; write two wordings", slotName)
			case isSlot:
				term.Slot = slot(slotName)
			case len(groups) == 0 && s.slotNamed(name) != nil:
				found.add(w.Pos, "%q is a slot; write $%[1]s", name)
				slot(name)
			case len(groups) == 0:
				found.add(w.Pos, "there is no word group %q; a wording names groups that \"words\" defines", name)
			default:
				term.Groups = append(term.Groups, groups...)
			}
		}
	}
	implied := map[string]any{}
	for _, name := range slices.Sorted(maps.Keys(w.Implied)) {
		if slot := slot(name); slot != nil {
			implied[slot.Key] = typed(slot, w.Implied[name], w.Pos, found)
		}
	}
	w.Implied = implied
}

func (a *Action) resolveExamples(found *faults) {
	for _, e := range a.Examples {
		for _, key := range slices.Sorted(maps.Keys(e.Slots)) {
			if slot := a.Slot(key); slot != nil {
				e.Slots[key] = typed(slot, e.Slots[key], e.Pos, found)
			} else {
				found.add(e.Pos, "no wording of %q has slot %q", a.Name, key)
			}
		}
	}
}

// Slot returns the slot that fills key in the action's commands, or nil.
func (a *Action) Slot(key string) *Slot { return a.slots[key] }

func typed(slot *Slot, written any, at Pos, found *faults) any {
	text, _ := written.(string)
	value, ok := slot.Read(text)
	if !ok {
		found.add(at, "slot %q cannot hold %q", slot.Name, text)
	}
	return value
}

// Takes reports whether some wording of the action needs no slots but these.
func (a *Action) Takes(slots map[string]any) bool {
	return slices.ContainsFunc(a.Wordings, func(w *Wording) bool {
		for key, value := range w.Implied {
			if slots[key] != value {
				return false
			}
		}
		return !slices.ContainsFunc(w.Terms, func(t Term) bool { return t.Slot != nil && !t.Optional && slots[t.Slot.Key] == nil })
	})
}
