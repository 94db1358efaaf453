package dialog

import "povel/grammars"

// An Event is one thing that happened. Besides Time, at most one field is set;
// an event with none only lets time pass. A drive replays from its events as JSON lines.
type Event struct {
	Time float64 `json:"time"` // seconds on any clock that does not go back

	Heard     *Heard         `json:"heard,omitempty"`
	Doubt     string         `json:"doubt,omitempty"`   // the last reply was probably wrong; names the cue
	Gesture   Gesture        `json:"gesture,omitempty"` // or a word that this driver is known to use for one
	Irritated *bool          `json:"irritated,omitempty"`
	State     map[string]any `json:"state,omitempty"` // the car's word on attributes, by name or VSS path
	Outcome   *Outcome       `json:"outcome,omitempty"`
}

// Heard is one utterance.
type Heard struct {
	Readings []Reading `json:"readings"` // best first; none if nothing was made out
	// Overheard speech came without the button or the wake phrase. It can answer,
	// correct or follow up; anything else is passed over in silence.
	Overheard bool `json:"overheard,omitempty"`
}

// A Reading is one guess at the words of an utterance.
type Reading []Word

// A Word is one word of a Reading, as grammars.Split gives it.
type Word struct {
	Text       string  `json:"text"`
	Confidence float64 `json:"confidence"`
	Phones     string  `json:"phones,omitempty"` // what grammars.Unknown sounded like
}

// Typed returns the utterance for typed text, which is sure of every word.
func Typed(text string) *Heard {
	var reading Reading
	for _, word := range grammars.Split(text) {
		reading = append(reading, Word{Text: word, Confidence: 1})
	}
	return &Heard{Readings: []Reading{reading}}
}

// A Gesture answers a question without words. It never places a call or sends a message.
type Gesture string

// The gestures.
const (
	Nod   Gesture = "nod"
	Shake Gesture = "shake"
)

// An Outcome is the car's report on an Order.
type Outcome struct {
	ID int  `json:"id"`
	OK bool `json:"ok"`
}

// Effects is what the manager wants done about an event.
type Effects struct {
	Turn   int     `json:"turn"`   // counts the replies; 0 if there is none
	Reply  string  `json:"reply"`  // to be spoken
	Orders []Order `json:"orders"` // to be carried out, in this order
	Asking bool    `json:"asking"` // an answer is awaited: listen without the wake phrase

	Confidence float64 `json:"confidence,omitempty"` // of the words that the reply rests on
	Repeated   bool    `json:"repeated,omitempty"`   // the driver said the last command again
	// Expect, while Asking, lists the likely answers, for the recogniser to favour.
	Expect []string `json:"-"`

	Verdicts []Verdict `json:"verdicts,omitempty"`
	Taught   *Alias    `json:"taught,omitempty"`
}

// An Order is a command to be carried out.
type Order struct {
	ID int `json:"id"` // counts from 1
	grammars.Command
	Sets map[string]any `json:"sets,omitempty"` // the attributes' expected new values
	VSS  map[string]any `json:"vss,omitempty"`  // the same, for those that have a VSS path
}

// A Verdict says how an earlier turn ended. A later one on the same turn replaces it.
type Verdict struct {
	Turn  int      `json:"turn"`
	Kind  Ending   `json:"kind"`
	Words []string `json:"words,omitempty"` // what was heard, if Accepted; what was meant, if Corrected
}

// An Ending is the kind of a Verdict.
type Ending string

// The endings. Corrected and Undone turns were errors.
const (
	Accepted  Ending = "accepted"
	Corrected Ending = "corrected"
	Undone    Ending = "undone" // or turned down when it was read back
)

// An Alias is a word that the driver has taught.
type Alias struct {
	Word   string   `json:"word,omitempty"`
	Phones string   `json:"phones,omitempty"` // if it was heard and is in no dictionary
	Means  []string `json:"means"`
}
