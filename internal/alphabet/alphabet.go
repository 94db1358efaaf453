// Package alphabet fits a language's pronunciations to the outputs of a model
// from elsewhere, which may be letters, IPA, or the phones of a lexicon.
package alphabet

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"povel/internal/language"
	"povel/internal/language/listed"
)

// Units holds, by each name that pronunciations use, the model's outputs that stand for it.
type Units map[string][]string

// Fit returns the language with its words in units that the model can score.
func Fit(lang language.Language, outputs []string) (language.Language, Units, error) {
	phones := lang.Phones()
	switch {
	case areLetters(outputs):
		units := Units{}
		for _, output := range outputs {
			letter := strings.ToLower(norm.NFC.String(strings.ReplaceAll(output, "’", "'")))
			units[letter] = append(units[letter], output)
		}
		return spelled{lang, units}, units, nil
	case len(phones) == 0:
		return nil, nil, errors.New("the model gives phones or pieces of words, not letters, so the dictionaries' \"language\" needs a \"lexicon\" in them")
	}
	units, missing := byName(phones, outputs)
	if _, isListed := lang.(*listed.Language); missing != nil && !isListed {
		units, missing = byIPA(phones, outputs)
	}
	if missing != nil {
		return nil, nil, fmt.Errorf("the model has no output for the phones %s", strings.Join(missing, " "))
	}
	return lang, units, nil
}

// areLetters allows for the few IPA letters and stray tokens that real alphabets have.
func areLetters(outputs []string) bool {
	var long, ipa int
	for _, output := range outputs {
		if utf8.RuneCountInString(norm.NFC.String(output)) > 1 {
			long++
		}
		if strings.ContainsAny(output, "ʃʒɪʊɡɲɾɹːˈ") {
			ipa++
		}
	}
	return long < len(outputs)/8+1 && ipa < 2
}

// byName pairs phones with outputs of the same name or, failing that, of the same but for stress and letter case.
func byName(phones, outputs []string) (units Units, missing []string) {
	plain := func(s string) string { return strings.ToLower(strings.Trim(norm.NFC.String(s), "012ˈˌ")) }
	units = Units{}
	for _, phone := range phones {
		for _, output := range outputs {
			if output == phone || !slices.Contains(outputs, phone) && plain(output) == plain(phone) {
				units[phone] = append(units[phone], output)
			}
		}
		if units[phone] == nil {
			missing = append(missing, phone)
		}
	}
	return units, missing
}

// spelled is a language whose words are said as they are written.
type spelled struct {
	language.Language
	letters Units
}

func (spelled) Phones() []string { return nil }

// Pronounce drops the accent of a letter that the model lacks, and an apostrophe likewise.
func (s spelled) Pronounce(text string) [][]string {
	var letters []string
	for _, r := range strings.Join(listed.Words(text, s.Language), "") {
		parts := string(r)
		if s.letters[parts] == nil {
			parts = norm.NFD.String(parts)
		}
		for _, part := range parts {
			if s.letters[string(part)] != nil {
				letters = append(letters, string(part))
			} else if part != '\'' && !unicode.IsMark(part) {
				return nil
			}
		}
	}
	if letters == nil {
		return nil
	}
	return [][]string{letters}
}
