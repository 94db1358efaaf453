package setup

import (
	"cmp"
	"path/filepath"

	"povel/asr/juliusfile"
	"povel/internal/atomicfile"
)

// WritePairs is Write for the grammar "entry [entry]", in place of any model.
// Given that grammar as a trigram, Julius' first pass would not keep to it and the second would often fail.
func (l Language) WritePairs(dir string) (jconf string, err error) {
	if jconf, err = (Language{Entries: l.Entries}).Write(dir); err != nil {
		return "", err
	}
	const afterOneWord, word = 2, 2 // a state and a category of oneWord
	d := oneWord()
	closing := d.States[afterOneWord].Arcs[0]
	d.States[afterOneWord].Arcs = append(d.States[afterOneWord].Arcs, juliusfile.Arc{Category: word, To: len(d.States)})
	d.States = append(d.States, juliusfile.State{Arcs: []juliusfile.Arc{closing}})
	return jconf, cmp.Or(atomicfile.Write(filepath.Join(dir, "words.dfa"), d.Write), writeConfig(jconf, grammarOptions+sentenceOptions))
}
