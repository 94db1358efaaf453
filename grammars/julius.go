package grammars

import (
	"fmt"
	"slices"
	"strings"

	"povel/dictionaries"
	"povel/internal/language"
)

//go:generate go run povel/cmd/povel export julius --grammars-only julius

// A Julius grammar has no weights, so each filler that it allows is a chance to mishear. It gets only the usual ones.
const usualFillers = 12

// manyNames is how many forms of a list's names, in one place of a wording, are still written whole.
const manyNames = 4000

// A JuliusGrammar is the commands of one device as source for Julius' mkdfa.
//
// It says each wording in the order in which it is written, with the forms that
// give an order. A number is any run of numerals that are small enough, so what
// Julius hears still goes through Parse. The words of a name are joined by "_", unless its list is long.
type JuliusGrammar struct {
	Device  string
	Grammar string // the .grammar file
	Voca    string // the .voca file
}

// Julius returns a grammar for each device that has a command. Wordings that need an empty list are left out.
func (g *Grammar) Julius() []JuliusGrammar {
	var all []JuliusGrammar
	for _, f := range g.set.Files {
		w := &juliusWriter{Grammar: g, names: map[any]string{}, taken: map[string]bool{}}
		if w.device(f) {
			all = append(all, JuliusGrammar{f.Device, w.rules.String(), w.voca.String()})
		}
	}
	return all
}

// A juliusWriter defines each symbol of a device's grammar when it is first needed.
// Its methods return the symbol's name, or "" if there is no way to say it.
type juliusWriter struct {
	*Grammar
	rules, voca strings.Builder
	names       map[any]string
	taken       map[string]bool
	filler      string
	preposition string
}

