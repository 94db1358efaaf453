package grammars

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Command is what a driver asked of a device. A slot's value is a string or
// a float64; a slot that was not said is absent.
type Command struct {
	Device string         `json:"device"`
	Action string         `json:"action"`
	Slots  map[string]any `json:"slots"`
}

// Equal reports whether two commands ask for the same.
func (c Command) Equal(other Command) bool {
	return c.Device == other.Device && c.Action == other.Action && maps.Equal(c.Slots, other.Slots)
}

// String returns the command as `window open zone=rear`.
func (c Command) String() string {
	parts := []string{c.Device, c.Action}
	for _, key := range slices.Sorted(maps.Keys(c.Slots)) {
		format := "%s=%v"
		if text, ok := c.Slots[key].(string); ok && strings.Contains(text, " ") {
			format = "%s=%q"
		}
		parts = append(parts, fmt.Sprintf(format, key, c.Slots[key]))
	}
	return strings.Join(parts, " ")
}

// A Reason says why words gave no command.
type Reason string

// The reasons.
const (
	Unheard     Reason = "unheard"       // no words, or one that matters was not clear
	NotACommand Reason = "not_a_command" // chatter, a story, or something that the car cannot do
	Negated     Reason = "negated"
	OutOfRange  Reason = "out_of_range"
	UnknownName Reason = "unknown_name"
	Incomplete  Reason = "incomplete"
	Ambiguous   Reason = "ambiguous"
)

// Parsed is what a sentence means: commands, or a reason why there are none.
type Parsed struct {
	Commands []Command
	Reason   Reason

	// Candidates are what a refused sentence may have meant. Under Ambiguous
	// they are whole; otherwise they lack Slot, or hold the value that was refused.
	Candidates []Command
	Slot       string // the slot that is missing, unknown, ambiguous or out of range
	Detail     string // the reason in words

	Lacking  bool     // the sentence asks for something that this car goes without
	Question *Command // what it asks about the car's state, which is no command

	Key    []int // the places of the words that carry the commands
	Strays []int // the places of the words that were passed over without being understood
	Firm   bool  // it is plainly an order: no complaint, and no verb that "nie" could negate

	spans   []*span
	clauses int
}

// Confidence returns that of the least sure word that matters, and its place.
// If no word matters, it returns the mean and -1.
func (p Parsed) Confidence(ofWords []float64) (confidence float64, weakest int) {
	if len(p.Key) == 0 {
		for _, c := range ofWords {
			confidence += c / float64(len(ofWords))
		}
		return confidence, -1
	}
	weakest = slices.MinFunc(p.Key, func(a, b int) int { return cmp.Compare(ofWords[a], ofWords[b]) })
	return ofWords[weakest], weakest
}

// Join puts commands into one line, each as its String.
func Join(commands []Command, separator string) string {
	texts := make([]string, len(commands))
	for i, c := range commands {
		texts[i] = c.String()
	}
	return strings.Join(texts, separator)
}
