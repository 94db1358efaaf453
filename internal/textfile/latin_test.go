package textfile

import (
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

func TestPlainLatinAgreesWithTheFullChecks(t *testing.T) {
	for _, before := range []string{"", "a", "ľadov", "ľadový", "sedemná"[:7], "sedemná"} {
		for pair := range 1 << 16 {
			text := before + string([]byte{byte(pair >> 8), byte(pair)})
			want := utf8.ValidString(text) && !strings.ContainsFunc(text, func(r rune) bool { return r >= 0x200 })
			if got := isPlainLatin([]byte(text)); got != want || got && !norm.NFC.IsNormalString(text) {
				t.Fatalf("%q: got %v", text, got)
			}
		}
	}
}