// name makes a new ASCII name from a hint.
func (w *juliusWriter) name(hint string) string {
	hint = strings.Map(func(r rune) rune {
		if 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, strings.ToUpper(language.Fold(hint)))
	name := hint
	for n := 2; w.taken[name]; n++ {
		name = fmt.Sprint(hint, "_", n)
	}
	w.taken[name] = true
	return name
}

func (w *juliusWriter) once(key any, define func() string) string {
	name, ok := w.names[key]
	if !ok {
		name = define()
		w.names[key] = name
	}
	return name
}

func (w *juliusWriter) rule(head string, body ...string) {
	fmt.Fprintf(&w.rules, "%s : %s\n", head, strings.Join(body, " "))
}

// choice defines a symbol that is any of those bodies that can be said.
func (w *juliusWriter) choice(hint string, bodies ...[]string) string {
	bodies = slices.DeleteFunc(bodies, func(body []string) bool { return slices.Contains(body, "") })
	if len(bodies) == 0 {
		return ""
	}
	if len(bodies) == 1 && len(bodies[0]) == 1 {
		return bodies[0][0]
	}
	name := w.name(hint)
	for _, body := range bodies {
		w.rule(name, body...)
	}
	return name
}

func (w *juliusWriter) category(hint string, texts []string) string {
	var lines strings.Builder
	for _, text := range slices.Compact(slices.Sorted(slices.Values(texts))) {
		for _, phones := range w.Pronounce(text) {
			fmt.Fprintf(&lines, "%s\t%s\n", strings.Join(Split(text), "_"), strings.Join(phones, " "))
		}
	}
	if lines.Len() == 0 {
		return ""
	}
	name := w.name(hint)
	fmt.Fprintf(&w.voca, "%% %s\n%s", name, &lines)
	return name
}

// device writes the whole grammar, and reports whether it has a sentence.
func (w *juliusWriter) device(f *dictionaries.File) bool {
	start, begin, end, command := w.name("S"), w.name("NS_B"), w.name("NS_E"), w.name("COMMAND")
	fmt.Fprintf(&w.rules, "# The commands of the device %q, written by povel export julius.\n", f.Device)
	fmt.Fprintf(&w.voca, "%% %s\n<s>\tsil\n%% %s\n</s>\tsil\n", begin, end)
	w.rule(start, begin, command, end)
	w.preposition = w.fillers(f.Device, dictionaries.Preposition)
	if w.filler = w.fillers(f.Device, dictionaries.Filler, dictionaries.Request); w.filler != "" {
		w.rule(start, begin, command, w.filler, end)
	}
	found := false
	for _, r := range w.Grammar.rules {
		if r.file != f || w.Lacks(Command{f.Device, r.action.Name, r.Implied}) {
			continue
		}
		if name := w.wording(r); name != "" {
			w.rule(command, name)
			found = true
		}
	}
	return found
}

func (w *juliusWriter) fillers(device string, roles ...string) string {
	var phrases []*phrase
	for _, s := range w.symbols {
		switch {
		case !slices.Contains(roles, s.role):
		case s.file.Device == device:
			phrases = append(phrases, s.phrases...)
		case s.file.Device == "":
			phrases = append(phrases, s.phrases[:min(usualFillers, len(s.phrases))]...)
		}
	}
	return w.phrases(roles[0], phrases)
}

// wording defines a symbol for each tail of the terms, as mkdfa has no optional parts.
func (w *juliusWriter) wording(r *rule) string {
	if slices.ContainsFunc(r.terms, func(t term) bool { return !t.optional && w.term(t) == "" }) {
		return ""
	}
	tail, mayEnd := "", true
	for _, t := range slices.Backward(r.terms) {
		bodies := [][]string{{w.term(t), tail}}
		if mayEnd {
			bodies = append(bodies, []string{w.term(t)})
		}
		if t.optional {
			bodies = append(bodies, []string{tail})
		}
		tail, mayEnd = w.choice("do_"+r.action.Name, bodies...), mayEnd && t.optional
	}
	return tail
}

// term defines any of a term's symbols, after any fillers and, unless it is a verb, a preposition.
func (w *juliusWriter) term(t term) string {
	var names []string
	for _, s := range t.symbols {
		if name := w.once(s, func() string { return w.phrases(w.symbolName(s), s.phrases) }); name != "" {
			names = append(names, name)
		}
	}
	if names == nil {
		return ""
	}
	return w.once(strings.Join(names, " "), func() string {
		name := w.name("say_" + names[0])
		for _, body := range names {
			w.rule(name, body)
			if first := t.symbols[0].phrases[0].items[0].lexeme; w.preposition != "" && (first == nil || first.part != language.Verb) {
				w.rule(name, w.preposition, body)
			}
		}
		if w.filler != "" {
			w.rule(name, w.filler, name)
		}
		return name
	})
}

func (w *juliusWriter) symbolName(s *symbol) string {
	if s.slot != nil {
		return s.slot.Name
	}
	for source, other := range w.symbolOf {
		if other == s {
			return source.(*dictionaries.Group).Name
		}
	}
	return "group"
}

// phrases defines any of the phrases. Those of one word share a category, which keeps the automaton small.
func (w *juliusWriter) phrases(hint string, phrases []*phrase) string {
	var words []string
	var bodies [][]string
	for _, p := range phrases {
		if len(p.items) == 1 && p.items[0].lexeme != nil {
			words = append(words, orderingForms(p.items[0].lexeme)...)
			continue
		}
		var body []string
		for _, it := range p.items {
			body = append(body, w.item(it, p.symbol.slot))
		}
		bodies = append(bodies, body)
	}
	if bodies == nil {
		return w.category(hint, words)
	}
	return w.choice(hint, append(bodies, []string{w.category(hint+"_word", words)})...)
}

func orderingForms(l *lexeme) (texts []string) {
	for _, f := range l.forms {
		if !f.Negated && f.Mood != language.Statement && f.Mood != language.Past {
			texts = append(texts, f.Text)
		}
	}
	return texts
}

func (w *juliusWriter) item(it item, slot *dictionaries.Slot) string {
	switch {
	case it.lexeme != nil:
		return w.once(it.lexeme, func() string { return w.category("w_"+it.lexeme.name, orderingForms(it.lexeme)) })
	case slot == nil:
		return w.number(100)
	case slot.Type == dictionaries.Number:
		return w.number(max(slot.Max, -slot.Min, 9)) // a decimal place may be any digit
	case slot.Type == dictionaries.Digits:
		return w.number(999)
	}
	return w.once([2]any{slot.List, it.cases}, func() string {
		return w.listed(slot.List+"_name", w.lists[slot.List].texts(it.cases))
	})
}

// listed defines any of a list's names. Very many would overflow Julius' dictionary, so they become any run of their words.
func (w *juliusWriter) listed(hint string, texts []string) string {
	if len(texts) <= manyNames {
		return w.category(hint, texts)
	}
	word, name := w.category(hint+"_word", strings.Fields(strings.Join(texts, " "))), w.name(hint)
	w.rule(name, word)
	w.rule(name, name, word)
	return name
}

// number defines a run of numerals up to largest, with the words that join them.
func (w *juliusWriter) number(largest float64) string {
	return w.once(largest, func() string {
		var numerals, joiners []string
		for _, word := range w.language.NumberWords() {
			if readings := w.language.ReadNumbers([]string{word}); len(readings) == 0 {
				joiners = append(joiners, word)
			} else if readings[0].Value <= largest {
				numerals = append(numerals, word)
			}
		}
		numeral := w.category(fmt.Sprint("numeral_to_", largest), numerals)
		joiner := w.once("joiner", func() string { return w.category("number_joiner", joiners) })
		if numeral == "" {
			return ""
		}
		name := w.name(fmt.Sprint("number_to_", largest))
		for _, body := range [][]string{{numeral}, {joiner, numeral}, {name, numeral}, {name, joiner, numeral}} {
			if !slices.Contains(body, "") {
				w.rule(name, body...)
			}
		}
		return name
	})
}
