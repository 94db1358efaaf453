package slovak

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"povel/internal/language"
)

// Decline returns a list entry in its likeliest form for one case, with its capitals and
// punctuation. A wrong ending offends more than none, so a name that it cannot judge stays as it is.
func (Language) Decline(entry string, kind language.NameKind, c language.Case) string {
	if len(entry) > maxEntryBytes || c&language.Nominative != 0 || c&language.AnyCase == 0 ||
		strings.ContainsAny(entry, `<>{}=@$%\_`) || strings.HasPrefix(entry, "-") {
		return entry
	}
	entry = norm.NFC.String(entry)
	switch words := splitEntry(entry); {
	case !isSayable(words):
		return entry
	case kind == language.Person && !isFirm(words):
		return parsePerson(words).decline(entry, c)
	case kind == language.Title:
		return rewrite(entry, titlePhrase(words), c)
	default:
		return rewrite(entry, nounPhrase(words), c)
	}
}

func (p person) decline(entry string, c language.Case) string {
	if p.isForeignGuess() {
		return entry
	}
	if label := p.spokenLabel(); label != nil && c == language.Dative { // volám mame na mobil
		at := regexp.MustCompile(`(?i)[\s(\[,/–-]+` + regexp.QuoteMeta(p.label[0].text) + `(\PL|$)`).FindStringIndex(entry)
		if at != nil {
			entry = entry[:at[0]] + " " + label[0]
		}
	}
	restored := restore(p.name, p.restoreWord)
	if restored == nil {
		return rewrite(entry, p.declineName(), c)
	}
	// "Sona Vesela" takes the endings of Soňa Veselá, and keeps its own letters.
	written := p.name
	p.name = restored
	parts := p.declineName()
	for i, w := range written {
		parts[i] = fixed(language.Fold(parts[i].in(c)))
		parts[i][0] = []string{w.text}
	}
	return rewrite(entry, parts, c)
}

// rewrite puts each word of an entry that has a paradigm among parts into a case.
func rewrite(entry string, parts []paradigm, c language.Case) string {
	var out strings.Builder
	for rest := entry; rest != ""; {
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
