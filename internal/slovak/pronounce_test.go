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

func variants(text string) (ways []string) {
	for _, phones := range sk.Pronounce(text) {
		ways = append(ways, strings.Join(phones, " "))
	}
	return ways
}

func TestFirstVariant(t *testing.T) {
	for text, want := range map[string]string{
		"deti": "dy e ty i", "deväť": "dy e v e ty", "stíš": "s ty i: sh", "otvorte": "o t v o r ty e", "teplota": "ty e p l o t a",
		"ten": "t e n", "teraz": "t e r a s", "jeden": "j e d e n", "vtedy": "f t e d i", "zadnej": "z a d n e j", "pekne": "p e k ny e",
		"telefóne": "t e l e f o: ny e", "ventilátor": "v e n t i l a: t o r", "rádio": "r a: d i o", "Martin": "m a r t i n",
		"temperatúra": "t e m p e r a t u: r a", "nefunguje": "ny e f u n g u j e", "navigácia": "n a v i g a: ts i a",
		"vpredu": "f p r e d u", "z Popradu": "s p o p r a d u", "k babke": "g b a p k e", "nalaď": "n a l a ty", "svet": "s v e t",
		"vlak ide": "v l a g i dy e", "vlak, ide": "v l a k i dy e", "k Petrovi": "k p e t r o v i", "k autu": "g a w t u",
		"Prešov": "p r e sh o w", "stlm": "s t l m", "kôň": "k w o ny", "piatok": "p j a t o k", "naučiť": "n a u ch i ty",
		"otcovi": "o ts o v i", "detský": "dy e ts k i:", "odznova": "o d z n o v a", "Prievidza": "p r j e v i dz a",
		"Tóthová": "t o: t o v a:", "Nagyová": "n a dy o v a:", "Szabó": "s a b o:", "Kovács": "k o v a: ch", "Müller": "m i l e r",
		"Schwarz": "sh v a r s", "schody": "s x o d i", "bluetooth": "b l u: t u: t", "Fun": "f a n", "USB": "u: e z b e:",
		"FM": "e f e m", "22": "d v a ts a dy d v a", "dvadsaťjeden": "d v a ts a ty j e d e n", "ra\u0301dio 😀": "r a: d i o",
		"neutrál": "n e w t r a: l", "neukazuj": "ny e u k a z u j", "nervy": "n e r v i", "materská": "m a ty e r s k a:",
		"vedel": "v e dy e l", "Bratislava": "b r a ty i s l a v a", "odmietni": "o d m j e t ny i", "vyhrievanie": "v i h r j e v a ny j e",
	} {
		if got := variants(text); len(got) == 0 || got[0] != want {
			t.Errorf("%s: got %q, want %q first", text, got, want)
		}
	}
}

func TestOtherVariants(t *testing.T) {
	for text, want := range map[string]string{
		"desať": "d e s a ty", "zapnite": "z a p n i t e", "v": "v", "od": "o d", "k": "g", "Prešov": "p r e sh o f",
		"štyridsať": "sh t i r i ts a ty", "päťdesiat": "p e dy e s j a t", "Otília": "o ty i: l i a",
	} {
		if got := variants(text); !among(want, got...) || len(got) > maxVariants {
			t.Errorf("%s: got %q, want %q among them", text, got, want)
		}
	}
	for _, text := range []string{"", " ", "?!", "😀", "ahoj мир"} {
		if got := variants(text); got != nil {
			t.Errorf("%q is said %q", text, got)
		}
	}
}
