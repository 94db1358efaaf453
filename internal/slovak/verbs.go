package slovak

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"povel/internal/language"
)

// principalParts are the forms from which all others of a verb follow.
type principalParts struct {
	present    string // otvorí
	plural     string // otvoria
	imperative string // otvor; empty if there is none
	past       string // stiahol
	pastStem   string // stiahl-a
}

// irregularVerbs holds roots that take any prefix, each with its third persons,
// imperative, and past masculine and feminine. Trailing parts may be left to the rules.
var irregularVerbs = table(`
	dať=dá,dajú mať=má,majú vedieť=vie,vedia,vedz povedať=povie,povedia,povedz chcieť=chce,chcú,-
	jesť=je,jedia,jedz,jedol,jedla môcť=môže,môžu,-,mohol,mohla pomôcť=pomôže,pomôžu,pomôž,pomohol,pomohla
	musieť=musí,musia,- smieť=smie,smú,- rozumieť=rozumie,rozumejú znieť=znie,znejú vidieť=vidí,vidia
	stáť=stojí,stoja,stoj,stál,stála báť=bojí,boja,boj,bál,bála stať=stane,stanú spať=spí,spia
	ísť=íde,ídu,íď,išiel,išla prísť=príde,prídu,príď,prišiel,prišla jsť=jde,jdu,jdi,šiel,šla
	nájsť=nájde,nájdu,nájdi,našiel,našla zájsť=zájde,zájdu,zájdi,zašiel,zašla dôjsť=dôjde,dôjdu,dôjdi,došiel,došla
	viesť=vedie,vedú,veď,viedol,viedla viezť=vezie,vezú,vez,viezol,viezla niesť=nesie,nesú,nes,niesol,niesla
	liezť=lezie,lezú,lez,liezol,liezla pliesť=pletie,pletú,pleť,plietol,plietla miesť=metie,metú,meť,mietol,mietla
	piecť=pečie,pečú,peč,piekol,piekla tiecť=tečie,tečú,teč,tiekol,tiekla liecť=lečie,lečú,leč,liekol,liekla
	rásť=rastie,rastú,rasti,rástol,rástla klásť=kladie,kladú,klaď,kládol,kládla triasť=trasie,trasú,tras,triasol,triasla
	hrýzť=hryzie,hryzú,hryz,hrýzol,hrýzla tĺcť=tlčie,tlčú,tlč,tĺkol,tĺkla
	brať=berie,berú prať=perie,perú drať=derie,derú žrať=žerie,žerú hnať=ženie,ženú slať=šle,šlú zvať=zve,zvú
	vziať=vezme,vezmú,vezmi,vzal,vzala jať=jme,jmú začať=začne,začnú žať=žne,žnú počať=počne,počnú orať=orie,orú štvať=štve,štvú päť=pne,pnú mlieť=melie,melú
	biť=bije,bijú piť=pije,pijú žiť=žije,žijú šiť=šije,šijú hniť=hnije,hnijú zdobiť=zdobí,zdobia snažiť=snaží,snažia
	písať=píše,píšu kázať=káže,kážu viazať=viaže,viažu mazať=maže,mažú rezať=reže,režú česať=češe,češú
	hádzať=hádže,hádžu skákať=skáče,skáču plakať=plače,plačú sypať=sype,sypú kúpať=kúpe,kúpu hýbať=hýbe,hýbu
	lámať=láme,lámu klamať=klame,klamú kopať=kope,kopú chápať=chápe,chápu driemať=drieme,driemu klepať=klepe,klepú
	držať=drží,držia bežať=beží,bežia ležať=leží,ležia mlčať=mlčí,mlčia kričať=kričí,kričia hučať=hučí,hučia
	vrčať=vrčí,vrčia bzučať=bzučí,bzučia pišťať=piští,pištia fičať=fičí,fičia zrieť=zrie,zrú
	merať=meria,merajú večerať=večeria,večerajú stavať=stavia,stavajú chovať=chová,chovajú uchovať=uchová,uchovajú
	usnúť=usne,usnú,usni,usnul,usnula`)

