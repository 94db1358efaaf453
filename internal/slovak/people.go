package slovak

import (
	"slices"
	"strings"

	"povel/internal/language"
)

// spokenTitles holds academic titles, with how a man and a woman are addressed by those that are said.
var spokenTitles = table(`ing=inžinier,inžinierka mudr=doktor,doktorka mddr=doktor,doktorka mvdr=doktor,doktorka
	judr=doktor,doktorka phdr=doktor,doktorka rndr=doktor,doktorka paeddr=doktor,doktorka pharmdr=doktor,doktorka
	thdr=doktor,doktorka dr=doktor,doktorka mgr=magister,magistra prof=profesor,profesorka doc=docent,docentka
	p=pán,pani bc= phd= csc= drsc= mba= arch= art= artd= mph= msc= dis=`)

var isLabel = set(`mobil mob mobile práca praca robota domov doma dom pevná pevna linka služobný sluzobny služobné sluzobne
	súkromný sukromny súkromné firemný firemny firemné kancelária kancelaria nový novy nové nove starý stary staré číslo cislo
	work home office new old tel telefón telefon ml st mladší starší orange telekom sk cz`)

// spokenLabels holds how a driver names the number that a label stands for.
var spokenLabels = table(`mobil=na_mobil mob=na_mobil mobile=na_mobil praca=do_práce,do_roboty robota=do_roboty,do_práce
	work=do_práce,do_roboty office=do_kancelárie,do_práce kancelaria=do_kancelárie,do_práce doma=domov domov=domov dom=domov
	home=domov pevna=na_pevnú_linku,domov sluzobny=na_služobný,do_práce sluzobne=na_služobný,do_práce firemny=na_služobný,do_práce
	firemne=na_služobný,do_práce sukromny=na_súkromný sukromne=na_súkromný`)

// spokenLabel returns the ways to say the person's label after a verb of calling, or nil.
func (p person) spokenLabel() []string {
	if len(p.label) == 0 || slices.ContainsFunc(p.label, func(w word) bool { return !isLabel(w.text) }) {
		return nil
	}
	return spokenLabels(language.Fold(p.label[0].text))
}

// A person is a phone book entry taken apart.
type person struct {
	title  []string // the spoken title of a man and of a woman
	name   []word   // the words that decline
	label  []word   // "mobil", "z práce", a number, anything in brackets
	gender gender
}

func parsePerson(words []word) person {
	var p person
	for i, w := range words {
		title := spokenTitles(w.text)
		switch {
		case title != nil && len(words) > 1 && (w.text != "p" || i == 0):
			if p.title == nil && len(title) == 2 {
				p.title = title
			}
		case len(p.name) > 0 && (len(p.label) > 0 && !p.label[len(p.label)-1].aside || w.aside || w.number || isPreposition(w.text) ||
			isLabel(w.text) && (len(p.name) > 1 || !endsIn(language.Fold(w.text), "novy", "stary") || givenGender(p.name[0].text) == unknownGender)):
			p.label = append(p.label, w)
		default:
			p.name = append(p.name, w)
		}
	}
	if len(p.name) == 0 {
		p = person{name: words}
	}
	p.gender = personGender(p.name)
	return p
}

// personGender goes by a woman's surname, then by a known first name or role, then by the last letters.
func personGender(name []word) gender {
	if slices.ContainsFunc(name, func(w word) bool { return isWomansSurname(w.text) }) {
		return feminineGender
	}
	for _, w := range name {
		if g := givenGender(w.text); g != unknownGender {
			return g
		}
	}
	if slices.ContainsFunc(name, func(w word) bool { return !endsIn(w.text, "a") && !w.number }) {
		return animateGender
	}
	if len(name) > 1 {
		return feminineGender
	}
	return unknownGender
}

// isForeignGuess tells whether the name is spelled in a foreign way and nothing in it shows the sex.
func (p person) isForeignGuess() bool {
	return slices.ContainsFunc(p.name, func(w word) bool { return looksForeign(w.text) }) &&
		!slices.ContainsFunc(p.name, func(w word) bool { return isWomansSurname(w.text) || givenGender(w.text) != unknownGender })
}

