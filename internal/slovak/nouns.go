package slovak

import (
	"fmt"
	"strings"
	"unicode"

	"povel/internal/language"
)

// Inflect returns every form of a one-word lemma. Where the rules cannot tell
// which of two endings a noun takes, both are given.
func (Language) Inflect(lemma string, part language.Part) ([]language.Form, error) {
	if lemma == "" || strings.ContainsFunc(lemma, func(r rune) bool { return !unicode.IsLower(r) }) {
		return nil, fmt.Errorf("%q is not one word in lower case", lemma)
	}
	switch part {
	case language.Verb:
		return conjugate(lemma)
	case language.Adjective:
		if pronounForms(lemma) == nil && !endsIn(lemma, "ý", "y", "í", "i", "á", "a", "é", "e", "ov", "in", "žiaden") {
			return nil, fmt.Errorf("%q does not end like an adjective", lemma)
		}
		return adjectiveForms(lemma), nil
	case language.Noun:
		return nounForms(lemma, guessGender(lemma)), nil
	case language.MasculineNoun:
		return nounForms(lemma, masculineGender), nil
	case language.FeminineNoun:
		return nounForms(lemma, feminineGender), nil
	case language.NeuterNoun:
		return nounForms(lemma, neuterGender), nil
	case language.PluralNoun:
		return nounForms(lemma, pluralGender), nil
	}
	return nil, fmt.Errorf("%q has no part of speech", lemma)
}

// irregularNouns holds all six cases, the singular and the plural together.
var irregularNouns = table(`
	dvere=dvere_dverí_dverám_dvere_dverách_dverami/dvermi
	deň=deň/dni_dňa/dní_dňu/dňom_deň/dni_dni/dňoch_dňom/dňami
	dieťa=dieťa/deti_dieťaťa/detí_dieťaťu/deťom_dieťa/deti_dieťati/deťoch_dieťaťom/deťmi
	dievča=dievča/dievčatá_dievčaťa/dievčat_dievčaťu/dievčatám_dievča/dievčatá_dievčati/dievčatách_dievčaťom/dievčatami
	človek=človek/ľudia_človeka/ľudí_človeku/ľuďom_človeka/ľudí_človeku/ľuďoch_človekom/ľuďmi
	pani=pani_pani/panej_pani/panej_pani/paniu_pani/panej_pani/paňou`)

var isFeminine = set(`pomoc noc moc vec obec pec ves soľ myseľ posteľ oceľ koľaj nádej tvár os krv cirkev jar zem loď odpoveď
	predpoveď reč tlač seč garáž nádrž výdrž dlaň daň zbraň sieň sieť pamäť púť niť smrť chuť štvrť čeľaď úroveň
	budapešť bukurešť viedeň plzeň olomouc břeclav sereď`)

func guessGender(noun string) gender {
	switch {
	case isFeminine(noun), endsIn(noun, "a", "á", "osť", "asť", "esť", "áreň", "iareň", "eseň", "izeň", "áž", "veď"):
		return feminineGender
	case endsIn(noun, "o", "ie", "um", "é", "dce", "nce", "ište", "pole", "more") && noun != "dátum":
		return neuterGender
	case endsIn(noun, "y", "e"):
		return pluralGender
	}
	return masculineGender
}

func isIndeclinable(noun string) bool {
	return !hasSyllable(noun) || endsIn(noun, "i", "u", "ú", "ó") || among(noun, "usb", "sms", "eko", "eta", "aux", "dab", "omv") ||
		!strings.ContainsFunc(chop(noun), unicode.IsLetter)
}

func nounForms(noun string, g gender) []language.Form {
	switch {
	case irregularNouns(noun) != nil:
		return forms(decline("", "", irregularNouns(noun)[0]))
	case endsIn(noun, "ý", "á", "é", "í", "úci", "iaci"):
		return forms(agreeing(noun, g), adjective(noun, pluralGender), adjective(noun, g).or(adjectivalPerson(noun, g)))
	case isIndeclinable(noun):
		return forms(fixed(noun))
	case g == feminineGender:
		return forms(feminineNoun(noun), femininePlural(noun))
	case g == neuterGender:
		return forms(neuterNoun(noun), neuterPlural(noun))
	case g == pluralGender:
		return forms(pluralNoun(noun))
	case isVowel(last(noun)):
		return forms(man(noun), decline(noun, chop(noun), "ovia ov om ov och ami"))
	case mayBePerson(noun):
		return forms(man(noun), men(noun), masculineNoun(noun), masculinePlural(noun))
	}
	return forms(masculineNoun(noun), masculinePlural(noun))
}

// adjectivalPerson gives a masculine noun such as cestujúci its accusative.
func adjectivalPerson(noun string, g gender) paradigm {
	if g != masculineGender {
		return paradigm{}
	}
	return adjective(noun, animateGender)
}

func mayBePerson(noun string) bool {
	return endsIn(noun, "teľ", "jazdec", "ér", "žier", "ár", "vodič", "ník", "ant", "ent") && noun != "volant" || roleGender(noun) == animateGender
}

