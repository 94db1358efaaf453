package alphabet

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/agnivade/levenshtein"

	"povel/internal/shared"
	"povel/internal/slovak"
)

func TestLetters(t *testing.T) {
	lang, units, err := Fit(slovak.Language{}, strings.Fields("A Á B C D E I K O P R U V"))
	if err != nil || !slices.Equal(units["á"], []string{"Á"}) {
		t.Fatal(units, err)
	}
	for text, want := range map[string]string{
		"rádio":    "[[r á d i o]]",
		"Európa 2": "[[e u r o p a d v a]]",
		"d'ar":     "[[d a r]]",
		"fax":      "[]",
		"!":        "[]",
	} {
		if got := fmt.Sprint(lang.Pronounce(text)); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestOwnPhonesStayAsTheyAre(t *testing.T) {
	phones := slovak.Language{}.Phones()
	_, units, err := Fit(slovak.Language{}, phones)
	if err != nil || len(units) != len(phones) || !slices.Equal(units["ch"], []string{"ch"}) {
		t.Error(units, err)
	}
}

func TestMissingPhonesAreNamed(t *testing.T) {
	if _, _, err := Fit(slovak.Language{}, strings.Fields("ʃ ʒ a ɛ ɪ ɔ ʊ p b t d k ɡ f v s z x m n l j")); err == nil || !strings.HasSuffix(err.Error(), "phones r") {
		t.Error(err)
	}
}

// Models of many languages learn their phones from espeak-ng.
func TestEspeaksSlovakComesOutAsOurs(t *testing.T) {
	text := "zapni rádio otvor okno zvýš hlasitosť naviguj do žiliny zavolaj mame cesta džem medza chlad čas ďalej kôň piatok ľad päť vŕba gombík"
	out, err := exec.Command(shared.Program(t, "espeak-ng"), "-q", "-v", "sk", "--ipa", "--sep=_", strings.ReplaceAll(text, " ", ". ")).Output()
	if err != nil {
		t.Fatal(err)
	}
	phones := slovak.Language{}.Phones()
	symbolsOf := func(s string) []string { return strings.Fields(strings.ReplaceAll(s, "_", " ")) }
	_, units, err := Fit(slovak.Language{}, symbolsOf(string(out)+" f"))
	if err != nil {
		t.Fatal(err)
	}
	var theirs, ours []rune
	for _, symbol := range symbolsOf(string(out)) {
		theirs = append(theirs, 'A'+rune(slices.IndexFunc(phones, func(p string) bool { return slices.Contains(units[p], symbol) })))
	}
	for word := range strings.FieldsSeq(text) {
		for _, phone := range (slovak.Language{}).Pronounce(word)[0] {
			ours = append(ours, 'A'+rune(slices.Index(phones, phone)))
		}
	}
	if differ := levenshtein.ComputeDistance(string(theirs), string(ours)); differ > len(ours)/10 {
		t.Errorf("%d of %d phones differ in\n%s", differ, len(ours), out)
	}
}
