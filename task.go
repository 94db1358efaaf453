package povel

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"

	"povel/asr"
	"povel/dictionaries"
	"povel/grammars"
	"povel/lm"
)

// A task is what a recogniser is to hear.
type task struct {
	lexicon []asr.Entry
	model   *lm.Model // nil if each utterance is one entry
	open    bool      // speech may hold words that the lexicon lacks
}

func (e *Engine) newTask() (*task, error) {
	switch {
	case e.options.Words != "":
		return e.listTask(e.options.Words)
	case e.options.LM != nil:
		lexicon, err := e.LexiconOf(e.options.LM)
		return &task{lexicon: lexicon, model: e.options.LM}, err
	}
	classes := e.grammar.Classes()
	sample := drawSample(e.grammar, classes)
	model, err := sample.train()
	return &task{e.classLexicon(sample.weigh(classes)), model, true}, err
}

// Vocabulary returns what the recogniser listens for: its lexicon, and the
// language model over the lexicon's classes, which is nil for a word list.
func (e *Engine) Vocabulary() ([]asr.Entry, *lm.Model, error) {
	t, err := e.task()
	if err != nil {
		return nil, nil, err
	}
	return t.lexicon, t.model, nil
}

func (e *Engine) listTask(path string) (*task, error) {
	lines, err := dictionaries.ReadList(path)
	if err != nil {
		return nil, err
	}
	t := new(task)
	for _, line := range lines {
		before := len(t.lexicon)
		if t.lexicon = e.pronounce(t.lexicon, asr.Entry{Text: line.Text}); len(t.lexicon) == before {
			return nil, line.Errorf("cannot pronounce %q", line.Text)
		}
	}
	if t.lexicon == nil {
		return nil, fmt.Errorf("%s holds no words", path)
	}
	return t, nil
}

// LexiconOf pronounces the words of a language model. Those that cannot be said are left out.
func (e *Engine) LexiconOf(model *lm.Model) ([]asr.Entry, error) {
	var lexicon []asr.Entry
	for _, word := range model.Words() {
		if !strings.HasPrefix(word, "<") {
			lexicon = e.pronounce(lexicon, asr.Entry{Text: word})
		}
	}
	if lexicon == nil {
		return nil, fmt.Errorf("the language model has no word that can be pronounced")
	}
	return lexicon, nil
}

// classLexicon pronounces every member of the classes, on all cores: lists can be long.
func (e *Engine) classLexicon(classes []grammars.Class) []asr.Entry {
	var words []asr.Entry
	for _, c := range classes {
		total := 0.0
		for _, m := range c.Members {
			total += m.Weight
		}
		for _, m := range c.Members {
			words = append(words, asr.Entry{Text: m.Text, Class: c.Name, LogProb: float32(math.Log10(m.Weight / total))})
		}
	}
	parts := slices.Collect(slices.Chunk(words, 1+len(words)/runtime.GOMAXPROCS(0)))
	var wg sync.WaitGroup
	for i, part := range parts {
		wg.Go(func() {
			parts[i] = make([]asr.Entry, 0, 2*len(part))
			for _, word := range part {
				parts[i] = e.pronounce(parts[i], word)
			}
		})
	}
	wg.Wait()
	return slices.Concat(parts...)
}

// pronounce appends the entry once for each way to say it.
func (e *Engine) pronounce(lexicon []asr.Entry, entry asr.Entry) []asr.Entry {
	for _, entry.Phones = range e.grammar.Pronounce(strings.ToLower(entry.Text)) {
		lexicon = append(lexicon, entry)
	}
	return lexicon
}
