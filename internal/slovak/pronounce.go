package slovak

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const maxVariants = 4

// Pronounce returns up to four ways to say text, the standard one first. It
// takes any letter case; punctuation is a pause, and figures are read out.
func (Language) Pronounce(text string) [][]string {
	var usualSpace, otherSpace [64]sound
	text = strings.ToLower(norm.NFC.String(text))
	usual, hasOther := transcribe(usualSpace[:0], text, 0)
	if len(usual) == 0 {
		return nil
	}
	other := usual
	if hasOther {
		other, _ = transcribe(otherSpace[:0], text, 1)
	}

	var space [256]phone
	var variantSpace [maxVariants][]phone
	all, variants := space[:0], variantSpace[:0]
	for _, way := range [...]struct {
		sounds []sound
		style  style
	}{
		{usual, style{softFrom: likelySoft}},
		{usual, style{softFrom: neverSoft}},
		{other, style{softFrom: likelySoft}},
		{usual, style{softFrom: likelySoft, voicedEnd: true}},
		{other, style{softFrom: neverSoft}},
		{usual, style{softFrom: likelyHard}},
		{usual, style{softFrom: likelySoft, careful: true}},
	} {
		longer := speak(all, way.sounds, way.style)
		said := longer[len(all):]
		if len(variants) < maxVariants && !slices.ContainsFunc(variants, func(v []phone) bool { return slices.Equal(v, said) }) {
			all, variants = longer, append(variants, said)
		}
	}

	names, out := make([]string, 0, len(all)), make([][]string, len(variants))
	for i, variant := range variants {
		start := len(names)
		for _, p := range variant {
			names = append(names, phoneNames[p])
		}
		out[i] = slices.Clip(names[start:])
	}
	return out
}

// transcribe appends the sounds of text, taking for each word its usual (0) or
// its other (1) respelling, and tells whether any word has another. It returns
// no sounds if a word cannot be said.
func transcribe(out []sound, text string, choice int) (sounds []sound, hasOther bool) {
	for text != "" {
		token := nextToken(text)
		text = text[len(token):]
		said := token
		if ways := respell(token); ways != nil {
			said, hasOther = ways[min(choice, len(ways)-1)], hasOther || len(ways) > 1
		} else if !unicode.IsLetter(first(token)) {
			if strings.ContainsAny(token, ",.;:!?()") && len(out) > 0 {
				out[len(out)-1].edge = phraseEnd
			}
			continue
		}
		for word := range strings.SplitSeq(said, " ") {
			for piece := range strings.SplitSeq(word, "-") {
				var ok bool
				if out, ok = appendLetters(out, piece); !ok {
					return nil, false
				}
			}
			out[len(out)-1].edge = wordEnd
		}
	}
	if len(out) > 0 {
		out[len(out)-1].edge = phraseEnd
	}
	return out, hasOther
}

// nextToken returns the run of letters, the figure or the one other sign that text begins with.
func nextToken(text string) string {
	head := first(text)
	for at, r := range text {
		switch {
		case at == 0, unicode.IsLetter(head) && unicode.IsLetter(r), isDigit(head) && isDigit(r):
		case isDigit(head) && (r == ',' || r == '.') && isDigit(first(text[at+1:])) && !strings.ContainsAny(text[:at], ",."):
		default:
			return text[:at]
		}
	}
	return text
}
