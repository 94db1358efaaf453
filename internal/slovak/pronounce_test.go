package slovak

import (
	"strings"
	"testing"

	"povel/internal/shared"
	"povel/internal/textfile"
)

var sk Language

// sharedLines returns the lines of a file of outside Slovak data.
func sharedLines(tb testing.TB, name string) (lines []string) {
	tb.Helper()
	err := textfile.ScanFile(shared.Path(tb, "slovak/"+name), func(_ int, line []byte) error {
		lines = append(lines, string(line))
		return nil
	})
	if err != nil {
		tb.Fatal(err)
	}
	return lines
}

// The reference is written unevenly, so both sides are merged as its notes
// say: ɔ/o, ɛ/e, l/ɫ/ʎ, v/ʋ/w/u̯ and vowel length. The rest is only notation.
func TestPronounceAgainstWiktionary(t *testing.T) {
	fromIPA := strings.NewReplacer(
		"ɔ", "o", "ɛ", "e", "æ", "e", "ɫ", "l", "ʎ", "l", "ʋ", "v", "w", "v", "u̯", "v", "ʊ̯", "v", "ː", "", "i̯", "j", "ɪ̯", "j", "ɪ", "i",
		"ɡ", "g", "ɦ", "h", "ŋ", "n", "ɱ", "m", "̩", "", "t͡s", "ts", "d͡z", "dz", "t͡ʃ", "tʃ", "d͡ʒ", "dʒ", " ", "")
	toIPA := strings.NewReplacer(
		":", "", "w", "v", "ty", "c", "dy", "ɟ", "ny", "ɲ", "sh", "ʃ", "dzh", "dʒ", "zh", "ʒ", "ch", "tʃ", " ", "")
	references := map[string][]string{}
	for _, line := range sharedLines(t, "pronunciations.tsv") {
		word, ipa, _ := strings.Cut(line, "\t")
		references[word] = append(references[word], fromIPA.Replace(ipa))
	}
	right, anyRight := 0, 0
	for word, want := range references {
		for i, phones := range sk.Pronounce(word) {
			got := toIPA.Replace(strings.Join(phones, " "))
			if among(got, want...) {
				if anyRight++; i == 0 {
					right++
				}
				break
			}
			if i == 0 {
				t.Logf("%s: %s, reference %s", word, got, want)
			}
		}
	}
	t.Logf("of %d words, the first variant is right for %d and some variant for %d", len(references), right, anyRight)
	if right*100 < len(references)*90 {
		t.Error("the first variant is right for less than 90%")
	}
}
