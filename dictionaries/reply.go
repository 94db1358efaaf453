package dictionaries

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"povel/internal/language"
)

// A ReplyPart is a piece of what is said back: text, or the value of a slot or attribute.
type ReplyPart struct {
	Text      string
	Slot      string // the slot's key
	Attribute *Attribute
	Case      language.Case // of a list entry
	Units     []string      // the forms of the word that follows a number, or the words for true and false
	Needs     string        // the part is left out if the command lacks this slot
}

// reply reads text such as `Pridávam[ o {by:stupeň,stupne,stupňov,stupňa}].`
func (d decoder) reply(n *yaml.Node) []ReplyPart {
	var parts []ReplyPart
	if strings.Contains(n.Value, "$") {
		d.fault(n, "a reply names a slot as {name}, not with $")
	}
	for rest := d.text(n); rest != ""; {
		plain, optional, opened := strings.Cut(rest, "[")
		optional, after, closed := strings.Cut(optional, "]")
		rest = after
		parts = append(parts, d.replyParts(n, plain)...)
		if !opened {
			break
		}
		inside := d.replyParts(n, optional)
		if !closed || len(inside) < 2 || inside[1].Slot[0] == '@' {
			d.fault(n, "a [ needs a {slot} and a ] after it")
			break
		}
		for _, part := range inside {
			part.Needs = inside[1].Slot
			parts = append(parts, part)
		}
	}
	return parts
}

// replyParts returns text and slots in turn, text first.
func (d decoder) replyParts(n *yaml.Node, text string) (parts []ReplyPart) {
	for {
		before, inside, opened := strings.Cut(text, "{")
		if parts = append(parts, ReplyPart{Text: before}); !opened {
			return parts
		}
		inside, after, closed := strings.Cut(inside, "}")
		slot, form, _ := strings.Cut(inside, ":")
		if !closed || slot == "" {
			d.fault(n, "a { needs a slot's name and a } after it")
			return parts
		}
		parts, text = append(parts, d.replyValue(n, slot, form)), after
	}
}

// replyValue reads the two halves of {slot:form}.
func (d decoder) replyValue(n *yaml.Node, slot, form string) ReplyPart {
	part := ReplyPart{Slot: slot, Case: language.Nominative}
	switch units := strings.Split(strings.ReplaceAll(form, ", ", ","), ","); {
	case len(units) == 4, len(units) == 2 && slot[0] == '@':
		part.Units = units
	case len(units) > 1:
		d.fault(n, "{%s} needs four forms of the unit: for 1, for 2 to 4, for 5, and for a fraction", slot)
	case form != "":
		part.Case = d.grammaticalCase(n, form)
	}
	return part
}
