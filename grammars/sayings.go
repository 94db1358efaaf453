package grammars

import (
	"math"
	"slices"

	"povel/dictionaries"
	"povel/internal/language"
)

// Phrases returns the plain ways to say a role's group, such as the wake phrases.
func (g *Grammar) Phrases(role string) []string {
	return g.sayings(slices.DeleteFunc(slices.Clone(g.symbols), func(s *symbol) bool { return s.role != role }))
}

// Wordings returns the usual short ways to ask for an action.
func (g *Grammar) Wordings(c Command) (wordings []string) {
	for _, r := range g.rules {
		if r.action == g.Action(c) {
			wordings = append(wordings, g.shortestSentences(r, 30)...)
		}
	}
	return wordings
}

// Values returns the ways to give a value to a slot of a command. A digit string has too many.
func (g *Grammar) Values(c Command, key string) (values []string) {
	const most = 500
	switch slot := g.Action(c).Slot(key); slot.Type {
	case dictionaries.Choice:
		return g.sayings([]*symbol{g.symbolOf[slot]})
	case dictionaries.List:
		return g.lists[slot.List].texts(language.AnyCase)
	case dictionaries.Number:
		for i := range min(most, int((slot.Max-slot.Min)/slot.Step+1.5)) {
			values = append(values, g.language.SayNumber(stepOf(slot, int64(i)))...)
		}
	}
	return values
}

// Mentions returns the ways to say the values that the commands have in a slot, in full or in part.
func (g *Grammar) Mentions(commands []Command, key string) (texts []string) {
	slot := g.Action(commands[0]).Slot(key)
	if slot.Type != dictionaries.List {
		return g.Values(commands[0], key)
	}
	for _, c := range commands {
		entry, _ := c.Slots[key].(string)
		names, _ := g.language.Names(entry, slot.Kind) // an entry that fails has none
		for _, n := range names {
			texts = append(texts, n.Text)
		}
	}
	return texts
}

func (g *Grammar) sayings(symbols []*symbol) (texts []string) {
	for _, s := range symbols {
		for _, p := range s.phrases {
			if text, ok := g.plainly(p); ok {
				texts = append(texts, text)
			}
		}
	}
	return texts
}

// stepOf returns the i-th value of a number slot, free of rounding errors.
func stepOf(slot *dictionaries.Slot, i int64) float64 {
	return math.Round((slot.Min+float64(i)*slot.Step)*1000) / 1000
}
