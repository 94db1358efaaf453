package dictionaries

import (
	"maps"
	"math"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"povel/internal/language"
)

// slotFields gives, for each type, the fields that it needs and the others that it takes.
func slotFields(t SlotType) (needed, allowed []string, known bool) {
	switch t {
	case Choice:
		return []string{"values"}, []string{"replies"}, true
	case Number:
		return []string{"min", "max"}, []string{"step", "say", "say_half", "values"}, true
	case Digits:
		return []string{"min", "max"}, []string{"lengths", "short", "say"}, true
	case List:
		return []string{"kind"}, []string{"list", "say"}, true
	}
	return nil, nil, false
}

func (d decoder) slot(name, n *yaml.Node) *Slot {
	s := &Slot{Pos: d.at(name), Name: d.name(name), Step: 1}
	s.Key = s.Name
	var values, replies *yaml.Node
	given := d.fields(n, map[string]func(*yaml.Node){
		"type":     func(n *yaml.Node) { s.Type = SlotType(strings.ToLower(d.text(n))) },
		"as":       func(n *yaml.Node) { s.Key = d.name(n) },
		"ask":      func(n *yaml.Node) { s.Ask = d.text(n) },
		"min":      func(n *yaml.Node) { s.Min = d.number(n) },
		"max":      func(n *yaml.Node) { s.Max = d.number(n) },
		"step":     func(n *yaml.Node) { s.Step = d.number(n) },
		"say":      func(n *yaml.Node) { s.Say = d.valuePhrases(n) },
		"say_half": func(n *yaml.Node) { s.SayHalf = d.valuePhrases(n) },
		"list":     func(n *yaml.Node) { s.List = d.name(n) },
		"kind":     func(n *yaml.Node) { s.Kind = d.nameKind(n) },
		"values":   func(n *yaml.Node) { values = n },
		"replies":  func(n *yaml.Node) { replies = n },
		"short": func(n *yaml.Node) {
			for _, item := range items(n) {
				s.Short = append(s.Short, d.text(item))
			}
		},
		"lengths": func(n *yaml.Node) {
			for _, item := range items(n) {
				s.Lengths = append(s.Lengths, int(d.number(item)))
			}
		},
	})
	if !d.checkSlot(s, given) {
		return s
	}
	if s.Type == List && s.List == "" {
		s.List = s.Key
	}
	if s.Type != Choice && !given["say"] {
		s.Say = []Phrase{{s.Pos, []Word{{Cases: language.AnyCase}}}}
	}
	if values != nil {
		d.values(s, values, replies)
	}
	return s
}

func (d decoder) checkSlot(s *Slot, given map[string]bool) bool {
	before := len(*d.found)
	needed, allowed, known := slotFields(s.Type)
	if !known {
		d.found.add(s.Pos, "slot %q needs a \"type\": choice, number, digits or list", s.Name)
		return false
	}
	for _, field := range needed {
		if !given[field] {
			d.found.add(s.Pos, "slot %q lacks the field %q", s.Name, field)
		}
	}
	for _, field := range slices.Sorted(maps.Keys(given)) {
		if !slices.Contains(slices.Concat(needed, allowed, []string{"type", "as", "ask"}), field) {
			d.found.add(s.Pos, "slot %q is of type %s, which has no field %q", s.Name, s.Type, field)
		}
	}
	switch {
	case given["max"] && s.Min > s.Max:
		d.found.add(s.Pos, "slot %q has \"min\" above \"max\"", s.Name)
	case s.Step < 0.001:
		d.found.add(s.Pos, "slot %q needs a \"step\" of 0.001 or more", s.Name)
	case s.Type == Digits && given["min"] && (s.Min < 1 || s.Max > 30):
		d.found.add(s.Pos, "slot %q may take 1 to 30 digits", s.Name)
	}
	return len(*d.found) == before
}

func (d decoder) values(s *Slot, values, replies *yaml.Node) {
	d.entries(values, func(key, phrases *yaml.Node) {
		v := Value{Value: key.Value, Phrases: d.phrases(phrases)}
		if s.Type == Number {
			number := d.number(key)
			if v.Value = number; !s.Holds(number) {
				d.fault(key, "%s is outside the range of slot %q", key.Value, s.Name)
			}
		}
		if s.Type == Choice && slices.ContainsFunc(v.Phrases, func(p Phrase) bool { return slices.ContainsFunc(p.Words, Word.IsValue) }) {
			d.fault(phrases, "a choice's phrases take no $; for a number, use a slot of that type")
		}
		if len(v.Phrases) > 0 {
			v.Reply = v.Phrases[0].String()
		}
		s.Values = append(s.Values, v)
	})
	if len(s.Values) == 0 {
		d.fault(values, "slot %q has no values", s.Name)
	}
	if replies == nil {
		return
	}
	d.entries(replies, func(key, reply *yaml.Node) {
		if v := s.Choice(key.Value); v != nil {
			v.Reply = d.text(reply)
		} else {
			d.fault(key, "slot %q has no value %q", s.Name, key.Value)
		}
	})
}

func (d decoder) nameKind(n *yaml.Node) language.NameKind {
	kind := map[string]language.NameKind{
		"person": language.Person, "place": language.Place, "title": language.Title,
	}[strings.ToLower(d.text(n))]
	if kind == 0 {
		d.fault(n, "\"kind\" is person, place or title")
	}
	return kind
}

// Holds reports whether a number is within the slot's range and on one of its steps.
func (s *Slot) Holds(number float64) bool {
	steps := (number - s.Min) / s.Step
	return number >= s.Min && number <= s.Max && math.Abs(steps-math.Round(steps)) < 1e-6
}

// Choice returns the slot's value of that name, or nil.
func (s *Slot) Choice(name string) *Value {
	for i := range s.Values {
		if s.Values[i].Value == name {
			return &s.Values[i]
		}
	}
	return nil
}

// Read turns a value as it is typed into the value that a command would hold.
func (s *Slot) Read(text string) (value any, ok bool) {
	switch s.Type {
	case Number:
		number, ok := parseNumber(text)
		return number, ok && s.Holds(number)
	case Choice:
		return text, s.Choice(text) != nil
	default:
		return text, true
	}
}
