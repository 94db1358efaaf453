// Package result holds what Julius says about one utterance, and writes and
// reads it as the lines that Julius prints.
package result

// A Status says why an utterance has no sentence.
type Status int

// The outcomes of an utterance.
const (
	Recognized Status = iota
	Failed
	Terminated
	TooShort
	TooLong
	OnlySilence
	ByGMM
	ByPower
)

// wordings holds, for each Status, its printed line and its reason in the
// module protocol. The misspelling is Julius' own.
var wordings = [...]struct{ line, reason string }{
	Failed:      {"<search failed>", ""},
	Terminated:  {"<input teminated by request>", "input terminated by request"},
	TooShort:    {"<input rejected by short input>", "too short input"},
	TooLong:     {"<input rejected by long input>", "too long input"},
	OnlySilence: {"<input rejected by decoder (silence input result)>", "result has pause words only"},
	ByGMM:       {"<input rejected by GMM>", "by GMM"},
	ByPower:     {"<input rejected by power>", "by power"},
}

// Reason returns how the module protocol words a rejection.
func (s Status) Reason() string { return wordings[s].reason }

// Rejection returns the Status that has the given Reason, or Failed if none has.
func Rejection(reason string) Status {
	for s := Terminated; int(s) < len(wordings); s++ {
		if s.Reason() == reason {
			return s
		}
	}
	return Failed
}

// A Result is the answer of one recognition process to one utterance.
type Result struct {
	Status    Status
	Sentences []Sentence // best first
}

// A Sentence is one reading of the utterance. Scores are log10.
type Sentence struct {
	Words              []Word
	Score              float64
	Acoustic, Language float64 // the two parts of Score
	Grammar            int     // id of the grammar that accepted it
	Alignments         []Alignment
}

// A Word is a dictionary entry within a Sentence.
type Word struct {
	Name       string // the n-gram word, or the grammar's category number
	Output     string
	Phones     []string
	Confidence float64
}

// A Unit is what an Alignment divides the utterance into.
type Unit string

// The units, as Julius names them.
const (
	Words  Unit = "word"
	Phones Unit = "phoneme"
	States Unit = "state"
)

// An Alignment places the units of a Sentence in time.
type Alignment struct {
	Unit     Unit
	Segments []Segment
	Score    float64
}

// A Segment is one unit of an Alignment.
type Segment struct {
	First, Last int     // frames, both included
	Score       float64 // mean over the frames
	Label       string  // the model's name; empty for a word
}

// Segments returns the alignment by unit, or nil if the sentence has none.
func (s *Sentence) Segments(unit Unit) []Segment {
	for _, a := range s.Alignments {
		if a.Unit == unit {
			return a.Segments
		}
	}
	return nil
}
