package grammars

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"povel/dictionaries"
	"povel/internal/language"
)

// Action returns the dictionaries' entry for a command's action, or nil.
func (g *Grammar) Action(c Command) *dictionaries.Action {
	for _, r := range g.rules {
		if r.file.Device == c.Device && r.action.Name == c.Action {
			return r.action
		}
	}
	return nil
}

// Reply returns what the dictionaries say back to a command.
func (g *Grammar) Reply(c Command) string {
	action := g.Action(c)
	if action == nil {
		return ""
	}
	reply, _ := g.Say(action.Reply, c, nil)
	return reply
}

// Say fills one of an action's replies from a command and the car's state. It
// reports whether there is such a reply and all that it names is known.
func (g *Grammar) Say(reply []dictionaries.ReplyPart, c Command, state map[string]any) (text string, ok bool) {
	var said strings.Builder
	for _, part := range reply {
		if _, has := c.Slots[part.Needs]; part.Needs != "" && !has {
			continue
		}
		said.WriteString(part.Text)
		if value, has := c.Slots[part.Slot]; has {
			said.WriteString(g.sayValue(g.Action(c).Slot(part.Slot), value, part))
		} else if part.Attribute != nil {
			value := valueOf(part.Attribute.Picked(c.Slots), state)
			if value == nil {
				return "", false
			}
			said.WriteString(g.sayValue(&dictionaries.Slot{}, value, part))
		}
	}
	return said.String(), reply != nil
}

// valueOf returns the first part's value or, as "is a window open?" asks, true if any part has it.
func valueOf(parts []dictionaries.Part, state map[string]any) any {
	if slices.ContainsFunc(parts, func(p dictionaries.Part) bool { return state[p.Key] == true }) {
		return true
	}
	if len(parts) == 0 {
		return nil
	}
	return state[parts[0].Key]
}

// SayValue puts a value of a command's slot as a reply would.
func (g *Grammar) SayValue(c Command, key string, value any) string {
	return g.sayValue(g.Action(c).Slot(key), value, dictionaries.ReplyPart{Case: language.Nominative})
}

func (g *Grammar) sayValue(slot *dictionaries.Slot, value any, part dictionaries.ReplyPart) string {
	if len(part.Units) == 2 {
		if value == true {
			return part.Units[0]
		}
		return part.Units[1]
	}
	if number, ok := value.(float64); ok {
		if part.Units == nil {
			return figure(number)
		}
		return figure(number) + " " + g.language.Agree(number, part.Units)
	}
	text, _ := value.(string)
	switch {
	case slot.Type == dictionaries.Digits:
		// Apart, so that a synthesiser reads digits and not millions.
		return strings.Join(strings.Split(text, ""), " ")
	case slot.Choice(text) != nil:
		return slot.Choice(text).Reply
	case slot.Type == dictionaries.List && part.Case != language.Nominative:
		text = g.language.Decline(text, slot.Kind, part.Case)
	}
	// A synthesiser would read out the names of a phone book's emoji.
	silent := func(r rune) bool {
		return unicode.In(r, unicode.White_Space, unicode.So, unicode.Sk, unicode.Cf, unicode.Variation_Selector)
	}
	return cmp.Or(strings.Join(strings.FieldsFunc(text, silent), " "), text)
}

func figure(number float64) string {
	return strings.Replace(strconv.FormatFloat(number, 'f', -1, 64), ".", ",", 1)
}