// looksForeign tells a name that is not spelled as Slovak ones are.
func looksForeign(name string) bool {
	previous := '^'
	for _, r := range name {
		if r == previous || strings.ContainsRune("qwxöüőűłśźżńøèàçñ", r) {
			return true
		}
		previous = r
	}
	return endsIn(name, "e", "i", "u", "ó", "é", "ly", "ah") || slices.ContainsFunc([]string{"sz", "cs", "zs", "gy", "th", "sh", "ph", "ng", "ou"},
		func(group string) bool { return strings.Contains(name, group) })
}

func isWomansSurname(text string) bool {
	return endsIn(text, "á") || endsIn(text, "ova") && len(text) > 5
}

// declineWord declines one word of a person's name.
func (p person) declineWord(w word) paradigm {
	text, g := w.text, p.gender
	if role := roleGender(text); role != unknownGender && (len(p.name) == 1 || text == p.name[0].text) {
		g = role
	}
	switch known := givenGender(text); {
	case w.number, w.capitals && known == unknownGender, !hasSyllable(text), len(text) < 3:
		return fixed(text)
	case g == unknownGender: // Varga or Mirela
		return feminineNoun(text).or(man(text))
	case g == feminineGender && known == unknownGender && endsIn(text, "a") && isAttribute(text) && !isWomansSurname(text): // Čierna
		return agreeing(text, g).or(feminineNoun(text))
	}
	return declineAs(text, g)
}

func (p person) declineName() []paradigm {
	parts := make([]paradigm, len(p.name), len(p.name)+1)
	for i, w := range p.name {
		parts[i] = p.declineWord(w)
	}
	return parts
}

func (l *nameList) addPerson(words []word) {
	if isFirm(words) {
		l.addFirm(words)
		return
	}
	p := parsePerson(words)
	restored := restore(p.name, p.restoreWord)
	if restored == nil {
		l.addPersonAsSpelled(p)
	} else {
		parts := p.declineName()
		l.add(false, append(parts, unchanged(p.label))...)
		for i, w := range p.name {
			if w != restored[i] {
				l.add(true, parts[i])
			}
		}
		before := len(*l)
		p.name = restored
		l.addPersonAsSpelled(p)
		l.markAltered(before)
	}
	if spelled := spellCapitals(p.name); spelled != nil && givenGender(p.name[0].text) == unknownGender {
		l.add(false, unchanged(spelled), unchanged(p.label))
	}
	if p.isForeignGuess() && len(p.name) > 1 && p.gender == animateGender { // perhaps a woman after all
		p.gender = feminineGender
		l.addPersonAsSpelled(p)
	}
	for i := range *l {
		(*l)[i].Close = len(p.name) == 1 && roleGender(p.name[0].text) != unknownGender
	}
	for _, label := range p.spokenLabel() {
		*l = append(*l, language.Name{Text: label, Label: true})
	}
}

func (l *nameList) addPersonAsSpelled(p person) {
	parts, label, n := p.declineName(), unchanged(p.label), len(p.name)
	// Without its label or its only other word, the title, a name may fit other entries too.
	shortened := len(p.label) > 0 || n == 1 && p.title != nil
	if len(p.label) > 0 {
		l.add(false, append(parts, label)...)
	}
	given := slices.IndexFunc(p.name, func(w word) bool { return givenGender(w.text) != unknownGender })
	surname, before := n-1, len(*l)
	l.add(shortened, parts...)
	if given == surname && n > 1 {
		l.markRare(before)
	}
	if given == surname {
		surname = 0
	}
	if p.title != nil {
		l.add(n > 1, p.declineTitle(), parts[surname])
	}
	if given < 0 { // perhaps a firm
		whole := slices.Concat(p.name, p.label)
		if !isWomansSurname(p.name[n-1].text) && p.title == nil {
			l.add(false, nounPhrase(whole)...)
			l.add(n > 1 || shortened, nounPhrase(p.name[:1])...)
		}
	} else if n > 1 && roleGender(p.name[0].text) != unknownGender { // Babka Košice
		l.add(shortened, parts[0], unchanged(p.name[1:]))
	}
	const mostWords = 4
	if n > 1 && n <= mostWords {
		l.addParts(p, parts, given, shortened)
	}
	if given >= 0 {
		l.addPetNames(p, parts, given, surname)
		l.addWithOva(p, parts, given, surname)
	}
}

