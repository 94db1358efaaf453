package slovak

import (
	"slices"

	"povel/internal/language"
)

// isGenericPlace holds nouns that name no place on their own, and are never adjectives.
var isGenericPlace = set(`mesto ves ulica cesta námestie nábrežie trieda chodník most dolina okres kraj sídlisko stanica
	nádražie letisko centrum park potok vrch hora hory voda pole schody záhrady predmestie rádio`)

func (l *nameList) addPlace(words []word) {
	l.addPlaceAsSpelled(words)
	if restored := restore(words, restorePlaceWord); restored != nil {
		before := len(*l)
		l.addPlaceAsSpelled(restored)
		l.markAltered(before)
	}
	if spelled := spellCapitals(words); spelled != nil {
		l.add(false, nounPhrase(spelled)...)
	}
}

func (l *nameList) addPlaceAsSpelled(words []word) {
	parts := nounPhrase(words)
	l.add(false, parts...)
	head, name := headLength(words), nameLength(words)
	if head == 0 {
		return
	}
	core := parts[:head]
	if rest := words[head:]; len(rest) > 0 && head == name {
		if second := rest[0]; second.after == '-' || second.after == '–' { // Šaštín-Stráže, Bratislava - Petržalka
			l.add(false, slices.Concat(core, nounPhrase(rest))...)
			l.add(true, nounPhrase(rest)...)
		} else if second.number && head == 1 && endsIn(words[0].text, "á", "ova", "ska") { // Hlavná 12
			l.add(false, core[0], feminineNoun("ulica"), unchanged(rest))
			l.add(true, core[0], feminineNoun("ulica"))
		}
	}
	if comma := slices.IndexFunc(words, func(w word) bool { return w.after == ',' }); comma > head {
		l.add(true, append(slices.Clip(core), unchanged(words[head:comma]))...)
	}
	if head < name {
		l.add(true, append(slices.Clip(core), unchanged(words[head:name]))...)
		return
	}
	for from := range head {
		if from < head-1 || !isGenericPlace(words[from].text) {
			l.add(true, core[from:]...)
		}
	}
}

// nameLength returns how many words stand before any tail: "nad Váhom", a house number, a district.
func nameLength(words []word) int {
	for i, w := range words {
		dated := w.number && endsIn(w.text, "ho") && i > 0
		if !dated && (w.number || isPreposition(w.text)) || i > 0 && (w.after != 0 || w.aside) {
			return i
		}
	}
	return len(words)
}

// headLength returns how many words decline: the first noun and all before it.
func headLength(words []word) int {
	name := nameLength(words)
	if name > 1 && isMansGenitive(words[0].text) {
		return 0
	}
	for i, w := range words[:name] {
		if !isAttribute(w.text) && !isGenitive(w.text) || i+1 < name && words[i+1].number {
			return i + 1
		}
	}
	return name
}

// isMansGenitive tells the first word of the street "Andreja Mráza".
func isMansGenitive(text string) bool {
	return endsIn(text, "a") && (givenGender(chop(text)) == animateGender && !isAttribute(text) || among(text, "pavla", "petra"))
}

// isGenitive tells the first word of "Komenského námestie".
func isGenitive(text string) bool {
	return endsIn(text, "ého", "eho", "yho", "iho", "ovej", "kej", "ých")
}

// isAttribute tells whether a word that stands before another is an adjective.
func isAttribute(text string) bool {
	stem := chop(text)
	switch {
	case isGenericPlace(text) || len(text) < 4:
		return false
	case endsIn(text, "ý", "á", "é", "í", "ov", "ova", "ovo", "ove", "ska", "ske", "sky", "cka", "cke", "cky", "šia", "šie", "čia", "čie", "cia"):
		return !endsIn(text, "ácia", "ícia")
	case endsIn(text, "a", "e", "y"):
		return endsLong(stem) && endsIn(stem, "n", "l", "r", "v", "tk", "zk", "dk") || isPlaceAdjective(language.Fold(stem))
	}
	return false
}

