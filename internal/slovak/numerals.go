package slovak

import (
	"strings"
	"sync"

	"povel/internal/language"
)

// A numeral is one of the pieces that spelled numbers are made of.
type numeral struct {
	value int
	kind  numeralKind
}

type numeralKind uint8

const (
	cardinal   numeralKind = iota
	ordinal                // tretí
	numberNoun             // trojka
	inverted               // the tens of päťadvadsať
)

// maxNumeralBytes is more than the longest spelled number takes.
const maxNumeralBytes = 120

var smallOrdinals = [...]string{
	"nultý", "prvý", "druhý", "tretí", "štvrtý", "piaty", "šiesty", "siedmy", "ôsmy", "deviaty", "desiaty",
}

var smallNouns = [...]string{
	"nula", "jednotka", "dvojka", "trojka", "štvorka", "päťka", "šestka", "sedmička", "osmička", "deviatka", "desiatka",
}

// otherCardinals holds the genders, cases and casual spellings that no rule gives.
var otherCardinals = map[int]string{
	1:    "jedna jedno jednu jedného jednej jednému jednom jedným jednou",
	2:    "dve dvaja dvoch dvom dvoma dvomi",
	3:    "traja troch trom troma tromi",
	4:    "štyria štyroch štyrom štyrmi štyry štiri",
	5:    "peť",
	7:    "sedum",
	8:    "osum",
	9:    "deveť",
	14:   "štrnác",
	15:   "petnásť pätnác",
	19:   "devetnásť",
	20:   "dvacať dvadcať dvacat dvacet",
	30:   "tricať tridcať tricet",
	40:   "štyricať štyrycať štyridcať štiricať",
	50:   "pedesiat pädesiat peťdesiat padesiat",
	60:   "šesdesiat šezdesiat šedesiat",
	90:   "devedesiat devädesiat deveťdesiat",
	100:  "sto",
	1000: "tisíc tisíce",
	1e6:  "milión milióny miliónov",
}

// obliqueStem returns what precedes the endings of piatich, piaty and dvadsiatka, for 5 to 90.
func obliqueStem(n int) string {
	if n <= 10 {
		return chop(smallOrdinals[n])
	}
	word := spell(n, "")
	if stem, ok := strings.CutSuffix(word, "ať"); ok {
		return stem + "iat"
	}
	return chop(word) + "t"
}

// ordinalOf returns the masculine ordinal of a number up to 20, of a ten or of 100.
func ordinalOf(n int) string {
	switch {
	case n <= 10:
		return smallOrdinals[n]
	case n == 100:
		return "stý"
	}
	return obliqueStem(n) + "y"
}

// nounOf returns the noun that names a number up to 100: dvojka, dvadsaťdvojka.
func nounOf(n int) string {
	switch {
	case n <= 10:
		return smallNouns[n]
	case n == 100:
		return "stovka"
	case n > 20 && n%10 != 0:
		return tens[n/10] + smallNouns[n%10]
	}
	return obliqueStem(n) + "ka"
}

// isRound tells whether a number up to 100 is one piece.
func isRound(n int) bool { return n <= 20 || n%10 == 0 }

// numerals maps every piece, without its diacritics, to its meaning.
var numerals = sync.OnceValue(func() map[string]numeral {
	pieces := map[string]numeral{}
	add := func(n int, kind numeralKind, words ...string) {
		for _, word := range words {
			pieces[language.Fold(word)] = numeral{n, kind}
		}
	}
	for n := range 101 {
		if !isRound(n) {
			continue
		}
		for _, form := range adjectiveForms(ordinalOf(n)) {
			add(n, ordinal, form.Text)
		}
		noun := feminineNoun(nounOf(n))
		for _, spellings := range noun {
			add(n, numberNoun, spellings...)
		}
		if n >= 5 && n < 100 {
			add(n, cardinal, obliqueStem(n)+"ich", obliqueStem(n)+"im", obliqueStem(n)+"imi")
		}
		if n >= 20 && n < 100 {
			add(n, inverted, "a"+tens[n/10])
		}
		add(n, cardinal, spell(n, ""))
	}
	for n, words := range otherCardinals {
		add(n, cardinal, strings.Fields(words)...)
	}
	add(0, numberNoun, "núl")
	add(1, numberNoun, "jednička", "jedničku", "jedničke", "jedničky")
	delete(pieces, "ste") // far more often "you are" than "sté"
	return pieces
})

