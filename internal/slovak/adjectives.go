package slovak

import (
	"strings"

	"povel/internal/language"
)

// A gender is what an adjective agrees with.
type gender uint8

const (
	unknownGender gender = iota
	masculineGender
	feminineGender
	neuterGender
	pluralGender
	animateGender // masculine, of a person
)

var (
	hardEndings = [...]string{
		masculineGender: "ý ého ému ý om ým",
		feminineGender:  "á ej ej ú ej ou",
		neuterGender:    "é ého ému é om ým",
		pluralGender:    "é ých ým é ých ými",
		animateGender:   "ý ého ému ého om ým",
	}
	softEndings = [...]string{
		masculineGender: "í ieho iemu í om ím",
		feminineGender:  "ia ej ej iu ej ou",
		neuterGender:    "ie ieho iemu ie om ím",
		pluralGender:    "ie ích ím ie ích ími",
		animateGender:   "í ieho iemu ieho om ím",
	}
	possessiveEndings = [...]string{
		masculineGender: " ho mu  om =ým",
		feminineGender:  "a ej ej u ej ou",
		neuterGender:    "o ho mu o om =ým",
		pluralGender:    "e =ých =ým e =ých =ými",
		animateGender:   " ho mu ho om =ým",
	}
)

// pronouns holds the words that agree like adjectives but have endings of their own.
// Each has its cases in the masculine, feminine, neuter and plural.
var pronouns = table(`
	môj=môj_môjho_môjmu_môj/môjho_mojom_mojím,moja_mojej_mojej_moju_mojej_mojou,moje_môjho_môjmu_moje_mojom_mojím,moje/moji_mojich_mojim_moje_mojich_mojimi
	náš=náš_nášho_nášmu_náš/nášho_našom_naším,naša_našej_našej_našu_našej_našou,naše_nášho_nášmu_naše_našom_naším,naše/naši_našich_našim_naše_našich_našimi
	ten=ten_toho_tomu_ten/toho_tom_tým,tá_tej_tej_tú_tej_tou,to_toho_tomu_to_tom_tým,tie/tí_tých_tým_tie_tých_tými
	jeden=jeden_jedného_jednému_jeden/jedného_jednom_jedným,jedna_jednej_jednej_jednu_jednej_jednou,jedno_jedného_jednému_jedno_jednom_jedným,jedny/jedni_jedných_jedným_jedny_jedných_jednými
	všetok=všetok_všetkého_všetkému_všetok_všetkom_všetkým,všetka_všetkej_všetkej_všetku_všetkej_všetkou,všetko_všetkého_všetkému_všetko_všetkom_všetkým,všetky/všetci_všetkých_všetkým_všetky_všetkých_všetkými
	oba=oba/obaja_oboch_obom_oba_oboch_oboma,obe_oboch_obom_obe_oboch_oboma`)

// pronounForms returns the forms of a pronoun, or nil for another word.
func pronounForms(lemma string) []language.Form {
	model, respell := lemma, strings.NewReplacer()
	switch lemma {
	case "tvoj", "svoj":
		model, respell = "môj", strings.NewReplacer("môj", lemma, "moj", lemma)
	case "váš":
		model, respell = "náš", strings.NewReplacer("n", "v")
	case "tento", "tamten":
		model = "ten"
	case "všetky", "všetko", "všetci", "všetký":
		model = "všetok"
	case "obidva":
		model, respell = "oba", strings.NewReplacer("ob", "obidv")
	}
	var genders []paradigm
	for _, cases := range pronouns(model) {
		genders = append(genders, decline("", "", respell.Replace(cases)))
	}
	list := forms(genders...)
	if before, after, ok := strings.Cut(lemma, "ten"); ok {
		for i := range list {
			list[i].Text = strings.Replace(before+list[i].Text+after, "tohoto", "tohto", 1)
		}
	}
	return list
}

// splitAdjective returns the stem and the endings of an adjective in the nominative of any gender.
func splitAdjective(word string) (stem string, endings *[6]string) {
	stem = chop(word)
	switch {
	case endsIn(word, "ov", "in"):
		return word, &possessiveEndings
	case endsIn(word, "ova", "ovo", "ove") && !endsLong(stem), endsIn(word, "ino"):
		return stem, &possessiveEndings
	case endsIn(word, "ia", "ie"):
		return palatalize(chop(stem)), &softEndings
	case endsIn(word, "í", "i"), isSoft(stem):
		return palatalize(stem), &softEndings
	}
	return stem, &hardEndings
}

func adjective(word string, g gender) paradigm {
	stem, endings := splitAdjective(word)
	return decline(word, stem, endings[g])
}

// agreeing declines an adjective that already stands in gender g, and keeps its spelling.
func agreeing(word string, g gender) paradigm {
	p := adjective(word, g)
	if p[0][0] == p[3][0] {
		p[3][0] = word
	}
	p[0][0] = word
	return p
}

func adjectiveForms(lemma string) []language.Form {
	if list := pronounForms(lemma); list != nil {
		return list
	}
	if lemma == "žiaden" {
		return append([]language.Form{{Text: lemma, Case: language.Nominative | language.Accusative}}, adjectiveForms("žiadny")...)
	}
	var genders []paradigm
	for g := masculineGender; g <= animateGender; g++ {
		genders = append(genders, adjective(lemma, g))
	}
	stem, endings := splitAdjective(lemma)
	people := join(stem, "í")
	if endings == &possessiveEndings {
		people = stem + "i"
	}
	return forms(append(genders, paradigm{{people}, 3: genders[pluralGender-1][1]})...)
}
