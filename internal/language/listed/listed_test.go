package listed

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"povel/internal/language"
)

func english() *Language {
	l := &Language{Numerals: Numerals{Minus: []string{"minus"}, Point: []string{"point"}, And: []string{"and"}}}
	for i, word := range strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen") {
		l.Add(i, word)
	}
	for i, word := range strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety hundred") {
		l.Add(20+10*i, word)
	}
	l.Add(1000, "thousand")
	return l
}

func TestReadNumbers(t *testing.T) {
	for text, want := range map[string]string{
		"twenty one degrees":       "{21 2 false}",
		"one hundred and five":     "{105 4 false}",
		"one hundred and":          "{100 2 false}",
		"two and five":             "{2 1 false}",
		"ten five":                 "{10 1 false}",
		"twenty twenty":            "{20 1 false}",
		"minus three point five":   "{-3.5 4 false}",
		"ninety six point six now": "{96.6 4 false}",
		"21,5":                     "{21.5 1 false}",
	} {
		if got := english().ReadNumbers(strings.Fields(text)); len(got) == 0 || fmt.Sprint(got[0]) != want {
			t.Errorf("%s: got %v, want %s", text, got, want)
		}
	}
	if n, digits := english().ReadDigits(strings.Fields("zero nine zero five twenty one 007 now")); n != 7 || digits[0] != "090521007" {
		t.Error(n, digits)
	}
}

func TestWhatIsSaidIsReadBack(t *testing.T) {
	l, random := english(), rand.New(rand.NewPCG(1, 2))
	l.Add(21, "einundzwanzig")
	l.Add(200, "dvěstě")
	for i := range 5000 {
		value := float64(i)
		if i > 2500 {
			value = float64(random.IntN(2*MaxNumeral*10)-MaxNumeral*10) / 10
		}
		text := l.SayNumber(value)[0]
		words := strings.Fields(text)
		if got := l.ReadNumbers(words); strings.ContainsAny(text, "0123456789") || len(got) == 0 || got[0].Value != value || got[0].Length != len(words) {
			t.Fatalf("%v is said %q and read %v", value, text, got)
		}
	}
}

func TestLexicon(t *testing.T) {
	l := english()
	var err error
	l.Lexicon, err = ReadLexicon(strings.NewReader("\ufeff;;; old, but good\r\nROUTE  R UW T\r\nroute(2)\tR AW T # rarer\r\n\r\nsix S IH K S"), "en.dict")
	if got := fmt.Sprint(l.Pronounce("Route 6")); err != nil || got != "[[R UW T S IH K S] [R AW T S IH K S]]" {
		t.Error(got, err)
	}
	if names, err := l.Names("Route 7", language.Place); err == nil {
		t.Errorf("a word that the lexicon lacks gave %v", names)
	}
	for text, want := range map[string]string{
		"a AH\nword\n":                    "en.dict:2: expected a word and then its phones",
		"word;W ER D":                     "en.dict:1: expected a word and then its phones",
		"caf\xe9 K":                       "UTF-8",
		"":                                "empty",
		strings.Repeat("a AH\n", 500_001): "at most",
	} {
		if _, err := ReadLexicon(strings.NewReader(text), "en.dict"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzLanguage(f *testing.F) {
	f.Add("one W AH N\none(2) HH W AH N", "minus one point one 0,5")
	f.Fuzz(func(t *testing.T, lexicon, text string) {
		l, words := english(), strings.Fields(text)
		l.Lexicon, _ = ReadLexicon(strings.NewReader(lexicon), "fuzz")
		for _, phones := range l.Pronounce(text) {
			if len(phones) == 0 {
				t.Error("a pronunciation without phones")
			}
		}
		for _, n := range l.ReadNumbers(words) {
			if l.SayNumber(n.Value); n.Length < 1 || n.Length > len(words) {
				t.Errorf("a number of %d words", n.Length)
			}
		}
		l.ReadDigits(words)
	})
}