var isVerbPrefix = set(`do na nad nade o ob obo od odo po pod pre pred pri roz roze rozo s u v vo vy vz z za zo zne spolu`)

// isPrefixed tells whether text is nothing, or one or two verbal prefixes.
func isPrefixed(text string) bool {
	if text == "" || isVerbPrefix(text) {
		return true
	}
	for at, r := range text {
		// The s and u of sušiť are no prefixes.
		if isVerbPrefix(text[:at]) && isVerbPrefix(text[at:]) && (!isVowel(r) || at > 1) && !among(text[at:], "s", "z", "v") {
			return true
		}
	}
	return false
}

func findParts(lemma string) (principalParts, bool) {
	for at := range lemma {
		root := irregularVerbs(lemma[at:])
		if root == nil || !isPrefixed(lemma[:at]) {
			continue
		}
		prefix := lemma[:at]
		parts := regularParts(lemma, prefix+root[0], prefix+root[1])
		if len(root) > 2 {
			if parts.imperative = prefix + root[2]; root[2] == "-" {
				parts.imperative = ""
			}
		}
		if len(root) > 3 {
			parts.past, parts.pastStem = prefix+root[3], prefix+chop(root[4])
		}
		return parts, true
	}
	for _, class := range &verbClasses {
		if stem, ok := strings.CutSuffix(lemma, class.infinitive); ok && stem != "" && (class.when == nil || class.when(stem)) {
			return regularParts(lemma, join(stem, class.present), join(stem, class.plural)), true
		}
	}
	return principalParts{}, false
}

// verbClasses is tried in order.
var verbClasses = [...]struct {
	infinitive, present, plural string
	when                        func(stem string) bool
}{
	{"ovať", "uje", "ujú", nil},
	{"núť", "nie", "nú", func(stem string) bool { return !endsInCluster(stem + "n") }},
	{"núť", "ne", "nú", nil},
	{"nuť", "ne", "nu", nil},
	{"rieť", "rie", "rú", func(stem string) bool { return !isVowel(last(stem)) }},
	{"nieť", "nie", "nejú", nil},
	{"ieť", "í", "=ia", nil},
	{"iať", "eje", "ejú", nil},
	{"iť", "í", "a", func(stem string) bool { return endsIn(stem, "j") }},
	{"iť", "í", "=ia", nil},
	{"yť", "yje", "yjú", nil},
	{"uť", "uje", "ujú", nil},
	{"čať", "čí", "čia", func(stem string) bool { return endsIn(stem, "r", "u", "p", "ch", "n") }},
	{"ať", "ia", "ajú", func(stem string) bool { return isSoft(stem) && !endsIn(stem, "j") }},
	{"avať", "ava", "avajú", endsLong},
	{"ať", "á", "ajú", nil},
}

// regularParts derives the imperative from the plural, and the past from the infinitive.
func regularParts(lemma, present, plural string) principalParts {
	stem := strings.TrimSuffix(chop(plural), "i")
	p := principalParts{present: present, plural: plural, imperative: palatalize(stem)}
	if endsInCluster(stem) {
		p.imperative = stem + "i"
	} else if endsIn(stem, "ij", "yj") { // nabi, umy
		p.imperative = chop(stem)
	}
	switch base := chop(lemma); {
	case endsIn(lemma, "núť", "nuť") && endsInCluster(stem):
		p.past, p.pastStem = join(chop(stem), "ol"), chop(stem)+"l"
		return p
	case endsIn(base, "ú"):
		p.past = chop(base) + "ul"
	case endsIn(base, "ie"):
		p.past = strings.TrimSuffix(base, "ie") + "el"
	default:
		p.past = base + "l"
	}
	p.pastStem = p.past
	return p
}