// attributeGender returns the gender that an adjective shows, given the noun after it.
func attributeGender(attribute, noun string) gender {
	switch {
	case endsIn(attribute, "á", "a"):
		return feminineGender
	case !endsIn(attribute, "é", "e", "o"):
		return masculineGender
	case endsIn(attribute, "o") || guessGender(noun) == neuterGender && !endsIn(noun, "ce", "ódie"):
		return neuterGender
	}
	return pluralGender
}

// nounPhrase returns a paradigm for each word that declines, and one for the rest.
func nounPhrase(words []word) []paradigm {
	head := headLength(words)
	parts := make([]paradigm, 0, head+1)
	if head > 0 {
		noun, g := words[head-1], unknownGender
		for _, w := range words[:head-1] {
			if isGenitive(w.text) {
				parts = append(parts, fixed(w.text))
			} else {
				g = attributeGender(w.text, noun.text)
				parts = append(parts, agreeing(w.text, g))
			}
		}
		if noun.capitals || noun.number {
			parts = append(parts, fixed(noun.text))
		} else {
			parts = append(parts, place(noun.text, g))
		}
	}
	return append(parts, unchanged(words[head:]))
}

var placeGenitives = table(`šahy=šiah čechy=čiech atény=atén helsinki=helsínk benátky=benátok alpy=álp drážďany=drážďan`)

// place declines one word of a place name, whose gender an adjective may have shown.
func place(name string, g gender) paradigm {
	p := placeByRule(name, g)
	if genitive := placeGenitives(name); genitive != nil {
		p[1] = genitive
	}
	return p
}

func placeByRule(name string, g gender) paradigm {
	stem := chop(name)
	isAdjective := endsIn(stem, "sk", "ck") && endsLong(stem) || endsIn(stem, "nsk", "vsk", "rsk")
	mayBeAdjective := endsLong(stem) && endsIn(stem, "n") || endsIn(stem, "sk", "či", "ši", "bi", "ži")
	switch {
	case isGenitive(name) || isIndeclinable(name):
		return fixed(name)
	case endsIn(name, "iská"):
		return pluralNoun(name)
	case endsIn(name, "á"), endsIn(name, "ova") && len(name) > 5, endsIn(name, "a") && isAdjective:
		return agreeing(name, feminineGender)
	case endsIn(name, "é") && g == pluralGender:
		return agreeing(name, pluralGender).or(agreeing(name, neuterGender))
	case endsIn(name, "é"), endsIn(name, "e") && isAdjective:
		return agreeing(name, neuterGender)
	case endsIn(name, "ý", "í"):
		return agreeing(name, masculineGender)
	case endsIn(name, "a") && mayBeAdjective:
		return agreeing(name, feminineGender).or(feminineNoun(name))
	case endsIn(name, "a") && endsLong(stem) && endsIn(stem, "l"): // Píla, Biela
		return feminineNoun(name).or(agreeing(name, feminineGender))
	case endsIn(name, "a"):
		return feminineNoun(name)
	case endsIn(name, "o", "um", "ie", "ište", "pole") && (g != pluralGender || endsIn(name, "o")):
		return neuterNoun(name)
	case endsIn(name, "e") && mayBeAdjective:
		return agreeing(name, neuterGender).or(pluralNoun(name))
	case endsIn(name, "e", "y"):
		return pluralNoun(name)
	case g == feminineGender, g == unknownGender && guessGender(name) == feminineGender:
		return feminineNoun(name)
	case g == unknownGender && endsIn(name, "ň", "ď", "ť", "ľ", "č"):
		return masculineNoun(name).or(feminineNoun(name))
	case givenGender(name) == animateGender, name == "potok":
		return paradigm{1: {obliqueNoun(name) + "a"}}.or(masculineNoun(name))
	case endsIn(name, "ek") && !isVowel(last(chop(stem))):
		return masculineNoun(name).or(decline(name, chop(stem)+"k", "- a/u u - u om"))
	}
	return masculineNoun(name)
}
