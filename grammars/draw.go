package grammars

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"povel/dictionaries"
	"povel/internal/language"
)

// A Token is a drawn word, or name, with the class that it was drawn from.
type Token struct {
	Class, Text string
}

// How often a drawn sentence takes each liberty.
const (
	optionalShare    = 0.3
	shuffleShare     = 0.2
	fillerShare      = 0.12 // of the gaps between terms
	prepositionShare = 0.15 // of nouns, adjectives and choices
	requestShare     = 0.15
	remarkShare      = 0.04
	followUpShare    = 0.1
	wakeShare        = 0.05
	joinShare        = 0.03
	unknownShare     = 0.1 // of list entries
)

// A Drawer makes up sentences that follow the dictionaries' wordings.
type Drawer struct {
	*Grammar
	random  *rand.Rand
	actions [][]*rule
	roles   map[[2]string][]*symbol // by role and device
}

// NewDrawer returns a Drawer whose sentences depend on the seed alone.
func (g *Grammar) NewDrawer(seed uint64) *Drawer {
	d := &Drawer{Grammar: g, random: rand.New(rand.NewPCG(seed, 0)), roles: map[[2]string][]*symbol{}}
	for i, r := range g.rules {
		if i == 0 || r.action != g.rules[i-1].action {
			d.actions = append(d.actions, nil)
		}
		last := &d.actions[len(d.actions)-1]
		*last = append(*last, r)
	}
	for _, s := range g.symbols {
		key := [2]string{s.role, s.file.Device}
		d.roles[key] = append(d.roles[key], s)
	}
	return d
}

// Actions returns how many actions the sentences are drawn from, each as often as any other.
func (d *Drawer) Actions() int { return len(d.actions) }

// Sentence draws a command as a driver might put it, with fillers, and at
// times in another order or with a name that is in no list.
func (d *Drawer) Sentence() []Token {
	if d.chance(followUpShare) {
		return d.followUp()
	}
	tokens := d.clause(d.role(nil, dictionaries.Wake, "", wakeShare))
	if d.chance(joinShare) {
		tokens = d.clause(d.role(tokens, dictionaries.Joiner, "", 1))
	}
	return d.role(tokens, dictionaries.Remark, "", remarkShare)
}

// followUp draws a turn that leans on the one before: "nie, Martinovi", "aj vzadu", "ešte", or a bare answer.
func (d *Drawer) followUp() []Token {
	lead := []string{dictionaries.Instead, dictionaries.Also, dictionaries.Again}
	tokens := d.role(nil, early(d, lead), "", 0.8)
	for range 5 { // most wordings have no slot
		r := early(d, d.actions[d.random.IntN(len(d.actions))])
		if t := r.terms[d.random.IntN(len(r.terms))]; t.slot != nil {
			return d.phrase(tokens, early(d, t.symbols[0].phrases))
		}
	}
	if tokens == nil {
		return d.clause(nil)
	}
	return tokens
}

func (d *Drawer) clause(tokens []Token) []Token {
	r := early(d, d.actions[d.random.IntN(len(d.actions))])
	terms := r.terms
	if d.chance(shuffleShare) {
		terms = slices.Clone(terms)
		d.random.Shuffle(len(terms), func(i, j int) { terms[i], terms[j] = terms[j], terms[i] })
	}
	tokens = d.role(tokens, dictionaries.Request, "", requestShare)
	for _, t := range terms {
		if t.optional && !d.chance(optionalShare) {
			continue
		}
		tokens = d.role(tokens, dictionaries.Filler, r.file.Device, fillerShare/2)
		p := early(d, early(d, t.symbols).phrases)
		if first := p.items[0].lexeme; first != nil && first.part > language.Verb || t.slot != nil && t.slot.Type == dictionaries.Choice {
			tokens = d.role(tokens, dictionaries.Preposition, "", prepositionShare)
		}
		tokens = d.phrase(tokens, p)
		tokens = d.role(tokens, dictionaries.Filler, "", fillerShare)
	}
	return d.role(tokens, dictionaries.Request, "", requestShare/3)
}

func (d *Drawer) role(tokens []Token, role, device string, share float64) []Token {
	if !d.chance(share) {
		return tokens
	}
	if symbols := d.roles[[2]string{role, device}]; symbols != nil {
		return d.phrase(tokens, early(d, early(d, symbols).phrases))
	}
	return tokens
}

func (d *Drawer) phrase(tokens []Token, p *phrase) []Token {
	slot := p.symbol.slot
	if slot != nil && slot.Type == dictionaries.Choice {
		// A choice's later values are no rarer than its first.
		value := slot.Values[d.random.IntN(len(slot.Values))]
		first := slices.IndexFunc(p.symbol.phrases, func(p *phrase) bool { return p.value == value.Value })
		p = early(d, p.symbol.phrases[first:first+len(value.Phrases)])
	}
	for _, it := range p.items {
		switch {
		case it.lexeme != nil:
			tokens = append(tokens, Token{it.lexeme.name, it.lexeme.forms[0].Text})
		case slot == nil:
			tokens = d.number(tokens, float64(5+5*d.random.IntN(8)))
		case slot.Type == dictionaries.Number:
			tokens = d.number(tokens, d.inRange(slot))
		case slot.Type == dictionaries.Digits:
			tokens = d.digits(tokens, slot)
		default:
			tokens = d.name(tokens, d.lists[slot.List], it.cases)
		}
	}
	return tokens
}

// inRange draws a slot's value; drivers say whole numbers more often.
func (d *Drawer) inRange(slot *dictionaries.Slot) float64 {
	steps := int64((slot.Max - slot.Min) / slot.Step)
	value := stepOf(slot, d.random.Int64N(steps+1))
	if whole := math.Round(value); d.chance(0.4) && slot.Holds(whole) {
		return whole
	}
	return value
}

func (d *Drawer) number(tokens []Token, value float64) []Token {
	ways := d.language.SayNumber(value)
	if len(ways) == 0 {
		return tokens
	}
	for word := range strings.SplitSeq(early(d, ways), " ") {
		tokens = append(tokens, Token{d.classOfNumberWord(word), word})
	}
	return tokens
}

// digits draws a digit string, said singly or in groups of two or three.
func (d *Drawer) digits(tokens []Token, slot *dictionaries.Slot) []Token {
	left := int(slot.Min) + d.random.IntN(int(slot.Max-slot.Min)+1)
	size := early(d, []int{1, 3, 2})
	for ; left > 0; left -= size {
		value := float64(d.random.IntN(int(math.Pow10(min(size, left)))))
		word := d.language.SayNumber(value)[0]
		tokens = append(tokens, Token{NumberClass, word})
	}
	return tokens
}

func (d *Drawer) name(tokens []Token, list *nameList, cases language.Case) []Token {
	const tries = 30
	if len(list.names) > 0 && !d.chance(unknownShare) {
		for range tries {
			n := &list.names[d.random.IntN(len(list.names))]
			if n.cases&cases == 0 {
				continue
			}
			text := list.text(n)
			if d.hearsWhole(list, text, n) {
				return append(tokens, Token{list.classOf(n), text})
			}
			return append(tokens, d.Classify(strings.Fields(text))...)
		}
	}
	return append(tokens, Token{Unknown, Unknown})
}

func (d *Drawer) chance(share float64) bool { return d.random.Float64() < share }

// early picks one of the options, the first ones more often: dictionaries list the usual first.
func early[T any](d *Drawer, options []T) T {
	x := d.random.Float64()
	return options[int(x*x*float64(len(options)))]
}
