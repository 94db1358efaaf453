package dictionaries

import (
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"povel/internal/language"
)

// Limits that keep matching quick.
const (
	maxPhraseWords = 8
	maxTerms       = 10
	maxSides       = 16   // of one term
	maxWordings    = 5000 // in all files
)

// marks holds what follows a lemma's slash, in the order of language.Part.
var marks = [...]string{"v", "a", "n", "nm", "nf", "nn", "np"}

// Marked returns a lemma as it is written, with its mark.
func (w Word) Marked() string { return w.Text + "/" + marks[w.Part-1] }

func (d decoder) grammaticalCase(n *yaml.Node, name string) language.Case {
	names := []string{"nominative", "genitive", "dative", "accusative", "locative", "instrumental"}
	i := slices.Index(names, strings.ToLower(name))
	if i < 0 {
		d.fault(n, "%q is no case; the cases are %s", name, strings.Join(names, ", "))
		return 0
	}
	return 1 << i
}

// String returns the phrase's words as they were written, without marks.
func (p Phrase) String() string {
	texts := make([]string, len(p.Words))
	for i, w := range p.Words {
		if texts[i] = w.Text; w.IsValue() {
			texts[i] = "$"
		}
	}
	return strings.Join(texts, " ")
}

func (d decoder) phrases(n *yaml.Node) []Phrase {
	var phrases []Phrase
	seen := map[string]bool{}
	for _, item := range items(n) {
		p, text := Phrase{Pos: d.at(item)}, strings.ToLower(d.text(item))
		if seen[text] {
			continue
		}
		seen[text] = true
		for field := range strings.FieldsSeq(text) {
			p.Words = append(p.Words, d.word(item, field))
		}
		if len(p.Words) > maxPhraseWords {
			d.fault(item, "a phrase may have %d words at most; separate phrases with commas inside [ ]", maxPhraseWords)
		}
		phrases = append(phrases, p)
	}
	if len(phrases) == 0 {
		d.fault(n, "the list is empty")
	}
	return phrases
}

// valuePhrases reads phrases that each say where a slot's value stands.
func (d decoder) valuePhrases(n *yaml.Node) []Phrase {
	phrases := d.phrases(n)
	for _, p := range phrases {
		if strings.Count(p.String(), "$") != 1 {
			d.found.add(p.Pos, "%q needs one $ where the value stands", p.String())
		}
	}
	return phrases
}

// word reads `okno`, `okno/n`, `$` or `$dative`.
func (d decoder) word(n *yaml.Node, field string) Word {
	if field == "$" {
		return Word{Cases: language.AnyCase}
	}
	if name, isValue := strings.CutPrefix(field, "$"); isValue {
		return Word{Cases: d.grammaticalCase(n, name)}
	}
	text, mark, marked := strings.Cut(strings.ReplaceAll(field, "’", "'"), "/")
	w := Word{Text: text, Part: language.Part(1 + slices.Index(marks[:], mark))}
	if marked && w.Part == 0 {
		d.fault(n, "%q has an unknown mark; the marks are /v, /a, /n, /nm, /nf, /nn and /np", field)
	}
	if slices.ContainsFunc(strings.Split(text, "'"), notLetters) {
		d.fault(n, "%q is not a word; use letters only, spell numbers out, and put a list inside [ ]", field)
	}
	return w
}

func notLetters(text string) bool {
	return text == "" || strings.ContainsFunc(text, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M) })
}

// wording reads terms such as `open|lower window $zone? $level=0`.
func (d decoder) wording(n *yaml.Node, complaint bool) *Wording {
	w := &Wording{Pos: d.at(n), Complaint: complaint, Implied: map[string]any{}}
	required := false
	for field := range strings.FieldsSeq(d.text(n)) {
		if slot, value, implied := strings.Cut(field, "="); implied {
			w.Implied[strings.TrimPrefix(slot, "$")] = value
			continue
		}
		names, optional := strings.CutSuffix(field, "?")
		w.Terms = append(w.Terms, Term{names: strings.Split(names, "|"), Optional: optional})
		if strings.Count(names, "|") >= maxSides {
			d.fault(n, "a term may name %d groups at most", maxSides)
		}
		required = required || !optional
	}
	if !required {
		d.fault(n, "a wording needs a term without ?")
	}
	if len(w.Terms) > maxTerms {
		d.fault(n, "a wording may have %d terms at most", maxTerms)
	}
	return w
}
