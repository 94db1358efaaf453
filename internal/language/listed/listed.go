// Package listed is any language that has no rules in Povel. Its dictionaries
// list the forms and the numerals, and its words are pronounced by a lexicon or
// spelled letter by letter.
package listed

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"povel/internal/language"
)

// maxWays bounds the pronunciations of a phrase, which multiply with each word.
const maxWays = 4

// A Language must not change once it is in use.
type Language struct {
	Lexicon Lexicon // nil if words are spelled
	Numerals
}

var _ language.Language = (*Language)(nil)

// Pronounce returns the lexicon's phones or, without a lexicon, the letters.
func (l *Language) Pronounce(text string) [][]string {
	ways := [][]string{nil}
	for _, word := range Words(text, l) {
		own := l.Lexicon[word]
		if l.Lexicon == nil {
			own = [][]string{strings.Split(word, "")}
		}
		var longer [][]string
		for _, phones := range own {
			for _, before := range ways {
				longer = append(longer, slices.Concat(before, phones))
			}
		}
		ways = longer[:min(len(longer), maxWays)]
	}
	if len(ways) == 0 || ways[0] == nil {
		return nil
	}
	return ways
}

// Phones returns the lexicon's phones, sorted.
func (l *Language) Phones() []string {
	var phones []string
	for _, ways := range l.Lexicon {
		for _, phone := range slices.Concat(ways...) {
			if at, found := slices.BinarySearch(phones, phone); !found {
				phones = slices.Insert(phones, at, phone)
			}
		}
	}
	return phones
}

// Words cuts any text into lower-case words, with figures spelled as lang says them.
func Words(text string, lang language.Language) (words []string) {
	text = strings.ReplaceAll(strings.ToLower(norm.NFC.String(text)), "’", "'")
	for _, token := range tokenPattern().FindAllString(text, -1) {
		if value, ok := figure(token); ok {
			if ways := lang.SayNumber(value); len(ways) > 0 {
				token = ways[0]
			}
		}
		words = append(words, strings.Fields(token)...)
	}
	return words
}

var tokenPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\pL[\pL\pM]*(?:'\pL[\pL\pM]*)*|\d+(?:[.,]\d+)?`)
})

// Inflect knows no forms.
func (*Language) Inflect(lemma string, _ language.Part) ([]language.Form, error) {
	return nil, fmt.Errorf("only Slovak is inflected by rule, so %q is not", lemma)
}

// Guess knows no shapes of words.
func (*Language) Guess(string) language.Form { return language.Form{} }

// Names returns the whole entry and, for a person, each of its words. They serve in every case.
func (l *Language) Names(entry string, kind language.NameKind) ([]language.Name, error) {
	words := Words(entry, l)
	whole := strings.Join(words, " ")
	if l.Pronounce(whole) == nil {
		return nil, errors.New("it has no words, or one that the lexicon lacks")
	}
	names := []language.Name{{Text: whole, Case: language.AnyCase}}
	if kind == language.Person && len(words) > 1 {
		for _, word := range words {
			names = append(names, language.Name{Text: word, Case: language.AnyCase, Partial: true})
		}
	}
	return names, nil
}

// Decline returns the entry as it is.
func (*Language) Decline(entry string, _ language.NameKind, _ language.Case) string { return entry }

// Agree picks the first form for one and the second for anything else.
func (*Language) Agree(value float64, forms []string) string {
	if value == 1 || len(forms) == 1 {
		return forms[0]
	}
	return forms[1]
}
