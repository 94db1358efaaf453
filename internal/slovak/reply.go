package slovak

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"povel/internal/language"
)

// Decline returns a list entry in its likeliest form for one case, with its capitals and punctuation.
func (Language) Decline(entry string, kind language.NameKind, c language.Case) string {
	if len(entry) > maxEntryBytes || c&language.Nominative != 0 || c&(2*language.Instrumental-1) == 0 {
		return entry
	}
	var parts []paradigm
	switch words := splitEntry(entry); {
	case kind == language.Person && !isFirm(words):
		parts = parsePerson(words).declineName()
	case kind == language.Title:
		parts = titlePhrase(words)
	default:
		parts = nounPhrase(words)
	}
	var out strings.Builder
	for rest := norm.NFC.String(entry); rest != ""; {
		token := nextToken(rest)
		rest = rest[len(token):]
		for len(parts) > 0 && (parts[0][0] == nil || parts[0].in(c) == parts[0].in(language.Nominative)) {
			parts = parts[1:]
		}
		if len(parts) > 0 && strings.ToLower(token) == parts[0].in(language.Nominative) {
			token, parts = withCapitalsOf(token, parts[0].in(c)), parts[1:]
		}
		out.WriteString(token)
	}
	return out.String()
}

// withCapitalsOf gives a form the capitals of the word that it comes from.
func withCapitalsOf(original, form string) string {
	if !strings.ContainsFunc(original, unicode.IsLower) {
		return strings.ToUpper(form)
	}
	letters := []rune(form)
	for i, r := range []rune(original) {
		if i < len(letters) && unicode.IsUpper(r) {
			letters[i] = unicode.ToUpper(letters[i])
		}
	}
	return string(letters)
}
