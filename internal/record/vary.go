package record

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"povel/dictionaries"
	"povel/grammars"
	"povel/internal/language"
)

const (
	politeShare = 0.25 // of the sentences, in which "otvor" becomes "otvorte"
	tries       = 20   // to find a value that fits an example's grammar
	keptDigits  = 2    // at the start of a phone number
)

// A varier changes an example only in ways that keep it grammatical.
type varier struct {
	grammar  *grammars.Grammar
	language language.Language
	random   *rand.Rand
	polite   map[string]string // by the plain imperative
	seen     map[string]bool   // by key
}

func newVarier(g *grammars.Grammar, random *rand.Rand) *varier {
	v := &varier{g, g.Language(), random, map[string]string{}, map[string]bool{}}
	for _, file := range g.Dictionaries() {
		for _, group := range file.Groups {
			for _, phrase := range group.Phrases {
				if verb := phrase.Words[0]; verb.Part == language.Verb {
					forms, _ := v.language.Inflect(verb.Text, language.Verb) // one that fails has no polite form
					forms = slices.DeleteFunc(slices.Clone(forms), func(f language.Form) bool { return f.Mood != language.Imperative || f.Negated })
					if len(forms) > 1 && strings.HasPrefix(forms[1].Text, forms[0].Text) {
						v.polite[forms[0].Text] = forms[1].Text
					}
				}
			}
		}
	}
	return v
}

// vary returns an example with other values in its slots, and those values.
func (v *varier) vary(example dictionaries.Example, action *dictionaries.Action) (string, map[string]any) {
	words, slots := strings.Fields(example.Text), map[string]any{}
	for _, name := range slices.Sorted(maps.Keys(example.Slots)) {
		slot, value := action.Slot(name), example.Slots[name]
		switch text, _ := value.(string); slot.Type {
		case dictionaries.List:
			words, value = v.otherName(words, slot, text)
		case dictionaries.Digits:
			words, value = v.otherDigits(words, text)
		case dictionaries.Number:
			words, value = v.otherNumber(words, slot, value.(float64))
		}
		slots[name] = value
	}
	verbs := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return v.polite[word] == "" })
	if len(verbs) == 1 && verbs[0] == words[0] && v.random.Float64() < politeShare {
		words[0] = v.polite[words[0]]
	}
	return strings.Join(words, " "), slots
}

// otherName puts an entry of the slot's list, in the same case, in place of the example's.
func (v *varier) otherName(words []string, slot *dictionaries.Slot, entry string) ([]string, string) {
	entries, said := v.grammar.Entries(slot), bare(words)
	from, to, cases := v.findName(said, slot.Kind, entry)
	for try := 0; try < tries && len(entries) > 0 && cases != 0; try++ {
		other := entries[v.random.IntN(len(entries))]
		names, _ := v.language.Names(other, slot.Kind) // an entry that fails has none
		for _, name := range names {
			if name.Partial || casesOf(names, name.Text)&cases != cases || !fits(said, from, to, name.Text) {
				continue
			}
			// As a reply would put it, unless that is not how it is said: "Európa 2".
			if written := v.language.Decline(other, slot.Kind, cases&-cases); strings.ToLower(written) == name.Text {
				return replace(words, from, to, written), other
			} else if strings.ContainsFunc(written, unicode.IsDigit) {
				return replace(words, from, to, name.Text), other
			}
		}
	}
	return words, entry
}

// findName returns the longest stretch of words that names an entry, and the cases that it may be in.
func (v *varier) findName(words []string, kind language.NameKind, entry string) (from, to int, cases language.Case) {
	names, _ := v.language.Names(entry, kind) // an entry that fails has none
	for _, name := range names {
		parts := strings.Fields(name.Text)
		for i := 0; i+len(parts) <= len(words); i++ {
			if len(parts) > to-from && slices.Equal(words[i:i+len(parts)], parts) {
				from, to, cases = i, i+len(parts), casesOf(names, name.Text)
			}
		}
	}
	return from, to, cases
}

func casesOf(names []language.Name, text string) (cases language.Case) {
	for _, name := range names {
		if name.Text == text {
			cases |= name.Case
		}
	}
	return cases
}

// fits reports whether a name can replace words[from:to] without changing those around it.
func fits(words []string, from, to int, name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	if from > 0 && strings.Contains(" s z ", " "+words[from-1]+" ") && strings.ContainsRune("szšž", first) {
		return false // "so Zuzanou"
	}
	if repeats(words, from, to, name) {
		return false
	}
	// A later pronoun may agree with the name's gender, which its ending shows.
	was, _ := utf8.DecodeLastRuneInString(words[from])
	return to == len(words) || strings.HasSuffix(strings.Fields(name)[0], string(was))
}

// repeats reports whether text has a word that also stands outside words[from:to]: "pusti rádio Fun rádio".
func repeats(words []string, from, to int, text string) bool {
	return slices.ContainsFunc(strings.Fields(text), func(word string) bool {
		return slices.Contains(words[:from], word) || slices.Contains(words[to:], word)
	})
}

// otherNumber replaces a numeral with one of like size, after which a noun has
// the same form. Small numbers stay, since they also agree in gender.
func (v *varier) otherNumber(words []string, slot *dictionaries.Slot, value float64) ([]string, float64) {
	kind := func(x float64) string { return v.language.Agree(x, []string{"one", "few", "many", "fraction"}) }
	said := bare(words)
	for at := len(words) - 1; at >= 0 && value >= 5; at-- {
		readings := v.language.ReadNumbers(said[at:])
		i := slices.IndexFunc(readings, func(n language.Number) bool { return n.Value == value && !n.Ordinal })
		for try := 0; try < tries && i >= 0; try++ {
			steps := math.Round(v.random.Float64() * (min(slot.Max, 3*value) - slot.Min) / slot.Step)
			other, to := math.Round((slot.Min+steps*slot.Step)*1000)/1000, at+readings[i].Length
			if ways := v.language.SayNumber(other); other >= 5 && kind(other) == kind(value) && len(ways) > 0 && !repeats(said, at, to, ways[0]) {
				return replace(words, at, to, ways[0]), other
			}
		}
	}
	return words, value
}

// otherDigits draws a phone number that begins as the example's does. A short one, such as 112, stays.
func (v *varier) otherDigits(words []string, digits string) ([]string, string) {
	said := bare(words)
	for at := 0; at < len(words) && len(digits) > 3*keptDigits; at++ {
		length, readings := v.language.ReadDigits(said[at:])
		if !slices.Contains(readings, digits) {
			continue
		}
		other, spelled := []byte(digits), []string{}
		for i := range other {
			if i >= keptDigits {
				other[i] = byte('0' + v.random.IntN(10))
			}
			ways := v.language.SayNumber(float64(other[i] - '0'))
			if len(ways) == 0 {
				return words, digits
			}
			spelled = append(spelled, ways[0])
		}
		return replace(words, at, at+length, strings.Join(spelled, " ")), string(other)
	}
	return words, digits
}

// bare returns the words without capitals and punctuation.
func bare(words []string) (said []string) {
	for _, word := range words {
		said = append(said, key(word))
	}
	return said
}

// replace puts text in place of words[from:to], and keeps a comma after them.
func replace(words []string, from, to int, text string) []string {
	if strings.HasSuffix(words[to-1], ",") {
		text += ","
	}
	return slices.Concat(words[:from], strings.Fields(text), words[to:])
}
