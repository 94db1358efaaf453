package slovak

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"povel/internal/language"
)

func readsAs(text string, want language.Number) bool {
	words := strings.Fields(text)
	want.Length = len(words)
	got := sk.ReadNumbers(words)
	return len(got) > 0 && got[0] == want
}

func TestNumbersAgainstNum2words(t *testing.T) {
	for _, line := range sharedLines(t, "numbers.tsv") {
		figure, spelled, _ := strings.Cut(line, "\t")
		value, _ := strconv.ParseFloat(figure, 64)
		if got := sk.SayNumber(value); got[0] != spelled {
			t.Errorf("%s is said %q, want %q", figure, got, spelled)
		}
		if !readsAs(spelled, language.Number{Value: value}) || !readsAs(language.Fold(spelled), language.Number{Value: value}) {
			t.Errorf("%s is read as %v", spelled, sk.ReadNumbers([]string{spelled}))
		}
	}
}

func TestWhatIsSaidReadsBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		value := float64(random.IntN(int(math.Pow10(1+random.IntN(9))))-5) / math.Pow10(random.IntN(3))
		ways := sk.SayNumber(value)
		if len(ways) == 0 {
			t.Fatalf("%v cannot be said", value)
		}
		for _, said := range ways {
			if !readsAs(said, language.Number{Value: value}) {
				t.Fatalf("%v: %q reads as %v", value, said, sk.ReadNumbers(strings.Fields(said)))
			}
		}
	}
}

func TestReadNumbers(t *testing.T) {
	for text, value := range map[string]float64{
		"nulu": 0, "jednu": 1, "dve": 2, "dvoch": 2, "piatich": 5, "dvadsiatich dvoch": 22, "dvojku": 2, "dvadsiatku": 20,
		"dvadsaťdvojku": 22, "stovku": 100, "pol": 0.5, "jeden a pol": 1.5, "tridsať a pol": 30.5, "21 a pol": 21.5,
		"deväťdesiat šesť celých šesť": 96.6, "sto štyri čiarka osem": 104.8, "stoštyri bodka osem": 104.8, "sto štyri osem": 104.8,
		"osemdesiatdeväť tri": 89.3, "dve celé nula päť": 2.05, "mínus dvadsať": -20, "104,8": 104.8, "104.8": 104.8, "-5": -5,
		"dvacať dva": 22, "devatnast": 19, "päťadvadsať": 25, "dve sto": 200, "stodvadsať": 120, "šesťdesiat": 60, "šestnásť": 16,
	} {
		if !readsAs(text, language.Number{Value: value}) {
			t.Errorf("%q reads as %v", text, sk.ReadNumbers(strings.Fields(text)))
		}
	}
	for text, value := range map[string]float64{"tretí": 3, "tretiu": 3, "prvého": 1, "siedmej": 7, "dvadsiaty piaty": 25, "3.": 3} {
		if !readsAs(text, language.Number{Value: value, Ordinal: true}) {
			t.Errorf("%q reads as %v", text, sk.ReadNumbers(strings.Fields(text)))
		}
	}
	for text, want := range map[string]string{
		"tridsať päť stupňov": "[{35 2 false} {30 1 false}]", "dva tri": "[{2 1 false}]", "dvadsať celých": "[{20 1 false}]",
		"": "[]", "mínus": "[]", "ste": "[]", "stop": "[]", "trochu": "[]", "1e5": "[]", "nan": "[]", "dvadva": "[]",
	} {
		if got := fmt.Sprint(sk.ReadNumbers(strings.Fields(text))); got != want {
			t.Errorf("%q reads as %s, want %s", text, got, want)
		}
	}
}

func TestReadDigits(t *testing.T) {
	for text, want := range map[string]string{
		"nula deväť nula päť prosím": "4 [0905]",
		"štyristo päťdesiat šesť":    "3 [456 40056 4506 400506]",
		"dvanásť tridsaťštyri":       "2 [1234]",
		"osem dve nuly":              "3 [800]",
		"dvakrát päť tri krát nula":  "5 [55000]",
		"plus štyri dva jeden":       "4 [+421]",
		"+421 0905 123-456":          "3 [+4210905123456]",
		"jeden plus dva":             "1 [1]",
		"plus":                       "0 []",
		"tretí":                      "0 []",
	} {
		if got := fmt.Sprint(sk.ReadDigits(strings.Fields(text))); got != want {
			t.Errorf("%q reads as %s, want %s", text, got, want)
		}
	}
	for text, want := range map[string][]string{
		"nula deväťsto päť stodvadsaťtri štyristo päťdesiat šesť": {"0905123456", "0900523456"},
		"nula deväťsto päťstodvadsaťtri štyristopäťdesiatšesť":    {"0900523456", "0905123456"},
	} {
		if _, got := sk.ReadDigits(strings.Fields(text)); len(got) < 2 || !slices.Equal(got[:2], want) {
			t.Errorf("%q reads as %v, want %v first", text, got, want)
		}
	}
	if _, readings := sk.ReadDigits(strings.Fields(strings.Repeat("sto dvadsať tri ", 1000))); len(readings) != maxDigitReadings {
		t.Errorf("a long string has %d readings", len(readings))
	}
}

func TestNumberWordsAreDistinctAndUnderstood(t *testing.T) {
	words := sk.NumberWords()
	if distinct := slices.Compact(slices.Sorted(slices.Values(words))); len(distinct) != len(words) || len(words) > 1200 {
		t.Errorf("%d words, %d distinct", len(words), len(distinct))
	}
	glue := set("a celá celé celých čiarka bodka mínus plus dvakrát trikrát")
	for _, word := range words {
		if sk.Pronounce(word) == nil || sk.ReadNumbers([]string{word}) == nil && !glue(word) {
			t.Errorf("%q cannot be said or read", word)
		}
	}
}

func TestAgree(t *testing.T) {
	forms := []string{"stupeň", "stupne", "stupňov", "stupňa"}
	for value, want := range map[float64]int{1: 0, -1: 0, 2: 1, 4: 1, 0: 2, 5: 2, 21: 2, 22: 2, 0.5: 3, 21.5: 3} {
		if got := sk.Agree(value, forms); got != forms[want] {
			t.Errorf("%v %s", value, got)
		}
	}
}
