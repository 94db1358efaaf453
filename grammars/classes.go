package grammars

import (
	"slices"
	"strings"

	"povel/dictionaries"
	"povel/internal/language"
)

// NumberClass names the class of the numerals.
const NumberClass = "$number"

const listPrefix = "$list:"

// classOf groups a list's names by their cases, so that after "do" a genitive is likelier than a dative.
func (l *nameList) classOf(n *spokenName) string { return l.classes[n.cases&l.cases] }

// A recogniser hears a name best as one phrase, but each phrase costs memory.
// Above these numbers of entries it hears word by word, first the rare names and then all.
const (
	mostWithRarePhrases = 500
	mostWithPhrases     = 5000
)

// hearsWhole reports whether a name is one member of its class, and not left to be put together from its words.
func (g *Grammar) hearsWhole(l *nameList, text string, n *spokenName) bool {
	if len(l.entries) <= mostWithRarePhrases || n.usual && len(l.entries) <= mostWithPhrases || !strings.Contains(text, " ") {
		return true
	}
	for word := range strings.SplitSeq(text, " ") {
		if l.named(word) == nil && g.senses[word] == nil {
			return true
		}
	}
	return false
}

// weight keeps the family as likely in a long phone book as in a short one.
func (l *nameList) weight(n *spokenName) float64 {
	const short = 100
	if n.close {
		return max(1, float64(min(len(l.entries), mostWithPhrases))/short)
	}
	return 1
}

// A Class is words that a language model treats as one: the forms of a lemma,
// the numerals, or the names of a list.
type Class struct {
	Name    string
	Members []Member
}

// IsList reports whether the class holds the names of a run-time list.
func (c Class) IsList() bool { return strings.HasPrefix(c.Name, listPrefix) }

// A Member is a word or name with its weight within the class.
type Member struct {
	Text   string
	Weight float64
}

// Classes returns everything that a recogniser has to be able to hear. That
// includes negated and past forms, and numbers out of range: a recogniser that
// lacked them would hear the nearest command instead.
func (g *Grammar) Classes() []Class {
	var classes []Class
	for _, l := range g.lexemes {
		classes = append(classes, l.class())
	}
	numbers := Class{Name: NumberClass}
	for i, word := range g.language.NumberWords() {
		if g.classOfNumberWord(word) == NumberClass {
			numbers.Members = append(numbers.Members, Member{word, 1 / float64(30+i)})
		} else if g.byLemma[dictionaries.Word{Text: word}] == nil {
			classes = append(classes, Class{Name: word, Members: []Member{{word, 1}}})
		}
	}
	classes = append(classes, numbers)
	for _, list := range g.sortedLists {
		places := map[string]int{}
		for text, n := range list.all() {
			if !g.hearsWhole(list, text, n) {
				continue
			}
			class := list.classOf(n)
			if places[class] == 0 {
				places[class] = len(classes)
				classes = append(classes, Class{Name: class})
			}
			c := &classes[places[class]]
			c.Members = append(c.Members, Member{text, list.weight(n)})
		}
	}
	return classes
}

func (l *lexeme) class() Class {
	c := Class{Name: l.name}
	rank := 0
	for i, f := range l.forms {
		if rank++; i == 0 || f.Mood != l.forms[i-1].Mood || f.Negated != l.forms[i-1].Negated {
			rank = 0
		}
		c.add(f.Text, formWeight(f, rank))
	}
	return c
}

func (c *Class) add(text string, weight float64) {
	if i := slices.IndexFunc(c.Members, func(m Member) bool { return m.Text == text }); i >= 0 {
		c.Members[i].Weight += weight
	} else {
		c.Members = append(c.Members, Member{text, weight})
	}
}

// formWeight guesses how often drivers use a form that is the rank-th of its kind.
func formWeight(f language.Form, rank int) float64 {
	weight := 1 / float64((1+rank)*(1+rank))
	switch f.Mood {
	case 0:
		if f.Case&language.Accusative != 0 {
			return weight/2 + 0.4
		}
		return weight / 2
	case language.Imperative:
		weight /= float64(1 + rank*rank) // "otvorme" is rare, and sounds like "otvor mi"
	case language.Infinitive:
		weight /= 3
	default:
		weight /= 20
	}
	if f.Negated {
		weight /= 8
	}
	return weight
}

// classOfNumberWord keeps words such as "celá", which join numerals, out of their class.
func (g *Grammar) classOfNumberWord(word string) string {
	if len(g.language.ReadNumbers([]string{word})) > 0 {
		return NumberClass
	}
	return word
}

// Classify puts each word of a sentence, or each name, in a class. A word that
// no dictionary or list has is in the class Unknown.
func (g *Grammar) Classify(words []string) []Token {
	var tokens []Token
	for len(words) > 0 {
		token, length := g.firstToken(words)
		tokens, words = append(tokens, token), words[length:]
	}
	return tokens
}

func (g *Grammar) firstToken(words []string) (token Token, length int) {
	word, known := words[0], g.senses[words[0]]
	for n := min(len(words), maxNameWords); n > 1 || n == 1 && known == nil; n-- {
		text := strings.Join(words[:n], " ")
		for _, list := range g.sortedLists {
			if name := list.named(text); name != nil && g.hearsWhole(list, text, name) {
				return Token{list.classOf(name), text}, n
			}
		}
	}
	switch {
	case g.classOfNumberWord(word) == NumberClass:
		return Token{NumberClass, word}, 1
	case known != nil:
		return Token{known[0].lexeme.name, word}, 1
	case slices.Contains(g.language.NumberWords(), word):
		return Token{word, word}, 1
	}
	return Token{Unknown, Unknown}, 1
}

// Words returns, sorted, every single word that the classes hold.
func (g *Grammar) Words() []string {
	var words []string
	for _, c := range g.Classes() {
		for _, m := range c.Members {
			words = slices.AppendSeq(words, strings.SplitSeq(m.Text, " "))
		}
	}
	slices.Sort(words)
	return slices.Compact(words)
}
