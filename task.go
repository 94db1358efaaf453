package povel

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"povel/asr"
	"povel/dictionaries"
	"povel/grammars"
	"povel/lm"
)

// A task is what a recogniser is to hear.
type task struct {
	grammar *grammars.Grammar // pronounces the entries that have no phones
	lexicon []asr.Entry
	model   *lm.Model // nil if each utterance is one entry
	open    bool      // speech may hold words that the lexicon lacks
}

func (e *Engine) newTask() (*task, error) {
	switch {
	case e.options.Words != "":
		return e.listTask(e.options.Words)
	case e.options.LM != nil:
		return e.modelTask(e.options.LM), e.options.LM.CheckUTF8()
	}
	classes := e.grammar.Classes()
	order, leastDrawn := 2, 0
	if e.outside {
		order, leastDrawn = outsideOrder, outsideDrawn
	}
	sample := drawSample(e.grammar, classes, leastDrawn)
	model, err := sample.train(order)
	return &task{e.grammar, classLexicon(sample.weigh(classes)), model, true}, err
}

// entries yields the lexicon with each way to say each entry. With long lists
// the phones take more memory than all else, so they are never all held at once.
func (t *task) entries() iter.Seq[asr.Entry] {
	return func(yield func(asr.Entry) bool) {
		for _, entry := range t.lexicon {
			ways := [][]string{entry.Phones}
			if entry.Phones == nil {
				ways = t.grammar.Pronounce(strings.ToLower(entry.Text))
			}
			for _, entry.Phones = range ways {
				if !yield(entry) {
					return
				}
			}
		}
	}
}

func (e *Engine) listTask(path string) (*task, error) {
	lines, err := dictionaries.ReadList(path)
	if err != nil {
		return nil, err
	}
	t := &task{grammar: e.grammar}
	for _, line := range lines {
		if e.grammar.Pronounce(strings.ToLower(line.Text)) == nil {
			return nil, line.Errorf("cannot pronounce %q", line.Text)
		}
		t.lexicon = append(t.lexicon, asr.Entry{Text: line.Text})
	}
	if t.lexicon == nil {
		return nil, fmt.Errorf("%s holds no words", path)
	}
	return t, nil
}

func (e *Engine) modelTask(model *lm.Model) *task {
	t := &task{grammar: e.grammar, model: model}
	for _, word := range model.Words() {
		if !strings.HasPrefix(word, "<") {
			t.lexicon = append(t.lexicon, asr.Entry{Text: word})
		}
	}
	return t
}

// LexiconOf pronounces the words of a language model. Those that cannot be said are left out.
func (e *Engine) LexiconOf(model *lm.Model) ([]asr.Entry, error) {
	lexicon := slices.Collect(e.modelTask(model).entries())
	if lexicon == nil {
		return nil, errors.New("the language model has no word that can be pronounced")
	}
	return lexicon, nil
}

func classLexicon(classes []grammars.Class) (lexicon []asr.Entry) {
	for _, c := range classes {
		total := 0.0
		for _, m := range c.Members {
			total += m.Weight
		}
		for _, m := range c.Members {
			lexicon = append(lexicon, asr.Entry{Text: m.Text, Class: c.Name, LogProb: float32(math.Log10(m.Weight / total))})
		}
	}
	return lexicon
}
