package povel

import (
	"strings"

	"povel/grammars"
)

// A Command is what a driver asked of a device.
type Command = grammars.Command

// A Reason says why an utterance gave no command.
type Reason = grammars.Reason

// A Result is what one utterance came to: commands, or a reason why there are none.
type Result struct {
	Text       string    `json:"text"`       // the words as spoken, numbers spelled
	Confidence float64   `json:"confidence"` // 0 to 1: with the built-in model, the chance that the commands are right
	Words      []Word    `json:"words"`
	Commands   []Command `json:"commands"`
	Reply      string    `json:"reply,omitempty"` // what the dictionaries say back to the commands
	Reason     Reason    `json:"reason"`

	Detail     string    `json:"detail,omitempty"`     // the reason in words
	Slot       string    `json:"slot,omitempty"`       // the slot that the reason is about
	Candidates []Command `json:"candidates,omitempty"` // what a refused utterance may have meant; never to be carried out

	Alternatives []Result `json:"alternatives,omitempty"` // the next likeliest readings of the audio
}

// A Word is one word of an utterance.
type Word struct {
	Word       string  `json:"word"`
	Start      float64 `json:"start"` // seconds
	End        float64 `json:"end"`
	Confidence float64 `json:"confidence"`
	Phones     string  `json:"phones,omitempty"` // what an unknown word sounded like
}

func (e *Engine) result(p grammars.Parsed) Result {
	var replies []string
	for _, c := range p.Commands {
		replies = append(replies, e.grammar.Reply(c))
	}
	return Result{
		Words:      []Word{},
		Commands:   append([]Command{}, p.Commands...),
		Reply:      strings.TrimSpace(strings.Join(replies, " ")),
		Reason:     p.Reason,
		Detail:     p.Detail,
		Slot:       p.Slot,
		Candidates: p.Candidates,
	}
}
