package grammars

import (
	"strconv"
	"strings"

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
	var reply strings.Builder
	for _, part := range action.Reply {
		if _, has := c.Slots[part.Needs]; part.Needs != "" && !has {
			continue
		}
		reply.WriteString(part.Text)
		if value, has := c.Slots[part.Slot]; has {
			reply.WriteString(g.sayValue(action.Slot(part.Slot), value, part))
		}
	}
	return reply.String()
}

func (g *Grammar) sayValue(slot *dictionaries.Slot, value any, part dictionaries.ReplyPart) string {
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
		return g.language.Decline(text, slot.Kind, part.Case)
	}
	return text
}

func figure(number float64) string {
	return strings.Replace(strconv.FormatFloat(number, 'f', -1, 64), ".", ",", 1)
}
