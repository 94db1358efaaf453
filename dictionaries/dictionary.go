// Package dictionaries holds the stock device files, and loads and checks any
// others. docs/dictionaries.md describes the format.
package dictionaries

import (
	"errors"
	"fmt"

	"povel/internal/language"
	"povel/internal/textfile"
)

// A Set is dictionaries that were loaded together, with their names resolved.
type Set struct {
	Files   []*File
	Prompts map[string]string // what the dialogue says of its own, by name

	Language language.Language // nil unless a file declares another than Slovak
}

// A File is one device or, without Device, words and slots that all devices share.
type File struct {
	Pos
	Stock      bool
	Device     string
	Groups     []*Group
	Slots      []*Slot
	Actions    []*Action
	Attributes []*Attribute
	prompts    []prompt
	declared   *declaration
	Refuse     []Example
	Forms      map[string][]language.Form // by lemma, in place of the rules' forms
	Pronounce  map[string][]string        // respellings, by word
	Names      map[string][]language.Name // further forms, by list entry
}

// A Pos is a place in a file.
type Pos struct {
	Path string
	Line int
}

func (p Pos) String() string { return fmt.Sprintf("%s:%d", p.Path, p.Line) }

// Errorf returns a fault at p.
func (p Pos) Errorf(format string, args ...any) error {
	return textfile.Errorf(p.Path, p.Line, format, args...)
}

// A Group is phrases that mean the same.
type Group struct {
	Pos
	Name    string
	Phrases []Phrase
}

// The names of the groups that the parser itself gives a meaning.
const (
	Filler      = "filler"      // may stand anywhere; in a device's file, in that device's commands
	Preposition = "preposition" // a filler before a word that it can govern
	Reflexive   = "reflexive"   // a filler that gives a bare imperative another meaning
	Oneself     = "oneself"     // a filler that shows any imperative to be meant for a person
	Request     = "request"     // a filler that makes an infinitive an order
	Conditional = "conditional" // a filler that makes a past form an order
	Remark      = "remark"      // a filler beside an order; after one, the rest is not read
	Joiner      = "joiner"      // stands between two commands
	Correction  = "correction"  // stands between a value and the one that replaces it
	Negation    = "negation"    // refuses the command
	Foreign     = "foreign"     // shows that the talk is of something else
	Wake        = "wake"        // a filler that starts the head unit listening
	Instead     = "instead"     // starts a correction of the turn before
	Also        = "also"        // starts an addition to it
	Again       = "again"       // asks for the same step once more
	Teach       = "teach"       // comes before a word that the driver is teaching
	Means       = "means"       // stands between that word and its meaning
	Other       = "other"       // means nothing; lets the recogniser hear chatter as what it is
)

// Roles lists those names.
func Roles() []string {
	return []string{Filler, Preposition, Reflexive, Oneself, Request, Conditional, Remark, Joiner, Correction, Negation, Foreign, Wake, Instead, Also, Again, Teach, Means, Other}
}

// A Phrase is words that follow one another.
type Phrase struct {
	Pos
	Words []Word
}

// A Word is a fixed word, a lemma, or the place of a value.
type Word struct {
	Text  string        // empty for the place of a value
	Part  language.Part // set for a lemma
	Cases language.Case // the cases in which a list entry may stand here
}

// IsValue reports whether w is the place of a value.
func (w Word) IsValue() bool { return w.Text == "" }

// A SlotType is what kind of value a slot holds.
type SlotType string

// The slot types.
const (
	Choice SlotType = "choice"
	Number SlotType = "number"
	Digits SlotType = "digits"
	List   SlotType = "list"
)

// A Slot is a typed value that a command carries.
type Slot struct {
	Pos
	Name           string // in wordings
	Key            string // in commands
	Type           SlotType
	Ask            string   // the question for its value
	Say            []Phrase // how the value is put in a sentence
	SayHalf        []Phrase // the same for the number plus one half
	Values         []Value  // the choices, or numbers that have names
	Min, Max, Step float64  // of a number; Min and Max also bound the length of digits
	Lengths        []int    // the usual lengths of digits, likeliest first
	Short          []string // digit strings below Min that it takes too; ? is any digit
	List           string   // the list's name
	Kind           language.NameKind
}

// A Value is a slot's value, a string or a float64, with the phrases that name it.
type Value struct {
	Value   any
	Phrases []Phrase
	Reply   string // how a reply puts it
}

// An Action is one thing that a device can be told to do.
type Action struct {
	Pos
	Name      string
	Wordings  []*Wording
	Question  bool // asks about the car's state, and so is no command
	Reply     []ReplyPart
	Answer    []ReplyPart // replaces Reply if the attributes that it names are known
	Confirm   []ReplyPart // the read-back of an action that is never done without a yes
	Needs     []Change    // the state that the action starts from
	Otherwise string      // the reply if no action leads to that state
	Sets      []Change
	Final     bool // cannot be undone
	Examples  []Example

	slots map[string]*Slot // by key
}

// A Wording is terms that, in any order, ask for an action.
type Wording struct {
	Pos
	Terms     []Term
	Implied   map[string]any // slot values that the wording itself gives
	Complaint bool           // gives way to an explicit command in the same sentence
}

// A Term is a slot, or any phrase of some groups.
type Term struct {
	Slot     *Slot
	Groups   []*Group
	Optional bool

	names []string // as written; one that starts with $ is a slot
}

// An Example is a sentence with the slots that it must give or, among the
// refusals, the reason that it must get, if one is named.
type Example struct {
	Pos
	Text   string
	Slots  map[string]any
	Reason string
}

type prompt struct {
	Pos
	name, text string
}

// faults gathers errors so that one run reports them all.
type faults []error

func (f *faults) add(at Pos, format string, args ...any) { *f = append(*f, at.Errorf(format, args...)) }

func (f faults) err() error {
	const most = 100
	if len(f) > most {
		f = append(f[:most:most], fmt.Errorf("and %d more faults", len(f)-most))
	}
	return errors.Join(f...)
}
