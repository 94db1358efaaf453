// Package language is all that dictionaries and grammars need to know of a
// natural language. Package slovak fills it.
package language

// A Language spells, inflects and pronounces. Text going in and out is
// lower-case NFC unless a method says otherwise. It is safe for concurrent use.
type Language interface {
	// Pronounce returns the ways to say a word, or several words in one breath,
	// as phones, the usual way first. It returns none if text cannot be said.
	Pronounce(text string) [][]string
	// Phones returns every phone that Pronounce can give, or none if it gives letters.
	Phones() []string

	// Inflect returns every form of a lemma, the commonest kinds first.
	Inflect(lemma string, part Part) ([]Form, error)
	// Guess tells, from the shape of a word that no dictionary has, whether it
	// is likely a Past or Negated verb. Otherwise it returns the zero Form.
	Guess(word string) Form

	// Names returns the ways in which a speaker refers to a list entry, which
	// is given as written in a phone book or on a map.
	Names(entry string, kind NameKind) ([]Name, error)
	// Decline returns a whole list entry in one case, with its capitals, as a
	// reply prints it. What does not decline comes back as it is.
	Decline(entry string, kind NameKind, c Case) string

	// ReadNumbers returns every number that words can begin with, longest
	// first. The words are spelled numerals, joined or split, or figures.
	ReadNumbers(words []string) []Number
	// ReadDigits reads the longest digit string that words begin with. It
	// returns how many words that takes and each possible string, the most
	// literal first.
	ReadDigits(words []string) (length int, readings []string)
	// SayNumber returns the ways to say a value, each as words separated by
	// spaces, the usual way first.
	SayNumber(value float64) []string
	// Agree picks the form of a noun that follows a value. The forms are those
	// for one, few, many and a fraction; the last given serves for any missing.
	Agree(value float64, forms []string) string
	// NumberWords returns the spelled words that a recogniser needs in order
	// to hear numbers and digit strings.
	NumberWords() []string
}

// A Part is a part of speech.
type Part uint8

// The parts of speech that inflect. A noun's gender may be left to a guess.
const (
	Verb Part = iota + 1
	Adjective
	Noun
	MasculineNoun
	FeminineNoun
	NeuterNoun
	PluralNoun // has no singular
)

// A Case is a set of grammatical cases.
type Case uint8

// The cases.
const (
	Nominative Case = 1 << iota
	Genitive
	Dative
	Accusative
	Locative
	Instrumental

	AnyCase = Instrumental<<1 - 1
)

// A Mood is what a verb form does in a sentence.
type Mood uint8

// The moods. Other parts of speech have none.
const (
	Imperative Mood = iota + 1 // otvor, otvorte, otvorme
	Infinitive                 // otvoriť
	Addressed                  // otvoríš, otvoríte, otvoríme: a request put as a question
	Statement                  // otvorím, otvorí, otvoria; otváraš
	Past                       // otvoril, otvorila, otvorilo, otvorili; also the conditional
)

// A Form is one inflected form of a lemma. A spelling that has two moods is two Forms.
type Form struct {
	Text    string
	Mood    Mood
	Negated bool
	Asks    bool // negated, yet a polite request where it opens a sentence: neotvoríš, neotvoril by si
	Case    Case // every case that has this spelling, in either number
}

// A NameKind says how the entries of a list are inflected and shortened.
type NameKind uint8

// The kinds of list entry.
const (
	Person NameKind = iota + 1 // Peter Kováč, Mama mobil, Ing. Nováková
	Place                      // Banská Bystrica, Nové Mesto nad Váhom, Hlavná 12
	Title                      // Rádio Expres, Európa 2
)

// A Name is one way to refer to a list entry.
type Name struct {
	Text    string // words separated by spaces, numbers spelled
	Case    Case
	Partial bool // a part of the entry or a pet name, which other entries may share
	Altered bool // not as written: in the other order, or with guessed diacritics
	Rare    bool // few say it so: the surname first
	Close   bool // of someone who is called far more than others: mama, šéf
	Label   bool // no name, but words after one that tell the entry from its namesakes: na mobil
}

// A Number is one reading of the words at some place in a sentence.
type Number struct {
	Value   float64
	Length  int  // how many words it takes
	Ordinal bool // tretí
}
