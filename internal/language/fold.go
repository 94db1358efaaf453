package language

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Fold drops diacritics, as people do when they type.
func Fold(text string) string {
	return strings.Map(func(r rune) rune {
		if r < utf8.RuneSelf {
			return r
		}
		var space [utf8.UTFMax]byte
		if parts := norm.NFD.Properties(utf8.AppendRune(space[:0], r)).Decomposition(); parts != nil {
			r, _ = utf8.DecodeRune(parts)
		} else if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, text)
}