// A tally adds up numerals from left to right.
type tally struct {
	total, group int // group is what stands after the last thousand or million
	room, scale  int // the next numeral must be below room, or below scale if it multiplies
	kind         numeralKind
}

func newTally() tally { return tally{room: 1000, scale: maxNumber} }

func (t tally) value() int { return t.total + t.group }

// add takes one more numeral, if it can continue the number.
func (t tally) add(n numeral) (tally, bool) {
	fresh, unit := t == newTally(), t.room == 0 && t.group%100 > 0 && t.group%100 < 10
	if t.kind == numberNoun || t.kind == ordinal && n.kind != ordinal {
		return t, false
	}
	switch {
	case n.value == 0 && fresh:
		t.room, t.scale = 0, 0
	case n.value >= 1000 && n.value < t.scale && (fresh || t.group > 0 || t.scale > 1000):
		t.total, t.group, t.room, t.scale = t.total+max(t.group, 1)*n.value, 0, 1000, n.value
	case n.value == 100 && unit && t.group < 10 && t.kind == cardinal:
		t.group, t.room = t.group*100, 100
	case n.kind == inverted && unit:
		t.group, n.kind = t.group+n.value, cardinal
	case n.kind == inverted || n.value == 0 || n.value >= t.room:
		return t, false
	case n.value == 100:
		t.group, t.room = 100, 100
	case n.value >= 20:
		t.group, t.room = t.group+n.value, 10
	default:
		t.group, t.room = t.group+n.value, 0
	}
	t.kind = n.kind
	return t, true
}

// addWord takes all the numerals joined in a word that has no diacritics.
func (t tally) addWord(word string) (tally, bool) {
	const longestPiece = 20
	for size := min(len(word), longestPiece); size > 1; size-- {
		piece, ok := numerals()[word[:size]]
		if !ok {
			continue
		}
		if next, ok := t.add(piece); ok && size == len(word) {
			return next, true
		} else if ok {
			if next, ok = next.addWord(word[size:]); ok {
				return next, true
			}
		}
	}
	return t, false
}

// readSpelled returns the whole numbers that words begin with; the one at index i takes i+1 words.
func readSpelled(words []string) (wholes []tally) {
	t := newTally()
	for _, word := range words {
		var ok bool
		if len(word) > maxNumeralBytes {
			break
		}
		if t, ok = t.addWord(language.Fold(word)); !ok {
			break
		}
		wholes = append(wholes, t)
	}
	return wholes
}

// NumberWords returns 0 to 999 as single words and the other words of spoken numbers, commonest first.
func (Language) NumberWords() []string {
	var words []string
	for n := range 101 {
		words = append(words, spell(n, ""))
	}
	words = append(words, strings.Fields(`jedna jedno jednu dve pol a celá celé celých čiarka bodka mínus plus tisíc
		nulu nuly dvakrát trikrát dvoch troch štyroch piatich jednotky dvojky trojky`)...)
	for n := 1; n <= 100; n++ {
		if n <= 30 || isRound(n) {
			words = append(words, chop(nounOf(n))+"u")
		}
		if n <= 10 {
			words = append(words, nounOf(n))
		}
		if n > 20 && n < 100 && n%10 == 2 {
			words = append(words, tens[n/10]+"dve")
		}
		if !isRound(n) {
			continue
		}
		words = append(words, ordinalOf(n))
		if n <= 10 {
			f, neuter := adjective(ordinalOf(n), feminineGender), adjective(ordinalOf(n), neuterGender)
			words = append(words, f.in(language.Nominative), f.in(language.Accusative), neuter.in(language.Nominative))
		}
	}
	for n := 101; n < 1000; n++ {
		words = append(words, spell(n, ""))
	}
	return words
}
