// Package povel turns spoken or typed Slovak into commands for a car's devices.
//
// New compiles dictionaries into an Engine, which does not change and is safe
// for concurrent use. Each source of audio takes its own Listener.
package povel

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"

	"povel/asr"
	"povel/asr/network"
	"povel/dictionaries"
	"povel/grammars"
	"povel/internal/language"
	"povel/internal/slovak"
	"povel/lm"
)

// SampleRate is the rate, in hertz, of the mono audio that a Listener takes.
const SampleRate = asr.SampleRate

// Options says what an Engine understands. The zero value gives the stock
// devices, empty lists and the built-in recogniser.
type Options struct {
	Dictionaries []string            // device files, or folders of them, added to the stock ones
	Lists        string              // a folder of run-time lists, such as contact.txt
	Files        map[string][]byte   // more device files (.yaml), and lists (.txt) that replace the folder's: contents by path
	Entries      map[string][]string // further entries, by the list's name
	Without      []string            // what this car lacks: device, device.action or device.slot=value

	// At most one of these two replaces the dictionaries' vocabulary.
	Words string    // a file: each utterance is one of its lines
	LM    *lm.Model // utterances are transcribed with this model's words alone

	Engine string // "builtin", the default, or "julius"
	Julius string // for that engine, the program's path or the address of one that runs
	AM     string // for the built-in engine, weights that the recipe made, or a model in ONNX: its folder or its name on the hub

	Network *network.Model // in place of AM, a model that several engines share

	// Merge makes Adapted merge a driver's habits into the language model, where it otherwise interpolates.
	Merge bool

	// MinConfidence is the least confidence at which a command fires, from 0 to 1.
	// Zero chooses the engine's default.
	MinConfidence float64
}

// An Engine is dictionaries and lists, compiled.
type Engine struct {
	options Options
	grammar *grammars.Grammar
	doubts  []error // about the lists' files
	outside bool    // the acoustic model is in ONNX
	// Typed text needs none of these, so the first Listener builds them.
	network func() (*network.Model, error)
	task    func() (*task, error)
	backend func() (*backend, error)
}

// New loads and compiles what the options name. Its error lists every fault
// found, each with its file and line.
func New(o Options) (*Engine, error) {
	switch {
	case o.Words != "" && o.LM != nil:
		return nil, errors.New("a word list and a language model exclude each other")
	case !(o.MinConfidence >= 0 && o.MinConfidence <= 1):
		return nil, fmt.Errorf("the least confidence is from 0 to 1, not %v", o.MinConfidence)
	}
	o.Engine = cmp.Or(o.Engine, "builtin")
	if backends()[o.Engine] == nil {
		return nil, fmt.Errorf("there is no engine %q; choose builtin or julius", o.Engine)
	}
	set, err := dictionaries.LoadWith(o.Files, o.Dictionaries...)
	if err != nil {
		return nil, err
	}
	lists, doubts, err := set.LoadLists(o.Lists, o.Files, o.Entries)
	if err != nil {
		return nil, err
	}
	e := &Engine{options: o, doubts: doubts}
	lang, err := e.fitModel(cmp.Or[language.Language](set.Language, slovak.Language{}))
	if err != nil {
		return nil, err
	}
	if e.grammar, err = grammars.Compile(set, lists, lang, o.Without...); err != nil {
		return nil, err
	}
	e.task = sync.OnceValues(e.newTask)
	e.backend = sync.OnceValues(e.openBackend)
	return e, nil
}

func (e *Engine) openBackend() (*backend, error) {
	t, err := e.task()
	if err != nil {
		return nil, err
	}
	return backends()[e.options.Engine](e, t)
}

// Grammar returns the compiled dictionaries.
func (e *Engine) Grammar() *grammars.Grammar { return e.grammar }

// Warnings names what New went on in spite of: list entries that were left out,
// and added wordings that collide with others, which then fire nothing.
func (e *Engine) Warnings() []error {
	return slices.Concat(e.doubts, e.grammar.Warnings(), e.grammar.Collisions(grammars.AddedFiles))
}

// Parse finds the commands in typed text.
func (e *Engine) Parse(text string) Result {
	r := e.result(e.grammar.Parse(grammars.Split(text)))
	r.Text, r.Confidence = text, 1
	return r
}
