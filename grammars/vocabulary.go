package grammars

import (
	"maps"
	"strings"

	"povel/dictionaries"
	"povel/internal/language"
)

// maxForms bounds the vocabulary; the stock one has under a tenth of this.
const maxForms = 200_000

// A lexeme is a fixed word, or a lemma with all its forms.
type lexeme struct {
	dictionaries.Pos // where it first stands
	name             string
	part             language.Part
	forms            []language.Form
	opens            []*phrase // the phrases that start with it
}

// A sense is one thing that a spelled word can be.
type sense struct {
	lexeme  *lexeme
	mood    language.Mood
	negated bool
	asks    bool
}

// A vocabulary is the words of the dictionaries, inflected.
type vocabulary struct {
	lang        language.Language
	lexemes     []*lexeme
	byLemma     map[dictionaries.Word]*lexeme
	senses      map[string][]sense
	ownForms    map[string][]language.Form
	respellings map[string][]string
	faults      []error
	full        bool
}

func newVocabulary(set *dictionaries.Set, lang language.Language) *vocabulary {
	v := &vocabulary{
		lang:        lang,
		byLemma:     map[dictionaries.Word]*lexeme{},
		senses:      make(map[string][]sense, 1<<14),
		ownForms:    map[string][]language.Form{},
		respellings: map[string][]string{},
	}
	for _, f := range set.Files {
		maps.Copy(v.ownForms, f.Forms)
		maps.Copy(v.respellings, f.Pronounce)
	}
	return v
}

func (v *vocabulary) lexemeOf(w dictionaries.Word, at dictionaries.Pos) *lexeme {
	if l := v.byLemma[w]; l != nil {
		return l
	}
	l := &lexeme{Pos: at, name: w.Text, part: w.Part, forms: []language.Form{{Text: w.Text}}}
	if len(v.senses) > maxForms {
		if !v.full {
			v.full, v.faults = true, append(v.faults, at.Errorf("the dictionaries may have %d word forms in all", maxForms))
		}
		return l
	}
	if w.Part != 0 {
		l.name = w.Marked()
		if l.forms = v.ownForms[w.Text]; l.forms == nil {
			var err error
			if l.forms, err = v.lang.Inflect(w.Text, w.Part); err != nil {
				v.faults = append(v.faults, at.Errorf("%v; list its forms under \"forms\"", err))
			}
		}
	}
	for _, f := range l.forms {
		v.senses[f.Text] = append(v.senses[f.Text], sense{l, f.Mood, f.Negated, f.Asks})
	}
	v.byLemma[w] = l
	v.lexemes = append(v.lexemes, l)
	return l
}

// Pronounce returns the ways to say a word or phrase, as phones. A
// dictionary's respelling of a word goes before the language's rules.
func (v *vocabulary) Pronounce(text string) [][]string {
	count := 0
	for word := range strings.SplitSeq(text, " ") {
		count = max(count, len(v.respellings[word]))
	}
	if count == 0 {
		return v.lang.Pronounce(text)
	}
	var ways [][]string
	for i := range count {
		words := strings.Split(text, " ")
		for j, word := range words {
			if spellings := v.respellings[word]; len(spellings) > 0 {
				words[j] = spellings[i%len(spellings)]
			}
		}
		ways = append(ways, v.lang.Pronounce(strings.Join(words, " "))...)
	}
	return ways
}
