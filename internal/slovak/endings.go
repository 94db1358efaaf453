package slovak

import (
	"math/bits"
	"slices"
	"strings"

	"povel/internal/language"
)

// A paradigm holds the spellings of each case, the likeliest first, in the order of language's cases.
type paradigm [6][]string

// in returns the likeliest spelling of one case.
func (p paradigm) in(c language.Case) string { return p[bits.TrailingZeros8(uint8(c))][0] }

// decline attaches endings to a stem. They are six, separated by blanks, with a
// slash between rivals; a hyphen stands for the lemma itself.
func decline(lemma, stem, endings string) (p paradigm) {
	spellings := make([]string, 0, 6+strings.Count(endings, "/"))
	c := 0
	for rivals := range strings.SplitSeq(endings, " ") {
		start := len(spellings)
		for ending := range strings.SplitSeq(rivals, "/") {
			if ending == "-" {
				spellings = append(spellings, lemma)
			} else {
				spellings = append(spellings, join(stem, ending))
			}
		}
		p[c] = slices.Clip(spellings[start:])
		c++
	}
	return p
}

// fixed is the paradigm of words that do not decline.
func fixed(text string) paradigm {
	only := []string{text}
	return paradigm{only, only, only, only, only, only}
}

// or adds the spellings of a rival paradigm.
func (p paradigm) or(rival paradigm) paradigm {
	for c := range p {
		for _, spelling := range rival[c] {
			if !slices.Contains(p[c], spelling) {
				p[c] = append(slices.Clip(p[c]), spelling)
			}
		}
	}
	return p
}

// join attaches an ending as spelling demands: a long ending is short after a
// long syllable, unless it is marked with =, and ď, ť, ň, ľ lose the caron before e and i.
func join(stem, ending string) string {
	ending, keepLong := strings.CutPrefix(ending, "=")
	head := first(ending)
	switch long := strings.IndexRune("áéíúý", head); {
	case keepLong:
	case long >= 0 && endsLong(stem):
		head = rune("aeiuy"[long/2])
		ending = string(head) + ending[2:]
	case beginsWith(ending, "ia", "ie", "iu") && (endsLong(stem) || endsIn(stem, "j")):
		ending = ending[1:]
		head = first(ending)
	}
	if (head == 'e' || head == 'i' || head == 'í') && endsIn(stem, "ď", "ť", "ň", "ľ") {
		return chop(stem) + language.Fold(stem[len(stem)-2:]) + ending
	}
	return stem + ending
}

// palatalize writes the caron that a final d, t, n or l has before e and i.
func palatalize(stem string) string {
	if at := strings.IndexRune("dtnl", last(stem)); at >= 0 {
		return chop(stem) + "ďťňľ"[2*at:2*at+2]
	}
	return stem
}

func isSoft(stem string) bool {
	return strings.ContainsRune("cčďjľňšťž", last(stem)) || endsIn(stem, "dz")
}

func isVelar(stem string) bool { return endsIn(stem, "k", "g", "h") }

// forms lists the spellings of paradigms once each, with all their cases.
func forms(paradigms ...paradigm) (list []language.Form) {
	for _, p := range paradigms {
		for c, spellings := range p {
			for _, text := range spellings {
				at := slices.IndexFunc(list, func(f language.Form) bool { return f.Text == text })
				if at < 0 {
					at, list = len(list), append(list, language.Form{Text: text})
				}
				list[at].Case |= 1 << c
			}
		}
	}
	return list
}