// endsInCluster tells whether a stem ends in two consonants, of which the first is no syllabic r or l.
func endsInCluster(stem string) bool {
	before := chopSound(stem)
	switch r := last(before); {
	case before == "" || isVowel(r) || isVowel(last(stem)):
		return false
	case r == 'r' || r == 'l' || r == 'ŕ' || r == 'ĺ':
		return isVowel(last(chop(before)))
	}
	return true
}

// chopSound drops the last letter, or both of ch, dz and dž.
func chopSound(stem string) string {
	if endsIn(stem, "ch", "dz", "dž") {
		stem = chop(stem)
	}
	return chop(stem)
}

func conjugate(lemma string) ([]language.Form, error) {
	all := make([]language.Form, 0, 32)
	add := func(mood language.Mood, stem string, endings ...string) {
		for _, ending := range endings {
			all = append(all, language.Form{Text: stem + ending, Mood: mood})
		}
	}
	addTenses := func(p principalParts) {
		if p.imperative != "" {
			add(language.Imperative, p.imperative, "", "te", "me")
		}
		if among(p.imperative, "pusti", "spusti") { // as most people say it
			add(language.Imperative, palatalize(chop(p.imperative)), "")
		}
		add(language.Infinitive, lemma, "")
		if isImperfective(lemma) {
			add(language.Statement, p.present, "š", "te", "me")
		} else {
			add(language.Addressed, p.present, "š", "te", "me")
		}
		add(language.Statement, p.present, "m", "")
		add(language.Statement, p.plural, "")
		add(language.Past, p.past, "")
		add(language.Past, p.pastStem, "a", "o", "i")
	}
	switch parts, ok := findParts(lemma); {
	case lemma == "byť":
		addTenses(principalParts{"bude", "budú", "buď", "bol", "bol"})
	case lemma == "ísť":
		addTenses(principalParts{"ide", "idú", "choď", "išiel", "išl"})
		add(language.Imperative, "poď", "", "te", "me")
		add(language.Addressed, "pôjde", "š", "te", "me")
		add(language.Statement, "pôjd", "em", "e", "u")
		add(language.Past, "š", "iel", "la", "lo", "li")
	case ok && utf8.RuneCountInString(lemma) > 2:
		addTenses(parts)
	default:
		return nil, fmt.Errorf("%q is no infinitive that the rules know; list its forms instead", lemma)
	}
	for _, form := range all {
		if beginsWith(form.Text, "id") && lemma == "ísť" {
			form.Text = "j" + form.Text[1:]
		}
		// "Neotvoríme" and "nepôjdeš" more often state or forbid.
		asks := lemma != "ísť" && (form.Mood == language.Past || form.Mood == language.Addressed && !endsIn(form.Text, "me"))
		all = append(all, language.Form{Text: "ne" + form.Text, Mood: form.Mood, Negated: true, Asks: asks})
	}
	if lemma == "byť" { // these are negated by a word of their own, nie
		add(language.Addressed, "", "si", "ste", "sme")
		add(language.Statement, "", "som", "je", "sú")
	}
	return all, nil
}

// isImperfective tells a verb whose present tense reports ("otváraš okno") from
// one whose present tense is a future, and so can ask ("otvoríš okno?").
func isImperfective(lemma string) bool {
	return endsIn(lemma, "ávať", "ovať", "úvať", "ínať", "árať", "ierať", "ášať", "áčať", "úšťať", "ielať", "íhať", "ímať", "erať", "ádzať", "acať") ||
		among(lemma, "ísť", "hrať", "volať", "písať", "čítať", "hľadať", "ladiť", "viesť", "viezť", "brať", "kúriť", "chladiť", "hriať",
			"fúkať", "vetrať", "svietiť", "miešať", "meniť", "rušiť", "držať", "jazdiť", "šetriť", "tlmiť", "skladať")
}
