package juliusfile

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"povel/internal/rawfile"
)

// The highest numbers that a DFA may name.
const (
	maxCategory = 1<<20 - 1
	maxState    = 1<<21 - 1
)

// A DFA is an automaton over word categories that starts in state 0. That of a
// .dfa file reads a sentence backwards; that of a .dfa.forward file, forwards.
// Like Julius, the reader lets a state have several arcs of one category.
type DFA struct {
	States []State
}

// A State is a place in a DFA.
type State struct {
	Accepts bool
	Arcs    []Arc
}

// An Arc takes one word of a category.
type Arc struct {
	Category int // the Name of the dictionary's entries
	To       int
}

// ReadDFA reads the .dfa file at path.
func ReadDFA(path string) (*DFA, error) { return read(path, rawfile.Words, ParseDFA) }

// ParseDFA reads a DFA, up to its end or a line DFAEND.
func ParseDFA(data []byte, name string) (*DFA, error) {
	d := new(DFA)
	ended, reached := false, 0
	err := rawfile.Lines(string(data), name, func(_ int, line string) error {
		if ended = ended || line == "DFAEND"; ended {
			return nil
		}
		from, arc, accepts, err := parseArc(line)
		if err != nil {
			return err
		}
		// Every state has a line, so a file cannot number more of them than it has bytes.
		if from >= len(data) || from > maxState || arc.Category > maxCategory {
			return fmt.Errorf("a state or category is out of range: the file is cut short, or has over %d states or %d categories", maxState, maxCategory)
		}
		d.States = append(d.States, make([]State, max(0, from+1-len(d.States)))...)
		s := &d.States[from]
		s.Accepts = s.Accepts || accepts
		if arc.Category >= 0 {
			s.Arcs, reached = append(s.Arcs, arc), max(reached, arc.To)
		}
		return nil
	})
	switch {
	case err != nil:
		return nil, err
	case !slices.ContainsFunc(d.States, func(s State) bool { return s.Accepts }):
		return nil, fmt.Errorf("%s: no state accepts; the file is cut short or is not a .dfa", name)
	case reached >= len(d.States):
		return nil, fmt.Errorf("%s: an arc leads to state %d, which has no line; the file may be cut short", name, reached)
	}
	return d, nil
}

func parseArc(line string) (from int, arc Arc, accepts bool, err error) {
	var values [4]int
	for i, base := range [4]int{10, 10, 10, 16} {
		var field string
		field, line = rawfile.Field(line)
		value, err := strconv.ParseInt(field, base, 33) // old compilers left any 32 bits in the flags
		if values[i] = int(value); err != nil {
			return 0, arc, false, errors.New("expected four numbers: state, category, next state and flags")
		}
	}
	from, arc = values[0], Arc{values[1], values[2]}
	if from < 0 || (arc.Category < 0) != (arc.To < 0) {
		return 0, arc, false, errors.New("a state or category is negative")
	}
	return from, arc, values[3]&1 != 0, nil
}

// Write writes the DFA as Julius reads it.
func (d *DFA) Write(w io.Writer) error {
	var text []byte
	for from, s := range d.States {
		accepts, arcs := 0, s.Arcs
		if s.Accepts {
			accepts = 1
		}
		if len(arcs) == 0 {
			arcs = []Arc{{-1, -1}}
		}
		for _, arc := range arcs {
			if arc == (Arc{}) {
				return errors.New("an arc of category 0 leads to state 0, and Julius would drop it")
			}
			text = fmt.Appendf(text, "%d %d %d %d 0\n", from, arc.Category, arc.To, accepts)
		}
	}
	_, err := w.Write(text)
	return err
}
