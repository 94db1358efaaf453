package povel

import (
	"cmp"
	"os"
	"path/filepath"

	"povel/internal/atomicfile"
	"povel/internal/julius/mkdfa"
	"povel/internal/julius/setup"
)

// ExportJulius writes a folder on which stock Julius recognises what the engine
// listens for. It returns the paths of two jconf files: one for the class
// n-gram with its decoy and garbage words, and one for the devices' grammars.
func (e *Engine) ExportJulius(dir string) (ngram, grammar string, err error) {
	t, err := e.task()
	if err != nil {
		return "", "", err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", "", err
	}
	if ngram, err = t.forJulius().Write(dir); err != nil {
		return "", "", err
	}
	const folder = "grammars"
	prefixes, err := e.ExportJuliusGrammars(filepath.Join(dir, folder))
	if err != nil {
		return "", "", err
	}
	for i, prefix := range prefixes {
		prefixes[i] = folder + "/" + filepath.Base(prefix)
	}
	grammar, err = setup.WriteGrammarConfig(dir, prefixes)
	return ngram, grammar, err
}

// ExportJuliusGrammars writes each device's commands into dir as Julius'
// .grammar and .voca files, and compiles them. It returns their paths without extensions.
func (e *Engine) ExportJuliusGrammars(dir string) (prefixes []string, err error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	for _, g := range e.grammar.Julius() {
		prefix := filepath.Join(dir, g.Device)
		if err := cmp.Or(atomicfile.WriteString(prefix+".grammar", g.Grammar), atomicfile.WriteString(prefix+".voca", g.Voca)); err != nil {
			return nil, err
		}
		// Julius 4.6 crashes when it has several grammars with forward automata.
		if _, err := mkdfa.Compile(prefix, mkdfa.Options{NoForward: true}); err != nil {
			return nil, err
		}
		prefixes = append(prefixes, prefix)
	}
	return prefixes, nil
}