var changedStems = table(`stôl=stol kôň=koň kôš=koš nôž=nož dvôr=dvor vôz=voz mráz=mraz vietor=vetr chlieb=chleb dážď=dažď
	pes=ps sen=sn ves=vs cukor=cukr uhol=uhl kotol=kotl uzol=uzl ocot=oct nájom=nájm príjem=príjm pojem=pojm
	záujem=záujm počet=počt účet=účt rozpočet=rozpočt výpočet=výpočt chrbát=chrbt kábel=kábl bicykel=bicykl
	motocykel=motocykl peter=petr pavol=pavl pavel=pavl alexander=alexandr demeter=demetr silvester=silvestr
	svokor=svokr švagor=švagr majster=majstr magister=magistr minister=ministr otec=otc zdeněk=zdeňk luděk=luďk karel=karl myseľ=mysľ cirkev=cirkv priemysel=priemysl zmysel=zmysl`)

var keepsVowel = set(`tok rok bok potok útok šok sok mok otrok nárok úrok výtok prítok prietok
	otok obrok bangkok vec pec plec hec jeleň koreň hrebeň prameň kameň jeseň zeleň kmeň tieň sieň`)

// obliqueNoun returns the stem that a noun ending in a consonant has before an ending.
func obliqueNoun(noun string) string {
	if stem := changedStems(noun); stem != nil {
		return stem[0]
	}
	before := chop(chop(noun))
	mobile := endsIn(noun, "ok", "ec", "eň", "meter", "liter", "filter", "íber", "ember", "óber")
	if !mobile || keepsVowel(noun) || endsIn(noun, "odtok", "blok", "krok", "skok") || isVowel(last(before)) || !hasSyllable(before+"k") {
		return noun
	}
	return before + string(last(noun))
}

func masculineNoun(noun string) paradigm {
	stem := obliqueNoun(noun)
	switch {
	case endsIn(noun, "izmus", "rytmus"):
		return decline(noun, strings.TrimSuffix(noun, "us"), "- u u - e om")
	case isSoft(stem):
		return decline(noun, stem, "- a u - i om")
	case isVelar(stem) && (stem != noun || endsIn(noun, "ík", "ik", "ák")):
		return decline(noun, stem, "- a/u u - u om")
	case isVelar(stem):
		return decline(noun, stem, "- u/a u - u om")
	case endsIn(noun, "ov", "ín"):
		return decline(noun, stem, "- a u - e om")
	case endsIn(noun, "in", "en", "ýn", "or", "ur"):
		return decline(noun, stem, "- a/u u - e om")
	case endsIn(noun, "el", "ál", "er", "ár", "iar", "ír", "ér"):
		return decline(noun, stem, "- a/u u - i/e om")
	}
	return decline(noun, stem, "- u/a u - e om")
}

// man declines a masculine noun or name of a person.
func man(noun string) paradigm {
	const endings = "- a ovi a ovi om"
	switch stem := chop(noun); {
	case endsIn(noun, "a"):
		return decline(noun, stem, "- u ovi u ovi om")
	case endsIn(noun, "o"):
		return decline(noun, stem, endings)
	case endsIn(noun, "ří"):
		return decline(noun, noun, "- ho mu ho m m")
	case endsIn(noun, "ý", "í", "sky", "cky", "úci"), endsIn(noun, "y") && endsLong(stem) && !endsIn(noun, "ány", "ély"):
		return agreeing(noun, animateGender)
	case endsIn(noun, "ó", "ő"): // Szabóovi, and Szabovi as many say
		return decline(noun, noun, endings).or(decline(noun, stem, endings))
	case endsIn(noun, "gy", "ay", "ey", "oy", "u", "ú"), noun == "mráz":
		return decline(noun, noun, endings)
	case isVowel(last(noun)): // Kuzmány, Tony, René
		return decline(noun, noun, "- ho mu ho m m")
	case changedStems(noun) != nil, endsIn(noun, "jazdec"):
		return decline(noun, obliqueNoun(noun), endings)
	case endsIn(noun, "ek") && !isVowel(last(chop(stem))) && noun != "marek":
		return decline(noun, noun, endings).or(decline(noun, chop(stem)+"k", endings))
	}
	return decline(noun, obliqueNoun(noun), endings).or(decline(noun, noun, endings))
}

// likeKost tells the feminine nouns with the genitive in -i from those with -e.
func likeKost(noun string) bool {
	return endsIn(noun, "sť", "šť", "moc") || among(noun, "noc", "vec", "ves", "soľ", "os", "krv", "cirkev", "jar", "reč", "pamäť", "smrť", "chuť")
}

func feminineNoun(noun string) paradigm {
	switch stem := chop(noun); {
	case !endsIn(noun, "a") && likeKost(noun):
		return decline(noun, obliqueNoun(noun), "- i i - i ou")
	case !endsIn(noun, "a"):
		return decline(noun, obliqueNoun(noun), "- e i - i ou")
	case isSoft(stem), endsIn(stem, "i"), noun == "večera":
		return decline(noun, stem, "- e i u i ou")
	case isVowel(last(stem)): // idea, Andrea
		return decline(noun, stem, "- y i u i ou")
	default:
		return decline(noun, stem, "- y e u e ou")
	}
}

func neuterNoun(noun string) paradigm {
	stem := strings.TrimSuffix(chop(noun), "u")
	switch {
	case endsIn(noun, "ie"):
		return decline(noun, chop(stem), "- =ia =iu - =í =ím")
	case endsIn(noun, "e"):
		return decline(noun, palatalize(stem), "- a u - i om")
	case !endsIn(noun, "o", "um"):
		return fixed(noun)
	case isVelar(stem), isVowel(last(stem)):
		return decline(noun, stem, "- a u - u om")
	}
	return decline(noun, stem, "- a u - e om")
}