func (p person) declineTitle() paradigm {
	if p.gender == feminineGender {
		return declineAs(p.title[1], feminineGender)
	}
	return declineAs(p.title[0], animateGender)
}

// declineAs declines a word that names a man or a woman.
func declineAs(text string, g gender) paradigm {
	switch {
	case text == "pani":
		return decline("", "", irregularNouns(text)[0])
	case g == animateGender:
		return man(text)
	case isWomansSurname(text):
		return agreeing(text, feminineGender)
	case endsIn(text, "a"):
		return feminineNoun(text)
	}
	return fixed(text) // Ingrid, Zuzana Šimko
}

// addParts adds the other order of a name, and its words alone and in pairs.
func (l *nameList) addParts(p person, parts []paradigm, given int, shortened bool) {
	n, before := len(parts), len(*l)
	if given == n-1 {
		l.add(shortened, slices.Concat(parts[n-1:], parts[:n-1])...)
	} else {
		l.add(shortened, slices.Concat(parts[1:], parts[:1])...)
		l.markRare(before)
	}
	l.markAltered(before)
	for i, w := range p.name {
		if len(w.text) < 3 || among(w.text, "pán", "pani") {
			continue
		}
		l.add(true, parts[i])
		if n > 2 && given >= 0 && i != given {
			l.add(true, parts[given], parts[i])
		}
	}
}

// addPetNames adds Peťo for Peter and mamka for Mama, and the commonest of them with the surname or label.
func (l *nameList) addPetNames(p person, parts []paradigm, given, surname int) {
	withRest := true
	for _, pet := range namesakes(p.name[given].text) {
		if pet == p.name[given].text {
			continue
		}
		declined := declineAs(pet, givenGender(p.name[given].text))
		l.add(true, declined)
		if withRest && surname != given {
			l.add(true, declined, parts[surname])
		} else if withRest && len(p.label) > 0 {
			l.add(true, declined, unchanged(p.label))
		}
		withRest = false
	}
}

// addWithOva adds "Szabóovej" for a woman whose surname is written without that ending.
func (l *nameList) addWithOva(p person, parts []paradigm, given, surname int) {
	text := p.name[surname].text
	if p.gender != feminineGender || surname == given || roleGender(p.name[given].text) != unknownGender || endsIn(text, "a", "á") {
		return
	}
	declined := agreeing(strings.TrimSuffix(text, "o")+"ová", feminineGender)
	l.add(true, declined)
	l.add(true, parts[given], declined)
}

var isFirmWord = set(`autoservis pneuservis servis pizzeria pizza taxi taxisluzba banka sporitelna poistovna skola skolka
	lekaren nemocnica poliklinika ambulancia hotel penzion restauracia kaviaren firma policia urad posta recepcia ustredna
	kancelaria praca robota domov dom chata obchod sklad kadernictvo salon autoumyvaren odtahovka zachranka hasici
	infolinka linka poruchy asistencia sluzba sluzby centrum dispecing vratnica`)

// isFirm tells whether an entry names a firm or a place, not a person.
func isFirm(words []word) bool {
	for i, w := range words {
		if text := language.Fold(w.text); isFirmWord(text) && (i == 0 || !isLabel(text) && !w.aside) {
			return true
		}
		if givenGender(w.text) != unknownGender || isPreposition(w.text) {
			return false
		}
	}
	return false
}

// addFirm adds "do autoservisu Novák", and "Novákovi" for those who call its owner.
func (l *nameList) addFirm(words []word) {
	l.add(false, nounPhrase(words)...)
	l.add(false, unchanged(words))
	if spelled := spellCapitals(words); spelled != nil {
		l.add(false, unchanged(spelled))
	}
	for i, w := range words {
		switch {
		case isFirmWord(language.Fold(w.text)):
			l.add(true, nounPhrase(words[i:i+1])...)
			if i > 0 {
				l.add(false, unchanged(words[:i]), place(w.text, unknownGender), unchanged(words[i+1:]))
			}
		case i > 0 && !w.number && len(w.text) > 3 && isFirmWord(language.Fold(words[i-1].text)):
			l.add(true, parsePerson(words[i:i+1]).declineName()...)
		}
	}
}
