package slovak

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"povel/internal/language"
)

// Limits on one list entry.
const (
	maxEntryBytes = 400
	maxRivals     = 4 // spellings of one case of one phrase
)

// Names returns the ways in which a speaker refers to a list entry, the entry itself first.
func (Language) Names(entry string, kind language.NameKind) ([]language.Name, error) {
	if len(entry) > maxEntryBytes {
		return nil, fmt.Errorf("it is longer than %d bytes", maxEntryBytes)
	}
	words := splitEntry(entry)
	switch {
	case !isSayable(words):
		return nil, errors.New("to be said it needs Latin letters or digits, and no other script")
	case kind == language.Person && strings.Trim(entry, "0123456789+-/() ") == "":
		return nil, errors.New("it is a number with no name, which is dialled by its digits")
	}
	names := make(nameList, 0, 24)
	switch kind {
	case language.Person:
		names.addPerson(words)
	case language.Place:
		names.addPlace(words)
	case language.Title:
		names.addTitle(words)
	default:
		return nil, fmt.Errorf("%q has no kind of name", entry)
	}
	return names, nil
}

func isSayable(words []word) bool {
	unreadable := func(r rune) bool { _, ok := readLetter(r); return !ok && r != ' ' }
	return len(words) > 0 && !slices.ContainsFunc(words, func(w word) bool { return strings.ContainsFunc(w.text, unreadable) })
}

// A word is one word of a list entry.
type word struct {
	text     string // in lower case; a figure is spelled
	number   bool
	capitals bool // an abbreviation among words that are not in capitals
	aside    bool // in brackets
	after    rune // the comma, hyphen or slash before it, if any
}

var romanNumbers = [...]string{"I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"}

// splitEntry returns the words of an entry, without emoji and punctuation.
func splitEntry(entry string) (words []word) {
	entry = entrySigns.Replace(norm.NFKC.String(entry))
	mixedCase := strings.ContainsFunc(entry, unicode.IsLower)
	var next word
	for rest := entry; rest != ""; {
		token := nextToken(rest)
		rest = rest[len(token):]
		roman := slices.Index(romanNumbers[:], token)
		switch r := first(token); {
		case roman >= 0 && len(words) > 0 && (len(token) > 1 || rest == ""):
			next.text, next.number = spellInEntry(strconv.Itoa(roman+1), rest), true
		case isDigit(r):
			next.text, next.number = spellInEntry(token, rest), true
		case unicode.IsLetter(r):
			next.text = strings.ToLower(token)
			next.capitals = mixedCase && !strings.ContainsFunc(token, unicode.IsLower)
		case strings.ContainsRune("([)]", r):
			next.aside = r == '(' || r == '['
		case strings.ContainsRune(",-–/", r):
			next.after = r
		}
		if next.text != "" {
			words, next = append(words, next), word{aside: next.aside}
		}
	}
	return words
}

// spellInEntry spells a figure. With a full stop it is an ordinal, and a genitive as in "Námestie 1. mája".
func spellInEntry(figure, rest string) string {
	n, ok := parseWhole(figure)
	if !ok || n >= 100 || !beginsWith(rest, ".") {
		return sayFigure(figure)[0]
	}
	genitive := func(n int) string { return adjective(ordinalOf(n), masculineGender).in(language.Genitive) }
	if isRound(n) {
		return genitive(n)
	}
	return genitive(n-n%10) + " " + genitive(n%10)
}

func joinWords(words []word) string {
	texts := make([]string, len(words))
	for i, w := range words {
		texts[i] = w.text
	}
	return strings.Join(texts, " ")
}

var isPreposition = set(`nad pod pri na v vo u za k ku z zo od do s so pre medzi`)

// A nameList gathers names, each spelling once.
type nameList []language.Name

// add adds a phrase whose parts all take the same case.
func (l *nameList) add(partial bool, parts ...paradigm) {
	var space [16]string
	for c := range len(paradigm{}) {
		combinations := 1
		for _, part := range parts {
			combinations = min(combinations*max(len(part[c]), 1), maxRivals)
		}
		for choice := range combinations {
			texts := space[:0]
			for _, part := range parts {
				if rivals := part[c]; len(rivals) > 0 {
					texts = append(texts, rivals[choice%len(rivals)])
					choice /= len(rivals)
				}
			}
			l.put(language.Name{Text: strings.Join(texts, " "), Case: 1 << c, Partial: partial})
		}
	}
}

func (l *nameList) put(name language.Name) {
	for i := range *l {
		if old := &(*l)[i]; old.Text == name.Text {
			old.Case, old.Partial = old.Case|name.Case, old.Partial && name.Partial
			return
		}
	}
	*l = append(*l, name)
}

// markRare marks the names from that place on.
func (l nameList) markRare(from int) {
	for i := from; i < len(l); i++ {
		l[i].Rare = true
	}
}

// markAltered marks the names from that place on.
func (l nameList) markAltered(from int) {
	for i := from; i < len(l); i++ {
		l[i].Altered = true
	}
}

// unchanged is the paradigm of words that stand in a phrase without declining. That of no words adds nothing.
func unchanged(words []word) paradigm {
	if len(words) == 0 {
		return paradigm{}
	}
	return fixed(joinWords(words))
}

// addTitle adds a station's name. Speakers also quote it undeclined: "prepni na Vlna".
func (l *nameList) addTitle(words []word) {
	add := func(partial bool, words []word) {
		l.add(partial, unchanged(words))
		l.add(partial, titlePhrase(words)...)
		if spelled := spellCapitals(words); spelled != nil {
			l.add(partial, unchanged(spelled))
		}
		if n := len(words) - 1; n > 0 && words[n].number { // Európu dvojku
			if digit := slices.Index(units[:len(smallNouns)], words[n].text); digit > 0 {
				l.add(true, append(titlePhrase(words[:n]), feminineNoun(smallNouns[digit]))...)
			}
		}
	}
	add(false, words)
	proper := slices.DeleteFunc(slices.Clone(words), func(w word) bool { return w.aside || isRadio(w) })
	if n := len(proper); n > 1 && proper[n-1].text == "fm" {
		add(true, proper)
		proper = proper[:n-1]
	}
	for ; len(proper) > 0 && !proper[0].number; proper = proper[:len(proper)-1] {
		if add(true, proper); !proper[len(proper)-1].number {
			break
		}
	}
}

func isRadio(w word) bool { return language.Fold(w.text) == "radio" }

// titlePhrase is nounPhrase, but for "Fun rádio", where only rádio declines.
func titlePhrase(words []word) []paradigm {
	at := slices.IndexFunc(words, isRadio)
	if at <= 0 || isAttribute(words[at-1].text) {
		return nounPhrase(words)
	}
	var parts []paradigm
	for _, w := range words[:at] {
		parts = append(parts, fixed(w.text))
	}
	return append(parts, nounPhrase(words[at:])...)
}

// spellCapitals returns the words with each short abbreviation spelled out, or nil if that changes nothing.
func spellCapitals(words []word) (spelled []word) {
	for i, w := range words {
		if (w.capitals || !hasSyllable(w.text)) && !w.number && len(w.text) > 1 && len(w.text) <= 4 && spellOut(w.text) != nil {
			if spelled == nil {
				spelled = slices.Clone(words)
			}
			spelled[i].text = strings.ReplaceAll(spellOut(w.text)[0], "-", " ")
		}
	}
	return spelled
}

var entrySigns = strings.NewReplacer("'", "", "’", "", "&", " a ", "s.r.o.", "", "s. r. o.", "", "a.s.", "", "a. s.", "")
