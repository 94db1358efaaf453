// Package mkdfa compiles Julius' .grammar and .voca files, as its mkdfa.pl does.
//
// It takes every grammar in which no symbol contains itself with words on both
// sides, and writes the smallest automata.
package mkdfa

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"

	"povel/asr/juliusfile"
	"povel/internal/atomicfile"
	"povel/internal/textfile"
)

// Options leave out files that Compile would write.
type Options struct {
	KeepDict  bool // leave the .dict file as it is
	NoForward bool // write no .dfa.forward file, and remove an old one
}

// A Summary tells what Compile found and wrote.
type Summary struct {
	Rules, Categories, Words, States int
	Files                            []string
}

// Compile reads prefix.grammar and prefix.voca, and writes prefix.dfa, .term, .dict and .dfa.forward.
func Compile(prefix string, o Options) (Summary, error) {
	categories, err := readVocabulary(prefix + ".voca")
	if err != nil {
		return Summary{}, err
	}
	g, err := readGrammar(prefix+".grammar", categories)
	if err != nil {
		return Summary{}, err
	}
	backward, forward, err := compile(g)
	if err != nil {
		return Summary{}, err
	}
	if err := checkFilled(backward, categories, prefix+".voca"); err != nil && !o.KeepDict {
		return Summary{}, err
	}
	entries := dictionary(categories)
	s := Summary{Rules: g.size, Categories: len(categories), Words: len(entries), States: len(backward.arcs)}
	for _, file := range []struct {
		suffix string
		skip   bool
		write  func(io.Writer) error
	}{
		{".dict", o.KeepDict, func(w io.Writer) error { return juliusfile.WriteDict(w, entries) }},
		{".dfa", false, backward.dfa().Write},
		{".term", false, func(w io.Writer) error { return writeTerms(w, categories) }},
		{".dfa.forward", o.NoForward, forward.dfa().Write},
	} {
		if file.skip {
			continue
		}
		if err := atomicfile.Write(prefix+file.suffix, file.write); err != nil {
			return s, err
		}
		s.Files = append(s.Files, prefix+file.suffix)
	}
	if o.NoForward { // Julius would read a stale one with the new grammar
		if err := os.Remove(prefix + ".dfa.forward"); !errors.Is(err, fs.ErrNotExist) {
			return s, err
		}
	}
	return s, nil
}

// checkFilled finds a category that sentences need and that has no word, which Julius would refuse.
func checkFilled(a *automaton, categories []category, path string) error {
	for _, arcs := range a.arcs {
		for _, x := range arcs {
			if c := categories[x.category]; len(c.words) == 0 {
				return textfile.Errorf(path, c.line, "category %s has no word", c.name)
			}
		}
	}
	return nil
}

func dictionary(categories []category) (entries []juliusfile.Entry) {
	for i, c := range categories {
		for _, word := range c.words {
			entries = append(entries, juliusfile.Entry{Name: strconv.Itoa(i), Output: word[0], Phones: word[1:]})
		}
	}
	return entries
}

func writeTerms(w io.Writer, categories []category) error {
	for i, c := range categories {
		if _, err := fmt.Fprintf(w, "%d\t%s\n", i, c.name); err != nil {
			return err
		}
	}
	return nil
}

func (a *automaton) dfa() *juliusfile.DFA {
	// Julius drops an arc of category 0 into state 0, so such arcs lead to a copy of that state.
	twin, needsTwin := len(a.arcs), false
	d := &juliusfile.DFA{States: make([]juliusfile.State, len(a.arcs))}
	for state, arcs := range a.arcs {
		for _, x := range arcs {
			to := int(x.to)
			if x == (arc{}) {
				to, needsTwin = twin, true
			}
			d.States[state].Arcs = append(d.States[state].Arcs, juliusfile.Arc{Category: int(x.category), To: to})
		}
	}
	for _, state := range a.stops {
		d.States[state].Accepts = true
	}
	if needsTwin {
		d.States = append(d.States, d.States[0])
	}
	return d
}
