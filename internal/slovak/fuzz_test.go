package slovak

import (
	"math/rand/v2"
	"strings"
	"testing"

	"povel/internal/language"
)

func FuzzText(f *testing.F) {
	for _, seed := range []string{"Ing. Ján Kováč (práca)", "Hlavná 12/A, Nové Mesto", "ísť", "sto dva a pol", "+421 0905", "Rádio 7", "ok", "p. 3."} {
		f.Add(seed)
	}
	f.Fuzz(checkText)
}

// Stems that are empty or all ending are what suffix rules trip over.
func TestScrapsOfWords(t *testing.T) {
	scraps := strings.Split("a,á,e,é,i,í,o,ô,u,y,ý,ia,ie,ok,ec,eň,ek,ov,ova,ce,any,k,r,l,ť,núť,ch,dz,n,ne,sk,j,ř,ß,İ,ǅ,"+
		" , , , ,Ing.,p.,Ján,mama,mobil,nad,rádio,FM,taxi,II,1.,0,12,sto,dve,nuly,krát,celá,plus,+,-,(,),/,😀,\u0301", ",")
	random := rand.New(rand.NewPCG(3, 4))
	for range 10000 {
		text := ""
		for range 1 + random.IntN(5) {
			text += scraps[random.IntN(len(scraps))]
		}
		checkText(t, text)
	}
}

// checkText gives any text to every method.
func checkText(t *testing.T, text string) {
	for kind := language.Person; kind <= language.Title; kind++ {
		if names, err := sk.Names(text, kind); err == nil {
			checkNames(t, text, names)
		}
		sk.Decline(text, kind, dat)
	}
	for part := language.Verb; part <= language.PluralNoun; part++ {
		if list, err := sk.Inflect(text, part); (err == nil) == (len(list) == 0) {
			t.Fatalf("part %d gives %v and %v", part, list, err)
		}
	}
	sk.Guess(text)
	sk.Pronounce(text)
	words := strings.Split(text, " ")
	for _, n := range sk.ReadNumbers(words) {
		if n.Length < 1 || n.Length > len(words) {
			t.Fatalf("read %+v", n)
		}
	}
	if length, readings := sk.ReadDigits(words); (length == 0) != (readings == nil) || len(readings) > maxDigitReadings {
		t.Fatalf("read %d words as %v", length, readings)
	}
}
