package wer

import (
	"strings"
	"unicode/utf8"
)

// Counts are the errors in one utterance, or in several added up.
type Counts struct {
	Words           int `json:"words"` // in the reference
	Substitutions   int `json:"substitutions"`
	Deletions       int `json:"deletions"`
	Insertions      int `json:"insertions"`
	Sentences       int `json:"sentences"`
	WrongSentences  int `json:"wrong_sentences"`
	Characters      int `json:"-"` // in the reference, spaces included; 0 unless asked for
	CharacterErrors int `json:"-"`
}

// Errors returns the number of word errors.
func (c Counts) Errors() int { return c.Substitutions + c.Deletions + c.Insertions }

func (c *Counts) add(other Counts) {
	c.Words += other.Words
	c.Substitutions += other.Substitutions
	c.Deletions += other.Deletions
	c.Insertions += other.Insertions
	c.Sentences += other.Sentences
	c.WrongSentences += other.WrongSentences
	c.Characters += other.Characters
	c.CharacterErrors += other.CharacterErrors
}

// rate divides errors by a length; against an empty reference each error counts as one.
func rate(errors, length int) float64 { return float64(errors) / float64(max(1, length)) }

// A counter counts errors, and keeps its buffers between utterances.
type counter struct {
	characters         bool // whether to count them too
	ref, hyp           []string
	refRunes, hypRunes []rune
	row                []cost
	distancer
}

func (c *counter) count(ref, hyp string) Counts {
	counts := Counts{Sentences: 1, Words: countWords(ref)}
	if c.characters {
		counts.Characters = utf8.RuneCountInString(ref)
	}
	if ref == hyp {
		return counts
	}
	c.ref, c.hyp = appendWords(c.ref[:0], ref), appendWords(c.hyp[:0], hyp)
	best, surplus := c.bestCost(trimCommon(c.ref, c.hyp)), len(c.hyp)-len(c.ref)
	counts.WrongSentences = 1
	counts.Substitutions = int(best % gap)
	counts.Deletions = (best.errors() - counts.Substitutions - surplus) / 2
	counts.Insertions = counts.Deletions + surplus
	if c.characters {
		counts.CharacterErrors = c.characterErrors(ref, hyp)
	}
	return counts
}

func countWords(text string) int { return strings.Count(text, " ") + min(1, len(text)) }

func (c *counter) bestCost(ref, hyp []string) (total cost) {
	const long = 64 // words; from here on it pays to find the number of errors first
	if min(len(ref), len(hyp)) < long {
		c.row = lastRow(c.row, ref, hyp, len(hyp)-len(ref), max(len(ref), len(hyp)))
		return c.row[len(hyp)]
	}
	c.pieces(ref, hyp, func(p piece) {
		c.row = lastRow(c.row, p.a, p.b, len(p.b)-len(p.a), p.errors)
		total += c.row[len(p.b)]
	})
	return total
}

func (c *counter) characterErrors(ref, hyp string) int {
	var highest rune
	decode := func(runes []rune, text string) []rune {
		for _, r := range text {
			runes, highest = append(runes, r), max(highest, r)
		}
		return runes
	}
	c.refRunes, c.hypRunes = decode(c.refRunes[:0], ref), decode(c.hypRunes[:0], hyp)
	return c.distance(c.refRunes, c.hypRunes, int(highest|0xfff)+1)
}
